"""The Game of Shi, as the table sees it."""

from wirefu.engine.game import Game
from wirefu.engine.shi import (
    decks,
    declaring,
    directing,
    dojo,
    events,
    houses,
    phases,
    pieces,
    playing,
    telling,
    tournament,
    view,
)
from wirefu.engine.shi.state import Ninja, Shi
from wirefu.engine.turn import Turn
from wirefu.protocol.base import CharacterId


def _finish(turn: Turn) -> str:
    outcome = dojo.outcome(turn.state)
    declaring.close_action(turn)
    turn.record(events.Cleared(turn.state.heroes()))
    return outcome


def _keep_hero(turn: Turn, who: CharacterId, later: Shi) -> None:
    """Their House, cards and injuries came from the discarded past."""
    turn.record(events.Enrolled(who, Ninja(blurb=later.ninja[who].blurb)))


def _retire(turn: Turn, who: CharacterId) -> None:
    turn.record(events.Departed(who))


GAME = Game(
    name="shi",
    title="The Game of Shi",
    state=Shi,
    events=events.ShiEvent,
    evolve=events.evolve,
    phases=phases.PHASES,
    moves=(
        houses.CHOOSE,
        tournament.SET,
        telling.NARRATE,
        *playing.MOVES,
        decks.HOLD,
        declaring.DECLARE,
        declaring.TAKE_BACK,
        houses.MAKE,
        declaring.CORRECT,
        tournament.ADD_ROUND,
        *directing.MOVES,
        houses.ASSIGN,
    ),
    windows=view.WINDOWS,
    awaited=phases.awaited,
    awaited_reads=phases.WAITS,
    forced_reads=(*dojo.STANDINGS, "acted", "action", "challenge"),
    stock={"hero": pieces.Hero},
    pieces={"tournament": pieces.Contest, "foe": pieces.Foe},
    recruit=houses.recruit,
    keep_hero=_keep_hero,
    retire=_retire,
    enter=directing.enter,
    begin=directing.seat_narrator,
    recast=directing.recast,
    finish=_finish,
    figures=directing.figures,
    set_figure=directing.set_figure,
    figures_reads=dojo.STANDINGS,
)
