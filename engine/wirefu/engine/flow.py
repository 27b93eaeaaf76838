"""Carrying a scene from phase to phase, as its game's machine says."""

from wirefu.engine import events
from wirefu.engine.phases import END, Edge, Forced
from wirefu.engine.turn import Turn

_MOST_STEPS = 500


def settle(turn: Turn) -> None:
    """Take every edge that is open, until the scene waits for someone."""
    for _ in range(_MOST_STEPS):
        if (edge := turn.game.phases.open_edge(turn.state)) is None:
            return
        _follow(turn, edge)
    raise RuntimeError(f"{turn.game.name} never comes to rest in {turn.state.phase}")


def force(turn: Turn, way: Forced) -> None:
    for result in way.explain(turn.state):
        turn.tell(result)
    way.apply(turn)
    if way.dest is not None:
        _follow(turn, way)
    elif turn.state.question != turn.state.position:
        turn.ask()


def close_scene(turn: Turn) -> None:
    scene = turn.state.scene
    assert scene is not None
    outcome = turn.game.finish(turn)
    turn.record(events.SceneClosed())
    turn.tell(outcome or "The scene ends.", "scene", speaker=scene.title, tone="close")


def _follow(turn: Turn, link: Edge | Forced) -> None:
    phases = turn.game.phases
    assert turn.state.phase
    if (phase := phases.fire(link, turn.state.phase)) == END:
        close_scene(turn)
    else:
        turn.record(events.Entered(phase, link.same_question))
        phases.phases[phase].enter(turn)
