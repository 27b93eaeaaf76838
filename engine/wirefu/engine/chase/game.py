"""Feng Shui chases, as the table sees them."""

from wirefu.engine.chase import (
    actions,
    defence,
    entrances,
    events,
    figures,
    forecast,
    heroes,
    phases,
    pieces,
    road,
    sequences,
    setpieces,
    sheets,
    shots,
    staging,
    view,
)
from wirefu.engine.chase.state import Chase
from wirefu.engine.game import Game
from wirefu.engine.state import Piece
from wirefu.engine.turn import Turn
from wirefu.protocol.base import CharacterId

_SET_PIECES: dict[str, type[Piece]] = {
    "foe": pieces.Foe,
    "mooks": pieces.Mooks,
    "event": pieces.Hazard,
    "conditions": pieces.Conditions,
    "obstacle": pieces.Obstacle,
}


def _clear(turn: Turn) -> None:
    turn.record(events.Cleared())


def _finish(turn: Turn) -> str:
    result = sequences.result(turn.state)
    _clear(turn)
    return result


def _keep_hero(turn: Turn, who: CharacterId, later: Chase) -> None:
    turn.record(events.SheetWritten(who, later.sheets[who]))
    turn.record(events.Ordered(who, road.order(later, who)))


def _retire(turn: Turn, who: CharacterId) -> None:
    turn.record(events.SheetWritten(who, None))


GAME = Game(
    name="chase",
    title="Feng Shui chases",
    state=Chase,
    events=events.ChaseEvent,
    evolve=events.evolve,
    phases=phases.PHASES,
    moves=(
        *sequences.MOVES,
        *actions.MOVES,
        *defence.MOVES,
        *heroes.MOVES,
        *setpieces.MOVES,
        shots.REORDER,
        *figures.MOVES,
        *staging.MOVES,
    ),
    windows=view.WINDOWS,
    awaited=phases.awaited,
    awaited_reads=phases.WAITS,
    forced_reads=(),
    stock={"hero": sheets.Hero, "vehicle": sheets.Model, "weapon": sheets.Weapon, **_SET_PIECES},
    pieces={"terms": pieces.Terms, **_SET_PIECES},
    recruit=heroes.recruit,
    keep_hero=_keep_hero,
    retire=_retire,
    enter=entrances.enter,
    begin=_clear,
    recast=heroes.recast,
    finish=_finish,
    figures=figures.figures,
    set_figure=figures.set_figure,
    figures_reads=figures.READS,
    forecast=forecast.forecast_scene,
)
