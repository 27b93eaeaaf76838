"""Monkey's machine: story → answer → draw → play → resolve, and back to the story.

- A Dramatic Action is the same loop, with turns and Strikes. It is judged only from `story`, so
  the last Simple Action is always narrated first.
- Equal totals lead from `resolve` straight back to `draw`.
- An Action that loses one of its two sides is dropped, which leads back to `story`.
"""

from wirefu.engine import opposed
from wirefu.engine.game import Wait
from wirefu.engine.monkey import actions, drama, playing, stage, telling
from wirefu.engine.monkey.state import Monkey
from wirefu.engine.phases import END, Edge, Forced, Phase, Phases
from wirefu.engine.state import State
from wirefu.engine.stragglers import Explain, each_awaited, says
from wirefu.engine.turn import Turn
from wirefu.protocol.base import DIRECTOR
from wirefu.protocol.monkey import BeginDrama

_BEFORE_SHOWING = ("answer", "draw", "play")


def _dropped(state: State) -> bool:
    return state.of(Monkey).action is None


def _answered(state: State) -> bool:
    return actions.running(state).opponent.skill is not None


def _tied(state: State) -> bool:
    return actions.running(state).tellers is None


def _scene_is_told(state: State) -> bool:
    running = state.of(Monkey).drama
    return running is not None and running.told


def _in_drama(state: State) -> bool:
    return state.of(Monkey).drama is not None


def _someone_dawdles(state: State) -> bool:
    return bool(stage.yet_to_act(state) or state.of(Monkey).untold)


def _wait_no_longer(turn: Turn) -> None:
    telling.waive(turn)
    for who in stage.yet_to_act(turn.state):
        actions.note_acted(turn, who)


def _pass_turn(turn: Turn) -> None:
    who = stage.whose_turn(turn.state)
    assert who
    drama.end_turn(turn, who)


def _begin_final_drama(turn: Turn) -> None:
    drama.begin(turn, BeginDrama(turn.state.cast, final=True))


def _each(fate: str) -> Explain:
    return each_awaited(awaited, fate)


def awaited(state: State) -> list[Wait]:
    match state.phase:
        case "answer":
            return [Wait(actions.running(state).opponent.who, "answer with a skill")]
        case "play":
            return [Wait(who, "play") for who in playing.unsealed(state)]
    telling_first = [Wait(who, cue.to) for who, cue in telling.cues(state).items()]
    return telling_first + _awaited_in_story(state) if state.phase == "story" else telling_first


def _awaited_in_story(state: State) -> list[Wait]:
    if who := stage.whose_turn(state):
        return [Wait(who, "choose an opponent and a skill")]
    if _in_drama(state):
        return [Wait(DIRECTOR, "bring in someone for each side, or call the Action off")]
    if _someone_dawdles(state):
        return [Wait(who, "act") for who in stage.yet_to_act(state)]
    return [Wait(DIRECTOR, "say what comes next")]


WAITS = (*stage.LAYOUT, "acted", "untold", "action", "last")

PHASES = Phases(
    [
        Phase("story", "Story", actions.close),
        Phase("answer", "Answer"),
        Phase("draw", "Draw", opposed.unless_counting_down(playing.deal), countdown=True),
        Phase("play", "Play"),
        Phase("resolve", "Resolve", playing.show),
        Phase("finale", "Finale"),
    ],
    [
        Edge("story", "answer", lambda s: not _dropped(s), "an Action begins"),
        Edge("story", "finale", lambda s: bool(stage.victor(s)), "one side is out"),
        Edge((*_BEFORE_SHOWING, "resolve"), "story", _dropped, "dropped"),
        Edge("answer", "draw", _answered, "both skills are named"),
        Edge("draw", "play", lambda s: bool(playing.unsealed(s)), "the cards are drawn"),
        Edge("play", "resolve", lambda s: not playing.unsealed(s), "both have played"),
        Edge("resolve", "draw", _tied, "equal totals"),
        Edge("resolve", "story", lambda s: not telling.cues(s), "all is told"),
        Edge("finale", END, _scene_is_told, "the scene ends with it"),
        Edge("finale", "story", lambda s: not stage.victor(s), "the story goes on"),
    ],
    [
        Forced(
            "act", "story", "answer", "Act for them",
            _each("uses their best skill on the first opponent who stands"),
            actions.act_by_default, lambda s: bool(stage.whose_turn(s)),
        ),
        Forced(
            "pass", "story", None, "Pass the turn on",
            _each("loses this turn, and takes no Strike"), _pass_turn,
            lambda s: bool(stage.whose_turn(s)),
        ),
        Forced(
            "go_on", "story", None, "Stop waiting",
            _each("lets the moment go by"), _wait_no_longer,
            lambda s: _someone_dawdles(s) and not _in_drama(s),
        ),
        Forced(
            "drama", "story", None, "Settle it in a Dramatic Action",
            says("Everyone takes part, and the scene ends with it."), _begin_final_drama,
            drama.can_begin,
        ),
        Forced(
            "call_off", "story", None, "Call the Dramatic Action off",
            says("Nobody wins, and all Strikes end."), drama.close, _in_drama,
        ),
        Forced("close", "story", END, "Close the scene", says()),
        Forced(
            "answer", "answer", "draw", "Answer for them",
            _each("answers with their best skill"), actions.answer_by_default,
        ),
        Forced("deal", "draw", "play", "Draw at once", says(), playing.deal),
        Forced(
            "show", "play", "resolve", "Show the cards",
            _each("plays their highest card, with an Attitude if one fits"),
            playing.seal_by_default,
        ),
        Forced("move_on", "resolve", "story", "Move on", _each("narrates nothing")),
        Forced(
            "drop", _BEFORE_SHOWING, "story", "Drop the Action",
            says("Nobody wins it, and nobody takes a Strike."),
        ),
        Forced(
            "finish", "finale", None, "Skip the last word",
            _each("narrates nothing"), telling.waive,
        ),
    ],
)  # fmt: skip
