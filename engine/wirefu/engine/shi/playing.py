"""The middle of an action: each side's play, then discards back and forth."""

from collections.abc import Iterator

from msgspec.structs import replace

from wirefu.engine.cards import BLACK_JOKER, RED_JOKER, SIGNS, card_choice, suit_of, written
from wirefu.engine.game import Move, for_each, only
from wirefu.engine.shi import decks, events, scoring
from wirefu.engine.shi.scoring import DISCARD, Option, Score
from wirefu.engine.shi.state import Action, Shi, Side
from wirefu.engine.state import State
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import counted
from wirefu.protocol import shi as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Field, Offer, Pick, PickMany, Preview
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.story import Cards

_READS = ("action", "decks", "ninja")
_JOKER_FIELDS = {RED_JOKER: "red_joker", BLACK_JOKER: "black_joker"}


def _action(state: State) -> Action:
    action = state.of(Shi).action
    assert action
    return action


def to_play(state: State) -> CharacterId | None:
    action = state.of(Shi).action
    for side in action.sides if action else ():
        if not side.played:
            return side.who
    return None


def options(state: State, who: CharacterId) -> tuple[Option, ...]:
    game, suit = state.of(Shi), _action(state).suit
    return scoring.options(game.hand(who), suit, game.ninja[who].masters(suit))


@for_each(only(to_play))
def _offer_play(state: State, who: CharacterId) -> Iterator[Offer]:
    game = state.of(Shi)
    suit, ninja, hand = _action(state).suit, game.ninja[who], game.hand(who)
    legal, mastery = options(state, who), ninja.masters(suit)
    alone = {o.cards[0]: f"counts {o.score}" for o in legal if len(o.cards) == 1}
    choices = tuple(card_choice(card, alone[card]) for card in hand)
    combos = tuple(option.cards for option in legal) + (((),) if ninja.down else ())
    fields: list[Field] = [PickMany("cards", "Cards", choices, 1 - ninja.down, 3, (), combos)]
    for joker, name in _JOKER_FIELDS.items():
        if mastery and joker in hand:
            wild = tuple(map(card_choice, scoring.wild_cards(suit)))
            best = next(o.faces[o.cards.index(joker)] for o in legal if joker in o.cards)
            fields.append(Pick(name, f"The {written(joker)} stands for", wild, best, True))
    sign = SIGNS[suit]
    hint = f"{sign} counts in full, other suits half." + f" Mastery: add two {sign}." * mastery
    rule = "A joker must be named to join other cards, and must fit them." * (len(fields) > 1)
    yield Offer(f"Play: {state.name(who)}", tuple(fields), {"who": who}, hint, rule=rule, due=True)


def _judge(at: Sight, command: c.PlayCards) -> Option:
    decks.vet_own_cards(at, command)
    suit = _action(at.state).suit
    mastery = at.state.of(Shi).ninja[command.who].masters(suit)
    names = {RED_JOKER: command.red_joker, BLACK_JOKER: command.black_joker}
    for name in filter(None, names.values()):
        if not mastery:
            raise Refusal("rule", "A joker is wild only in an action of your own House's suit.")
        if name not in scoring.wild_cards(suit):
            raise Refusal("rule", f"Here a joker can stand only for a {SIGNS[suit]} card.")
    faces = tuple(names.get(card) or card for card in command.cards)
    if (score := scoring.score(faces, suit, mastery)) is None:
        raise Refusal("rule", scoring.why_not(faces, suit, mastery))
    return Option(score, command.cards, faces)


def _vet_play(at: Sight, command: c.PlayCards) -> None:
    _judge(at, command)


def _working(play: Option, suit: str) -> str:
    named = zip(play.cards, play.faces, strict=True)
    cards = [written(a) if a == b else f"a joker as {written(b)}" for a, b in named]
    if len(cards) == 2:
        return f"{' + '.join(cards)}, with Mastery"
    halved = len(cards) == 1 and suit_of(play.faces[0]) not in (suit, None)
    return (", ".join(cards) or "nothing") + ", at half" * halved


def _prospects(at: Sight, who: CharacterId, score: Score, left: int) -> Iterator[str]:
    """How a score stands against the other side, from what is on the table."""
    _, other = _action(at.state).facing(who)
    if (most := score.boosted(left)) != score:
        yield f"Discards could raise it to {most}."
    if other.played:
        name, theirs = at.name(other.who), other.score
        reach = theirs.boosted(len(at.state.of(Shi).hand(other.who)))
        stands = "Ahead of" if score > theirs else "Level with" if score == theirs else "Behind"
        yield f"{stands} {name}'s {theirs}" + (
            f", who could reach {reach}." * (reach > theirs) or "."
        )


