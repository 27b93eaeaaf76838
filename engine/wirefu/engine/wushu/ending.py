"""Conceding, the coup de grace, and a power that has run wild."""

from collections.abc import Iterator

from msgspec.structs import replace

from wirefu.engine.game import Move, for_each
from wirefu.engine.state import State
from wirefu.engine.table.posts import story_text
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import listed
from wirefu.engine.wushu import events, fight
from wirefu.engine.wushu.state import Wushu
from wirefu.protocol import wushu as c
from wirefu.protocol.base import DIRECTOR, CharacterId
from wirefu.protocol.prompt import Offer

FIGHTING = ("freeform", "narration", "roll")

_THE_FINISH = (story_text("Narrate the finish", optional=True),)


def owed(state: State) -> list[CharacterId]:
    """Who still has a coup de grace to narrate. Someone who sits out holds nobody up."""
    return [who for who in state.of(Wushu).coups if who == DIRECTOR or who in state.cast]


def _victors(state: State, *, heroes: bool) -> tuple[CharacterId, ...]:
    return tuple(fight.standing(state, heroes=heroes)) or (DIRECTOR,)


def open_coup(turn: Turn) -> None:
    won = fight.winner(turn.state)
    if not owed(turn.state):
        turn.record(events.CoupsOwed(_victors(turn.state, heroes=won == "heroes"), ()))
    game = turn.state.of(Wushu)
    names = listed(turn.name(who) for who in owed(turn.state))
    text = f"Coup de grace: {names}" + (f", over {listed(game.ended)}." if game.ended else ".")
    if won and (goals := [goal.name for goal in game.stacks.values() if goal.goal and goal.open]):
        text += f" It also settles: {listed(goals)}."
    turn.tell(text, tone="coup")


def waive_coups(turn: Turn) -> None:
    turn.record(events.CoupsOwed((), ()))


def declare(turn: Turn, winner: c.Side) -> None:
    turn.mark(f"Round {turn.state.of(Wushu).round}, before the director called it")
    turn.record(events.Declared(winner))


@for_each(owed)
def _offer_coup(state: State, who: CharacterId) -> Iterator[Offer]:
    label = "Coup de grace" if who == DIRECTOR else f"Coup de grace: {state.name(who)}"
    hint = "No dice. Keep to the stakes: no executed heroes, no humiliated nemeses."
    yield Offer(label, _THE_FINISH, {"who": who}, hint, due=True)


def _coup(turn: Turn, command: c.Coup) -> None:
    if not turn.post(command.who, command.text, note="coup de grace", tone="coup"):
        turn.tell(f"{turn.name(command.who)} tells it aloud.")
    game = turn.state.of(Wushu)
    left = tuple(who for who in owed(turn.state) if who != command.who)
    turn.record(events.CoupsOwed(left, game.ended if left else ()))


@for_each(lambda state: () if fight.winner(state) else state.cast)
def _offer_concede(state: State, who: CharacterId) -> Iterator[Offer]:
    if not state.of(Wushu).fighters[who].out:
        name = state.name(who)
        hint = f"{name} leaves the fight, and the other side narrates how."
        yield Offer(f"Concede: {name}", (), {"who": who}, hint, confirm=True)


def _concede(turn: Turn, command: c.Concede) -> None:
    game, name = turn.state.of(Wushu), turn.name(command.who)
    turn.mark(f"Round {game.round}, before {name} conceded")
    turn.tell(f"{name} concedes.", tone="out")
    turn.record(events.FighterSet(command.who, replace(game.fighters[command.who], out=True)))
    victors = _victors(turn.state, heroes=not turn.state.is_hero(command.who))
    coups = dict.fromkeys((*owed(turn.state), *victors))
    turn.record(events.CoupsOwed(tuple(coups), (*game.ended, name)))


def _offer_run_wild(at: Sight) -> Iterator[Offer]:
    for who in at.state.of(Wushu).wild:
        if at.directs or at.holds(who):
            fields = (story_text("How does it get out of hand?", optional=True),)
            label = f"{at.name(who)}'s power runs wild"
            yield Offer(label, fields, {"who": who}, "It earns no dice.", due=at.holds(who))


def _run_wild(turn: Turn, command: c.RunWild) -> None:
    turn.post(command.who, command.text, note="the power runs wild", tone="devil")
    turn.record(events.RanWild(tuple(w for w in turn.state.of(Wushu).wild if w != command.who)))


MOVES = (
    Move(c.RunWild, _offer_run_wild, _run_wild, asks=False, reads=["wild"]),
    Move(c.Coup, _offer_coup, _coup, phases=["coup_de_grace"], reads=["coups", "cast"]),
)
CONCEDE = Move(c.Concede, _offer_concede, _concede, reads=[*fight.LAYOUT, "declared"])
