"""What the seats see of Shi. Only the hands are private."""

from collections.abc import Iterator

from wirefu.engine.cards import SIGNS, written
from wirefu.engine.game import Window
from wirefu.engine.shi import declaring, dojo, houses, playing
from wirefu.engine.shi.state import Action, Shi, Side
from wirefu.engine.shi.tournament import FAVOURS
from wirefu.engine.state import State
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight
from wirefu.engine.words import counted, listed
from wirefu.protocol import shi as v
from wirefu.protocol.base import CharacterId

_JUTSU_TOLD = 3


def _dojo(at: Sight) -> v.DojoPart | None:
    state, game = at.state, at.state.of(Shi)
    everyone = dojo.present(state) if state.scene else dojo.in_draft_order(state, game.ninja)
    if game.narrator and game.narrator in state.cast:
        everyone = [*everyone, game.narrator]
    infos = []
    for who in everyone:
        ninja, deck, character = game.ninja[who], game.decks[who], state.characters[who]
        infos.append(
            v.NinjaInfo(
                who, character.name, character.hero, len(deck.out), deck.left,
                ninja.house, ninja.injuries, ninja.edge, who == game.narrator, ninja.blurb,
            )
        )  # fmt: skip
    return v.DojoPart(tuple(infos), summary=tuple(map(_ninja_row, infos))) if infos else None


def _ninja_row(ninja: v.NinjaInfo) -> str:
    facts = [houses.title(ninja.house)] if ninja.house else ["no House yet"] * ninja.hero
    if ninja.cards:
        facts.append(counted(ninja.cards, "card"))
    if ninja.injuries:
        facts.append(counted(ninja.injuries, "injury", "injuries"))
    if ninja.edge:
        facts.append("one more card next draw")
    return f"{ninja.name}: {', '.join(facts) or 'unhurt'}"


def _tournament(at: Sight) -> v.TournamentPart | None:
    state, game = at.state, at.state.of(Shi)
    if (tournament := game.tournament) is None:
        return None
    points = [(who, tournament.points.get(who, 0)) for who in dojo.entrants(state)]
    standings = tuple(sorted(points, key=lambda pair: -pair[1]))
    done = min((tournament.settled.get(who, 0) for who, _ in points), default=0)
    current, left = min(done + 1, tournament.rounds), dojo.contenders(state)
    playoff, champion = (tuple(left), None) if len(left) != 1 else ((), left[0])
    table = ", ".join(f"{at.name(who)} {score}" for who, score in standings) or "no entrants yet"
    rows = [f"Round {current} of {tournament.rounds}: {table}"]
    if left:
        rows.append(f"{'Champion' if champion else 'Playoff'}: {listed(map(at.name, left))}")
    info = None
    if (challenge := game.challenge) and challenge.drawer in state.cast:
        suit = challenge.suit
        favoured = challenge.favoured if challenge.favoured in state.cast else None
        favour = FAVOURS[suit] if suit and favoured else ""
        info = v.ChallengeInfo(
            challenge.drawer, challenge.cards, challenge.title, suit, challenge.combat,
            favoured, favour,
        )  # fmt: skip
        sign = SIGNS[suit] if suit else "any suit"
        rows.append(f"{at.name(challenge.drawer)}'s challenge: {challenge.title}, in {sign}")
    return v.TournamentPart(
        current, tournament.rounds, standings, tournament.prize, info, playoff, champion,
        summary=tuple(rows),
    )  # fmt: skip


def _side(at: Sight, side: Side, suit: str) -> v.SideInfo:
    mastery = at.state.of(Shi).ninja[side.who].masters(suit)
    score = side.score
    total = float(score.total) if side.played else None
    return v.SideInfo(
        side.who, mastery, side.cards, side.faces, side.discards, total, score.jutsu, side.stands
    )


def _action_rows(at: Sight, action: Action) -> Iterator[str]:
    yield declaring.headline(at, action)
    for side in action.sides:
        if side.played:
            discards = f" and {counted(side.discards, 'discard')}" if side.discards else ""
            won = action.verdict is not None and action.verdict.winner == side.who
            fate = ", wins" if won else ", stands" * (side.stands and not action.verdict)
            cards = written(*side.faces) or "no card"
            yield f"  {at.name(side.who)}: {cards}{discards} = {side.score}{fate}"


def _action(at: Sight) -> v.ActionPart | None:
    if (action := at.state.of(Shi).action) is None:
        return None
    actor, opponent = (_side(at, side, action.suit) for side in action.sides)
    rows = tuple(_action_rows(at, action))
    return v.ActionPart(action.suit, actor, opponent, action.combat, action.verdict, summary=rows)


@derived(["decks"])
def _holding(state: State) -> list[CharacterId]:
    return [who for who, deck in state.of(Shi).decks.items() if deck.out]


def _hands(at: Sight) -> v.HandsPart:
    game, infos, rows = at.state.of(Shi), [], []
    action = game.action
    for who in at.held(_holding(at.state)):
        hand, plays = game.hand(who), list[v.PlayInfo]()
        rows.append(f"{at.name(who)}'s hand: {written(*hand)}")
        if action and action.dealt and who in action.parties and not action.facing(who)[0].played:
            for score, cards, faces in playing.options(at.state, who):
                if score.kind and len(plays) < _JUTSU_TOLD:
                    rows.append(f"  {score}: {written(*faces)}")
                plays.append(v.PlayInfo(cards, faces, float(score.total), score.jutsu))
        infos.append(v.HandInfo(who, hand, tuple(plays)))
    return v.HandsPart(tuple(infos), summary=tuple(rows))


WINDOWS = (
    Window(v.DojoPart, _dojo, reads=["scene", *dojo.ROSTER, "decks"]),
    Window(v.TournamentPart, _tournament, reads=[*dojo.STANDINGS, "challenge"]),
    Window(v.ActionPart, _action, reads=["action", "ninja"]),
    Window(v.HandsPart, _hands, to=_holding, reads=["action", "own.decks", "own.ninja"]),
)
