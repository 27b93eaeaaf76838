"""The start and the end of a sequence, and the end of the chase."""

from collections.abc import Iterator

from wirefu.engine import flow
from wirefu.engine.chase import defence, entrances, events, harm, road, shots
from wirefu.engine.chase.state import Chase, Clock
from wirefu.engine.game import Move, for_each, power
from wirefu.engine.state import State
from wirefu.engine.table.posts import story_text
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import listed
from wirefu.protocol import chase as c
from wirefu.protocol.base import DIRECTOR, CharacterId
from wirefu.protocol.prompt import Offer

ENDING = (*road.ROAD, "sequence", "called", "told", "terms")
_HOW_IT_ENDS = (story_text("How does it end?", optional=True),)


def open_sequence(turn: Turn) -> None:
    turn.close_posts()
    turn.record(events.SequenceBegun(turn.state.of(Chase).sequence + 1))
    game = turn.state.of(Chase)
    last = ", the last" * (game.sequence == game.terms.sequences)
    working = shots.roll_initiative(turn, shots.counter(turn.state)) or "nobody is left"
    turn.tell(f"Sequence {game.sequence}{last}", tone="round")
    turn.tell(f"Initiative: {working}.", "result")
    entrances.cue_those_due(turn)


def run_out_shots(turn: Turn) -> None:
    clocks = turn.state.of(Chase).clocks
    turn.record(events.Clocked({who: Clock(0, each.owed) for who, each in clocks.items()}))


def close_sequence(turn: Turn) -> None:
    """Someone who comes back in before the next initiative has no shots to come back to."""
    run_out_shots(turn)
    game = turn.state.of(Chase)
    turn.tell(f"Sequence {game.sequence} ends.", tone="quiet")
    for key, vehicle in road.running(game):
        if vehicle.driver is None:
            harm.change(turn, key, gone="adrift")
            turn.tell(f"{vehicle.name} has no driver, and drops out.", tone="out")
    if 0 < game.terms.sequences <= game.sequence and not road.winner(turn.state.of(Chase)):
        turn.tell("Time is up: the quarry arrives.")
        turn.record(events.Called("heroes" if game.terms.heroes == "quarry" else "opposition"))


def missing_side(game: Chase) -> str:
    present = road.sides(game)
    if "heroes" not in present:
        return "No hero is on the road yet."
    return "" if "opposition" in present else "There is no opposition on the road yet."


def _offer_go(at: Sight) -> Iterator[Offer]:
    game = at.state.of(Chase)
    label = f"Start sequence {game.sequence + 1}" if game.sequence else "Start the chase"
    fields = (story_text("Describe how things stand", optional=True),)
    why = missing_side(game)
    yield Offer(label, fields, hint="Everyone rolls initiative.", unavailable=why, due=not why)


def mark_start(turn: Turn) -> None:
    turn.mark(f"Before sequence {turn.state.of(Chase).sequence + 1}")


def go(turn: Turn) -> None:
    """Starting a sequence is the director's to time, so the machine has it as a forced move."""
    flow.force(turn, turn.game.phases.ways(turn.state)[0])


def _go(turn: Turn, command: c.Go) -> None:
    turn.post(None, command.text)
    go(turn)


@derived((*road.ROAD, "sequence", "called", "terms"))
def result(state: State) -> str:
    """How the chase has come out, or nothing while it is open."""
    game = state.of(Chase)
    fleeing = game.terms.heroes == "quarry"
    match road.winner(game):
        case "heroes":
            return "The heroes get away." if fleeing else "The heroes catch their quarry."
        case "opposition":
            return "The heroes are caught." if fleeing else "The quarry gets away."
        case "neither":
            return "Both sides are out of the chase."
        case None:
            return ""


_TELLING = (*ENDING, "cast", "sheets")


@derived(_TELLING)
def narrators(state: State) -> list[CharacterId]:
    """Who has yet to tell the end: every hero, unless they lost; then one of the winners."""
    game = state.of(Chase)
    if road.winner(game) == "opposition":
        winners = [r.who for r in road.present(game).values() if r.side == "opposition"]
        tellers = sorted(winners, key=lambda who: game.sheets[who].mooks)[:1]
    else:
        tellers = [who for who in state.cast if state.is_hero(who)]
    return [who for who in tellers or [DIRECTOR] if who not in game.told]


def open_finish(turn: Turn) -> None:
    defence.call_off(turn)
    turn.record(events.EndTold(()))
    names = listed(map(turn.name, narrators(turn.state)))
    turn.tell(f"{result(turn.state)[:-1]}: {names} may have the last word.", tone="coup")


def call(turn: Turn, winner: c.Winner) -> None:
    turn.mark(f"{shots.moment(turn.state)}, before the director called it")
    turn.record(events.Called(winner))


@for_each(narrators)
def _offer_end(state: State, who: CharacterId) -> Iterator[Offer]:
    label = "Tell the end" if who == DIRECTOR else f"Tell the end: {state.name(who)}"
    yield Offer(label, _HOW_IT_ENDS, {"who": who}, result(state), due=True)


def _tell_end(turn: Turn, command: c.TellEnd) -> None:
    if not turn.post(command.who, command.text, note="the end of the chase", tone="coup"):
        turn.tell(f"{turn.name(command.who)} tells it aloud.")
    turn.record(events.EndTold((*turn.state.of(Chase).told, command.who)))


MOVES = (
    power(c.Go, _offer_go, _go, "move", asks=True, phases=["line_up", "pause"], reads=ENDING),
    Move(c.TellEnd, _offer_end, _tell_end, phases=["finish"], reads=_TELLING),
)
