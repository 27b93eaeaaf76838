"""Wushu, as the table sees it."""

from wirefu.engine.game import Game
from wirefu.engine.turn import Turn
from wirefu.engine.wushu import (
    ending,
    events,
    fight,
    figures,
    forecast,
    heroes,
    narration,
    opposition,
    phases,
    roll,
    sheets,
    splits,
    veto,
    view,
)
from wirefu.engine.wushu.state import Fighter, Wushu
from wirefu.protocol.base import CharacterId


def _clear(turn: Turn) -> None:
    turn.record(events.Cleared(turn.state.heroes()))


def _recast(turn: Turn, who: CharacterId) -> None:
    """Someone who sat out comes back with the Chi that they left with."""
    if who not in turn.state.of(Wushu).fighters:
        turn.record(events.FighterSet(who, Fighter(sheets.HERO_CHI)))


def _finish(turn: Turn) -> str:
    winner = fight.winner(turn.state)
    _clear(turn)
    return {"heroes": "The heroes win.", "opposition": "The heroes lose.", None: ""}[winner]


def _keep_hero(turn: Turn, who: CharacterId, later: Wushu) -> None:
    turn.record(events.SheetWritten(who, later.sheets[who]))


def _retire(turn: Turn, who: CharacterId) -> None:
    turn.record(events.SheetWritten(who, None))


GAME = Game(
    name="wushu",
    title="Wushu",
    state=Wushu,
    events=events.WushuEvent,
    evolve=events.evolve,
    phases=phases.PHASES,
    moves=(
        *ending.MOVES,
        *narration.MOVES,
        *splits.MOVES,
        *heroes.MOVES,
        *veto.MOVES,
        ending.CONCEDE,
        *roll.MOVES,
        *figures.MOVES,
        *opposition.MOVES,
    ),
    windows=view.WINDOWS,
    awaited=phases.awaited,
    awaited_reads=phases.WAITS,
    forced_reads=(*fight.LAYOUT, "orders", "declared"),
    stock={"hero": sheets.Hero},
    pieces={
        "terms": sheets.Terms,
        "threat": sheets.Threat,
        "nemesis": sheets.Nemesis,
        "goal": sheets.Goal,
    },
    recruit=heroes.recruit,
    keep_hero=_keep_hero,
    retire=_retire,
    enter=opposition.enter,
    begin=_clear,
    recast=_recast,
    finish=_finish,
    rewound=splits.unseal_all,
    figures=figures.figures,
    set_figure=figures.set_figure,
    figures_reads=figures.READS,
    revise=narration.revise,
    scores_posts=True,
    forecast=forecast.forecast_scene,
)
