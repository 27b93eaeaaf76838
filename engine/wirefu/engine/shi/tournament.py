"""The tournament: drawing challenges, naming rivals, points and playoffs."""

from collections.abc import Iterator

from msgspec.structs import replace

from wirefu.engine.cards import SIGNS, rank_of, suit_of
from wirefu.engine.evolve import put
from wirefu.engine.game import Move, for_each, only, power
from wirefu.engine.shi import decks, declaring, dojo, events
from wirefu.engine.shi.pieces import MOST_ROUNDS
from wirefu.engine.shi.state import Action, Challenge, Shi, Side
from wirefu.engine.state import State
from wirefu.engine.table.posts import story_text
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import counted
from wirefu.protocol import shi as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Field, Offer, Pick
from wirefu.protocol.story import Cards

SPARRING = "Sparring Match"
CHALLENGES = {
    rank: title
    for title, ranks in {
        "Stealth Mission": ("A", "JK", "6"),
        "Zen Mission": ("2", "10"),
        "Athletics Challenge": ("3", "9"),
        "Cultural Match": ("4", "8"),
        SPARRING: ("7", "J", "Q"),
    }.items()
    for rank in ranks
}
"""A 5 or a King has no entry: it means two more cards."""

FAVOURS = {"S": "misdirection", "H": "sound", "D": "danger", "C": "taste or aroma"}


def has_more(state: State) -> bool:
    return dojo.next_drawer(state) is not None or len(dojo.contenders(state)) > 1


def stands(state: State) -> bool:
    """Whether the challenge on the table is still the one to play, whatever has been changed."""
    if (challenge := state.of(Shi).challenge) is None:
        return False
    if challenge.playoff:
        left = dojo.contenders(state)
        return len(left) > 1 and challenge.drawer == left[0]
    return challenge.drawer in state.cast


def open_challenge(turn: Turn) -> None:
    if stands(turn.state):
        return
    drawer = dojo.next_drawer(turn.state)
    who = drawer or dojo.contenders(turn.state)[0]
    name = turn.name(who)
    turn.mark(f"Before {name} drew a challenge")
    challenge = _draw_challenge(turn, who) if drawer else _draw_playoff(turn, who)
    turn.record(events.ChallengeSet(challenge))
    suit = SIGNS[challenge.suit] if challenge.suit else "any suit"
    lead = f"{name} draws a challenge" if drawer else f"A playoff. {name} draws its suit"
    shows = [Cards(name, challenge.cards)]
    turn.tell(f"{lead}: {challenge.title}, in {suit}.", "result", shows=shows)


def _draw_challenge(turn: Turn, who: CharacterId) -> Challenge:
    cards = [decks.turn_up(turn, who, "challenge")]
    wanted = 1 if rank_of(cards[0]) in CHALLENGES else 2
    while len(counting := [card for card in cards if rank_of(card) in CHALLENGES]) < wanted:
        cards.append(decks.turn_up(turn, who, "challenge"))
    titles = dict.fromkeys(CHALLENGES[rank_of(card)] for card in counting)
    suit, ninja = suit_of(counting[0]), turn.state.of(Shi).ninja
    kin = (each for each in (who, *dojo.entrants(turn.state)) if suit and ninja[each].masters(suit))
    title = " and ".join(titles)
    return Challenge(who, tuple(cards), title, suit, SPARRING in titles, next(kin, None))


def _draw_playoff(turn: Turn, who: CharacterId) -> Challenge:
    card = decks.turn_up(turn, who, "challenge")
    return Challenge(who, (card,), SPARRING, suit_of(card), combat=True, playoff=True)


def rivals(state: State) -> list[CharacterId]:
    """A lone entrant takes on whoever else is in the scene, the narrator included."""
    if (challenge := state.of(Shi).challenge) is None:
        return []
    if challenge.playoff:
        return dojo.contenders(state)[1:2]
    others = [who for who in state.cast if who != challenge.drawer]
    return [who for who in dojo.entrants(state) if who in others] or others


