"""The one entrance to the engine, for the server, simulations, tests and replay."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from wirefu.engine import flow
from wirefu.engine.checks import check_fields, offer_for
from wirefu.engine.entry import Entry, position_of
from wirefu.engine.events import Event
from wirefu.engine.evolve import evolve
from wirefu.engine.game import DIRECTORS, Move
from wirefu.engine.games import GAMES
from wirefu.engine.menu import moves_of, offers_to
from wirefu.engine.state import Seat, State, Table
from wirefu.engine.table import host, pace
from wirefu.engine.turn import NOBODY, Sight, Turn, World
from wirefu.protocol.base import Command, Frozen, SeatId, tag_of
from wirefu.protocol.prompt import Offer, Preview
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.table import Erase

_FIRST = next(iter(GAMES.values()))

BLANK = State(_FIRST.state(), table=Table(game=_FIRST.name))
"""A table before its first entry."""


Offered = Mapping[SeatId, Mapping[str, list[Offer] | int]]
"""A `Mirror`'s prompts, which save making offers again: but for those that it keeps as a digest."""


class Decision(Frozen, frozen=True):
    """An entry to commit, and the state once it is. `secret` must not be stored."""

    entry: Entry
    state: State
    secret: str | None


def decide(
    state: State,
    seat: SeatId,
    command: Command,
    question: int,
    world: World,
    offered: Offered | None = None,
) -> Decision:
    """Turn a seat's command into an entry, or raise a `Refusal`."""
    turn = _turn(state, _seated(state, seat), world)
    move = _allowed(turn, command, question, offered)
    move.play(turn, command)
    if state.lapses:
        pace.note_attendance(turn)
    return _conclude(turn)


def obey(state: State, order: host.Order, world: World) -> Decision:
    """The same for what comes from no seat: the host's orders, a newcomer, a deadline."""
    turn = _turn(state, NOBODY, world)
    host.obey(turn, order)
    return _conclude(turn)


def preview(
    state: State, seat: SeatId, command: Command, offered: Offered | None = None
) -> Preview:
    """What a command would do. It is refused exactly as the command would be."""
    at = Sight(state, _seated(state, seat), GAMES)
    move = _allowed(at, command, state.question_for(at.seat), offered)
    return move.preview(at, command) if move.preview else Preview()


def previews_slowly(state: State, command: Command) -> bool:
    move = moves_of(GAMES[state.table.game]).get(type(command))
    return move is not None and move.slow


def cites(command: Command) -> int | None:
    """The position whose story `decide` needs in `World.cited`, as the state holds no prose."""
    return position_of(command.line) if type(command) is Erase else None


def replay(state: State, position: int, events: tuple[Event, ...]) -> State:
    state = replace(state, position=position)
    for event in events:
        state = evolve(state, event, GAMES)
    return state


def _turn(state: State, seat: Seat, world: World) -> Turn:
    return Turn(replace(state, position=state.position + 1), seat, GAMES, world)


def _conclude(turn: Turn) -> Decision:
    flow.settle(turn)
    pace.wind_clock(turn)
    return Decision(turn.entry(), turn.state, turn.secret)


def _seated(state: State, seat: SeatId) -> Seat:
    if seat not in state.table.seats:
        raise Refusal("unauthorized", "This seat is no longer at the table.")
    return state.table.seats[seat]


def _allowed(at: Sight, command: Command, question: int, offered: Offered | None) -> Move[Any]:
    move = moves_of(at.game).get(type(command))
    if move is None:
        name = tag_of(type(command))
        raise Refusal("unavailable", f"The table is playing {at.game.title}, which has no {name}.")
    if at.seat.role not in move.roles:
        only = "a director" if move.roles == DIRECTORS else "those who play"
        raise Refusal("forbidden", f"Only {only} can do that.")
    if move.asks and question != at.state.question_for(at.seat):
        raise Refusal("late", "That came too late: the scene has moved on. Nothing was done.")
    offer = offer_for(command, _offers(at, move, offered))
    if offer is None:
        phase = at.game.phases.phases.get(at.state.phase or "")
        when = f"in this phase ({phase.title})" if phase else "between scenes"
        raise Refusal("unavailable", f"That is not open to you now, {when}.")
    if offer.unavailable:
        raise Refusal("unavailable", offer.unavailable)
    if move.vet:
        move.vet(at, command)
    check_fields(command, offer)
    return move


def _offers(at: Sight, move: Move[Any], offered: Offered | None) -> Sequence[Offer]:
    seat = at.seat.id
    if offered and type(kept := offered[seat].get(move.name)) is list:
        return kept
    if move.phases is not None and at.state.phase not in move.phases:
        return ()
    return offers_to([seat], move, Sight(at.state, NOBODY, GAMES)).get(seat, ())