def _preview_play(at: Sight, command: c.PlayCards) -> Preview:
    play, hand = _judge(at, command), at.state.of(Shi).hand(command.who)
    prospects = _prospects(at, command.who, play.score, len(hand) - len(play.cards))
    working = _working(play, _action(at.state).suit)
    text = (f"{working[0].upper()}{working[1:]}: {play.score}.", *prospects)
    label = f"Unleash: {play.score}" if play.score.kind else f"Play for {play.score}"
    return Preview(text, label, figures={"total": float(play.score.total)})


def _lay(turn: Turn, who: CharacterId, play: Option) -> None:
    action, name = _action(turn.state), turn.name(who)
    turn.mark(f"Before {name} played against {turn.name(action.facing(who)[1].who)}")
    turn.close_posts()
    turn.record(events.Spent(who, play.cards))
    turn.record(events.ActionSet(action.with_side(Side(who, *play))))
    tone = "jutsu" if play.score.kind else ""
    shows = [Cards(name, play.cards, tone)] if play.cards else []
    text = f"{name} plays {_working(play, action.suit)}: {play.score}."
    turn.tell(text, "result", shows=shows, tone=tone)
    # A director may hold both sides, and a second tap on Force must not play the other one.
    turn.ask()


def _play(turn: Turn, command: c.PlayCards) -> None:
    _lay(turn, command.who, _judge(turn, command))


def play_strongest(turn: Turn) -> None:
    if who := to_play(turn.state):
        _lay(turn, who, options(turn.state, who)[0])


def _can_discard(state: State, side: Side) -> bool:
    return not (side.played and side.played.kind) and bool(state.of(Shi).hand(side.who))


@derived(("action", "decks"))
def undecided(state: State) -> list[CharacterId]:
    """Who has yet to discard or stand."""
    action = state.of(Shi).action
    sides = action.sides if action else ()
    return [side.who for side in sides if not side.stands and _can_discard(state, side)]


@for_each(decks.parties)
def _offer_discard(state: State, who: CharacterId) -> Iterator[Offer]:
    if hand := state.of(Shi).hand(who):
        side = _action(state).side(who)
        yield Offer(
            f"Discard for +{DISCARD} each: {state.name(who)}",
            (PickMany("cards", "Discard", tuple(map(card_choice, hand)), 1, len(hand)),),
            {"who": who},
            "The other side may answer. What you discard, you cannot hold.",
            unavailable="A jutsu takes no discards." if side.score.kind else "",
        )


def _preview_discard(at: Sight, command: c.Discard) -> Preview:
    side = _action(at.state).side(command.who)
    score = side.score.boosted(len(command.cards))
    text = tuple(_prospects(at, command.who, score, 0))
    return Preview(text, f"Discard for {score}", figures={"total": float(score.total)})


def _discard(turn: Turn, command: c.Discard) -> None:
    action, count = _action(turn.state), len(command.cards)
    side, other = action.facing(command.who)
    side = replace(side, discards=side.discards + count, stands=True)
    turn.record(events.Spent(side.who, command.cards))
    turn.record(events.ActionSet(action.with_side(side).with_side(replace(other, stands=False))))
    turn.tell(f"{turn.name(side.who)} discards {counted(count, 'card')}: {side.score}.")
    # Whoever was about to stand has not seen this yet.
    turn.ask()


@for_each(undecided)
def _offer_stand(state: State, who: CharacterId) -> Iterator[Offer]:
    side, other = _action(state).facing(who)
    hint = f"Against {other.score}. You may answer if {state.name(other.who)} discards."
    yield Offer(f"Stand on {side.score}: {state.name(who)}", (), {"who": who}, hint, due=True)


def _stand_for(turn: Turn, who: CharacterId) -> None:
    action = _action(turn.state)
    turn.record(events.ActionSet(action.with_side(replace(action.side(who), stands=True))))


def _stand(turn: Turn, command: c.Stand) -> None:
    _stand_for(turn, command.who)


def stand_everyone(turn: Turn) -> None:
    for who in undecided(turn.state):
        _stand_for(turn, who)


MOVES = (
    Move(
        c.PlayCards, _offer_play, _play,
        phases=["play"], vet=_vet_play, preview=_preview_play, reads=_READS,
    ),
    Move(c.Stand, _offer_stand, _stand, phases=["discard"], reads=_READS),
    Move(
        c.Discard, _offer_discard, _discard,
        phases=["discard"], vet=decks.vet_own_cards, preview=_preview_discard, reads=_READS,
    ),
)  # fmt: skip