def favour_owed(state: State) -> CharacterId | None:
    """Who adds their House's detail, once the drawer has described the challenge."""
    action, challenge = state.of(Shi).action, state.of(Shi).challenge
    if action and action.match and challenge and challenge.favoured in state.cast:
        return challenge.favoured
    return None


def spend_favour(turn: Turn) -> None:
    if challenge := turn.state.of(Shi).challenge:
        turn.record(events.ChallengeSet(replace(challenge, favoured=None)))


def _challenger(state: State) -> CharacterId | None:
    game = state.of(Shi)
    return game.challenge.drawer if game.challenge and not game.action else None


@for_each(only(_challenger))
def _offer_set(state: State, who: CharacterId) -> Iterator[Offer]:
    if (challenge := state.of(Shi).challenge) and (others := rivals(state)):
        fields: list[Field] = [
            story_text("Describe your challenge", optional=True),
            Pick("rival", "Rival", state.choices(others), others[0]),
        ]
        if challenge.suit is None:
            usual = declaring.own_suit(state, who)
            fields.append(Pick("suit", "Suit", declaring.SUIT_CHOICES, usual))
        yield Offer(f"Set the challenge: {state.name(who)}", tuple(fields), {"who": who}, due=True)


def _match(turn: Turn, rival: CharacterId, suit: str | None = None, text: str = "") -> None:
    challenge = turn.state.of(Shi).challenge
    assert challenge
    suit = challenge.suit or suit or declaring.own_suit(turn.state, challenge.drawer)
    action = Action(suit, Side(challenge.drawer), Side(rival), challenge.combat, match=True)
    declaring.open_action(turn, action, text)
    turn.ask()


def _set(turn: Turn, command: c.SetChallenge) -> None:
    _match(turn, command.rival, command.suit, command.text)


def begin_match(turn: Turn) -> None:
    if turn.state.of(Shi).action is None:
        _match(turn, rivals(turn.state)[0])
    spend_favour(turn)


def settle(turn: Turn, winner: CharacterId | None, loser: CharacterId) -> None:
    """Close the challenge. With no `winner`, the drawer has forfeited it as its `loser`."""
    tournament, challenge = turn.state.of(Shi).tournament, turn.state.of(Shi).challenge
    assert tournament and challenge
    if challenge.playoff:
        tournament = replace(tournament, beaten=(*tournament.beaten, loser))
        turn.tell(f"{turn.name(loser)} is out of the playoff.")
    else:
        done = tournament.settled.get(challenge.drawer, 0) + 1
        settled = put(tournament.settled, challenge.drawer, done)
        tournament = replace(tournament, settled=settled, beaten=())
        if winner and winner in dojo.entrants(turn.state):
            points = tournament.points.get(winner, 0) + 1
            tournament = replace(tournament, points=put(tournament.points, winner, points))
            turn.tell(f"{turn.name(winner)} scores, and has {counted(points, 'point')}.")
    turn.record(events.TournamentSet(tournament))
    turn.record(events.ChallengeSet(None))


def forfeit(turn: Turn) -> None:
    challenge = turn.state.of(Shi).challenge
    assert challenge
    declaring.close_action(turn)
    settle(turn, None, challenge.drawer)


def _offer_round(at: Sight) -> Iterator[Offer]:
    tournament = at.state.of(Shi).tournament
    if tournament and tournament.rounds < MOST_ROUNDS:
        yield Offer("Call another round", hint="Every entrant draws one more challenge.")


def _add_round(turn: Turn, command: c.AddRound) -> None:
    tournament = turn.state.of(Shi).tournament
    assert tournament
    turn.record(events.TournamentSet(replace(tournament, rounds=tournament.rounds + 1)))
    turn.announce(f"calls round {tournament.rounds + 1}", "play")
    # So that two taps call one round.
    turn.ask()


SET = Move(
    c.SetChallenge, _offer_set, _set,
    phases=["challenge"], reads=[*dojo.STANDINGS, "challenge", "action"],
)  # fmt: skip
ADD_ROUND = power(c.AddRound, _offer_round, _add_round, "adjust", asks=True, reads=["tournament"])
