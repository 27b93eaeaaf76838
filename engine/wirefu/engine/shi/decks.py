"""Drawing from a ninja's own deck, and holding cards for later."""

from collections.abc import Iterator

from wirefu.engine.cards import card_choice, vet_in_hand
from wirefu.engine.game import Move, for_each
from wirefu.engine.shi import events
from wirefu.engine.shi.scoring import MOST_HELD, best_to_hold
from wirefu.engine.shi.state import Shi
from wirefu.engine.state import State
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import shi as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Offer, PickMany


def draw(turn: Turn, who: CharacterId, count: int, purpose: str) -> tuple[str, ...]:
    cards, reshuffled = turn.state.of(Shi).decks[who].pick(turn.chance, f"{who}:{purpose}", count)
    if reshuffled:
        turn.tell(f"{turn.name(who)} shuffles the discards back in.", tone="quiet")
    if cards:
        turn.record(events.Drew(who, cards, reshuffled))
    return cards


def turn_up(turn: Turn, who: CharacterId, purpose: str) -> str:
    """Draw one card for all to see, and discard it."""
    cards = draw(turn, who, 1, purpose)
    turn.record(events.Spent(who, cards))
    return cards[0]


def parties(state: State) -> tuple[CharacterId, ...]:
    action = state.of(Shi).action
    return action.parties if action else ()


def overfull(state: State) -> list[CharacterId]:
    """Who must still choose what to hold."""
    decks = state.of(Shi).decks
    return [who for who in parties(state) if who in state.cast and len(decks[who].out) > MOST_HELD]


def keep(turn: Turn, who: CharacterId, held: tuple[str, ...] | None = None) -> None:
    """Discard all but `held`, or by default all but the two most promising cards."""
    game = turn.state.of(Shi)
    held = best_to_hold(game.hand(who), game.ninja[who].house) if held is None else held
    if dropped := tuple(card for card in game.hand(who) if card not in held):
        turn.record(events.Spent(who, dropped))


@for_each(parties)
def _offer_hold(state: State, who: CharacterId) -> Iterator[Offer]:
    game = state.of(Shi)
    if hand := game.hand(who):
        best = best_to_hold(hand, game.ninja[who].house)
        cards = PickMany("cards", "Hold", tuple(map(card_choice, hand)), 0, MOST_HELD, best)
        hint = "Up to two cards join your next draw, in this scene or a later one."
        due = len(hand) > MOST_HELD
        yield Offer(f"Hold cards: {state.name(who)}", (cards,), {"who": who}, hint, due=due)


def vet_own_cards(at: Sight, command: c.Hold | c.Discard | c.PlayCards) -> None:
    vet_in_hand(command.cards, at.state.of(Shi).hand(command.who))


def _hold(turn: Turn, command: c.Hold) -> None:
    keep(turn, command.who, command.cards)


HOLD = Move(
    c.Hold, _offer_hold, _hold,
    phases=["resolve"], vet=vet_own_cards, reads=["action", "decks", "ninja"],
)  # fmt: skip
