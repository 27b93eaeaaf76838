"""Monkey, as the table sees it."""

from wirefu.engine.game import Game
from wirefu.engine.monkey import (
    actions,
    casting,
    drama,
    events,
    phases,
    playing,
    sheets,
    stage,
    telling,
    view,
)
from wirefu.engine.monkey.state import Monkey
from wirefu.engine.phases import nothing
from wirefu.engine.turn import Turn
from wirefu.protocol.base import CharacterId


def _recast(turn: Turn, who: CharacterId) -> None:
    """Someone who sat out comes back with the Strikes that they left with."""
    if who not in turn.state.cast:
        actions.drop_if_in(turn, who)


def _finish(turn: Turn) -> str:
    outcome = stage.outcome(turn.state)
    actions.close(turn)
    turn.record(events.Cleared(turn.state.heroes()))
    return outcome


def _keep_hero(turn: Turn, who: CharacterId, later: Monkey) -> None:
    turn.record(events.SheetWritten(who, later.sheets[who]))


def _retire(turn: Turn, who: CharacterId) -> None:
    turn.record(events.SheetWritten(who, None))


GAME = Game(
    name="monkey",
    title="Monkey",
    state=Monkey,
    events=events.MonkeyEvent,
    evolve=events.evolve,
    phases=phases.PHASES,
    moves=(
        telling.NARRATE,
        playing.PLAY,
        *actions.MOVES,
        drama.CONCEDE,
        drama.BEGIN,
        *casting.MOVES,
    ),
    windows=view.WINDOWS,
    awaited=phases.awaited,
    awaited_reads=phases.WAITS,
    forced_reads=(*stage.LAYOUT, "acted", "untold"),
    stock={"hero": sheets.Immortal},
    pieces={"force": sheets.Force, "drama": sheets.Showdown},
    recruit=casting.recruit,
    keep_hero=_keep_hero,
    retire=_retire,
    enter=casting.enter,
    begin=nothing,
    recast=_recast,
    finish=_finish,
    figures=casting.figures,
    set_figure=casting.set_figure,
    figures_reads=[*stage.LAYOUT, "sheets"],
)
