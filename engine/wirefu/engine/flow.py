"""Carrying a scene from phase to phase, as its game's machine says."""

from wirefu.engine import events
from wirefu.engine.phases import ADVANCE, END, Forced
from wirefu.engine.turn import Turn

_MOST_STEPS = 500


def settle(turn: Turn) -> None:
    """Take every edge that is open, until the scene waits for someone."""
    for _ in range(_MOST_STEPS):
        if turn.state.scene is None or not _fire(turn, ADVANCE):
            return
    raise RuntimeError(f"{turn.game.name} never comes to rest in {turn.state.phase}")


def force(turn: Turn, way: Forced) -> None:
    for result in way.explain(turn.state):
        turn.tell(result)
    way.apply(turn)
    if way.dest is not None:
        _fire(turn, way.name)
    elif turn.state.question != turn.state.position:
        turn.ask()


def close_scene(turn: Turn) -> None:
    scene = turn.state.scene
    assert scene is not None
    outcome = turn.game.finish(turn)
    turn.record(events.SceneClosed())
    turn.tell(outcome or "The scene ends.", "scene", speaker=scene.title, tone="close")


def _fire(turn: Turn, trigger: str) -> bool:
    moved = turn.game.phases.fire(trigger, turn.state)
    if moved is None:
        return False
    phase, same_question = moved
    if phase == END:
        close_scene(turn)
    else:
        turn.record(events.Entered(phase, same_question))
        turn.game.phases.phases[phase].enter(turn)
    return True
