"""A chase's machine: initiative → shot → reaction → resolve → … → the end of the sequence.

- Initiative and resolve do their work and move on at once; the table never waits in them.
- An action is declared in `shot`, and is gone by the end of `resolve`.
- Reaction is entered only if someone has no standing order.
- The scene ends only from the finish, so the end is always narrated or waived.
"""

from collections.abc import Iterator
from functools import partial

from wirefu.engine.chase import actions, attempts, defence, resolve, sequences, shots
from wirefu.engine.chase.state import Chase
from wirefu.engine.game import Wait
from wirefu.engine.odds.chase_tactics import Nerve
from wirefu.engine.phases import END, Edge, Forced, Phase, Phases
from wirefu.engine.state import State
from wirefu.engine.stragglers import each_awaited, says
from wirefu.engine.turn import Turn
from wirefu.protocol.base import DIRECTOR, CharacterId
from wirefu.protocol.chase import TakeWheel

_CAREFUL = Nerve(thrift=None, desperate=False)
"""A move made for someone spends none of their Fortune, and stakes nothing on one roll."""

_WAITING = ("line_up", "shot", "reaction", "pause")


def _decided(state: State) -> bool:
    return bool(sequences.result(state))


def _asks(state: State) -> bool:
    return bool(attempts.unanswered(state))


def _declared(state: State) -> bool:
    return state.of(Chase).action is not None


def _answered(state: State) -> bool:
    return _declared(state) and not _asks(state)


def _spent(state: State) -> bool:
    return shots.acting(state) is None


def _actor(state: State) -> CharacterId:
    who = shots.acting(state)
    assert who is not None
    return who


def _default_move(state: State) -> Iterator[str]:
    game, who = state.of(Chase), _actor(state)
    if actions.free_wheels(game, who):
        yield f"{state.name(who)} goes for the wheel."
    elif action := actions.chosen(state, _CAREFUL):
        yield f"{state.name(who)} makes a careful move: {actions.in_words(game, action)}."
    else:
        yield from _who_waits(state)


def make_move(turn: Turn, nerve: Nerve = _CAREFUL) -> None:
    game, who = turn.state.of(Chase), _actor(turn.state)
    if actions.free_wheels(game, who):
        actions.take_wheel(turn, TakeWheel(who))
    elif action := actions.chosen(turn.state, nerve):
        actions.declare(turn, action)
    else:
        _skip(turn)


def _who_waits(state: State) -> Iterator[str]:
    yield f"{state.name(_actor(state))} lets {shots.STUNT} shots go by."


def _skip(turn: Turn) -> None:
    shots.spend(turn, _actor(turn.state), shots.STUNT)


def _who_loses_shots(state: State) -> Iterator[str]:
    game = state.of(Chase)
    for who in shots.counter(state):
        if shots.clock(game, who).shot:
            yield f"No more shots for {state.name(who)} in this sequence."


def _who_is_silenced(state: State) -> Iterator[str]:
    for who in sequences.narrators(state):
        yield f"{state.name(who)} does not tell the end."


def _who_is_missing(state: State) -> Iterator[str]:
    if why := sequences.missing_side(state.of(Chase)):
        yield f"{why} The chase is over at once."


WAITS = (*defence.READS, *sequences.ENDING)


def awaited(state: State) -> Iterator[Wait]:
    game = state.of(Chase)
    match state.phase:
        case "shot":
            who = _actor(state)
            yield Wait(who, f"act on shot {shots.clock(game, who).shot}")
        case "reaction":
            yield from (Wait(who, "defend, or take it") for who in attempts.unanswered(state))
        case "finish":
            yield from (Wait(who, "tell the end") for who in sequences.narrators(state))
        case "pause":
            yield Wait(DIRECTOR, "describe the road, and start the next sequence")
        case _:
            ready = not sequences.missing_side(game)
            yield Wait(DIRECTOR, "start the chase" if ready else "put both sides on the road")


PHASES = Phases(
    [
        Phase("line_up", "Starting line"),
        Phase("initiative", "Initiative", sequences.open_sequence),
        Phase("shot", "Shot"),
        Phase("reaction", "Reaction"),
        Phase("resolve", "Resolve", resolve.resolve),
        Phase("pause", "End of sequence", sequences.close_sequence),
        Phase("finish", "Finish", sequences.open_finish),
    ],
    [
        Edge((*shots.RACING, "pause"), "finish", _decided, "a side is out, or time is up"),
        Edge("shot", "reaction", _asks, "a target must be asked"),
        Edge("reaction", "shot", lambda s: not _declared(s), "taken back"),
        Edge(("shot", "reaction"), "resolve", _answered, "every defence is known"),
        Edge(("shot", "resolve"), "pause", _spent, "no shots are left"),
        Edge(("initiative", "resolve"), "shot", lambda s: True, "the highest shot acts"),
        Edge("finish", "shot", lambda s: not _decided(s), "someone is back in"),
        Edge("finish", END, lambda s: not sequences.narrators(s), "the end is told"),
    ],
    [
        Forced(
            "go", ("line_up", "pause"), "initiative", "Roll initiative",
            _who_is_missing, sequences.mark_start,
        ),
        Forced("act", "shot", None, "Make a move for them", _default_move, make_move),
        Forced("skip", "shot", None, "Skip their action", _who_waits, _skip),
        Forced("end_sequence", "shot", "pause", "End the sequence", _who_loses_shots),
        Forced("roll", "reaction", "resolve", "Roll now", each_awaited(awaited, "does not defend")),
        Forced(
            "call_off", "reaction", "shot", "Call the action off",
            says("The action is not rolled, and costs nothing."), defence.call_off,
        ),
        Forced("close", "finish", END, "Close the scene", _who_is_silenced),
        Forced(
            "heroes_win", _WAITING, "finish", "Call it for the heroes",
            says("Nothing more is rolled."), partial(sequences.call, winner="heroes"),
        ),
        Forced(
            "heroes_lose", _WAITING, "finish", "Call it for the opposition",
            says("Nothing more is rolled."), partial(sequences.call, winner="opposition"),
        ),
    ],
)  # fmt: skip
