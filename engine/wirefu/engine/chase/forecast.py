"""How a prepared chase is likely to go: the real rules, played out on a scratch table."""

import random
from functools import partial

from msgspec.structs import replace

from wirefu.engine import flow
from wirefu.engine.chance import RandomChance
from wirefu.engine.chase import chances, events, heroes, phases, road, sequences
from wirefu.engine.chase.sheets import Hero
from wirefu.engine.chase.state import Chase
from wirefu.engine.forecast import Run, forecast
from wirefu.engine.odds.chase_tactics import Nerve, worth_defending
from wirefu.engine.scenefile import samples
from wirefu.engine.state import Plan, State
from wirefu.engine.table.scenes import open_scene
from wirefu.engine.turn import Sight, Turn, World
from wirefu.engine.words import listed
from wirefu.protocol.prompt import Preview

_BUDGET = 55_000
"""Each move costs as many units as there are people and vehicles, and a few more."""
_OVERHEAD = 6
_MOST_SEQUENCES = 20
_STANDARD_PARTY = 3


def forecast_scene(at: Sight, plan: Plan) -> Preview:
    pieces = tuple(piece.describe() for piece in plan.pieces)
    turn = _scratch(at, at.state, random.Random(0))
    if not turn.state.roster():
        ready = [each for each in samples(at.game).stock.values() if isinstance(each, Hero)]
        for hero in ready[:_STANDARD_PARTY]:
            heroes.recruit(turn, hero)
    party = listed(each.name for each in turn.state.roster())
    open_scene(turn, plan)
    if why := sequences.missing_side(turn.state.of(Chase)):
        return Preview((*pieces, why))
    note = f"Assumes {party}; the best odds on both sides, and nothing that waits for your cue."
    simulate = partial(_simulate, at, turn.state)
    return forecast(
        simulate, budget=_BUDGET, length="sequence", cost="heroes out", notes=(note, *pieces)
    )


def _scratch(at: Sight, state: State, rng: random.Random) -> Turn:
    state = replace(state, position=state.position + 1)
    return Turn(state, at.seat, at.games, World(0, RandomChance(rng)))


def _simulate(at: Sight, start: State, rng: random.Random) -> Run:
    turn, work = _scratch(at, start, rng), 0
    game = turn.state.of(Chase)
    while turn.state.phase != "finish" and work < _BUDGET // 2:
        if turn.state.phase == "shot":
            phases.make_move(turn, Nerve())
        elif action := game.action:
            threats = chances.threats(turn.state)
            answers = {t.who: worth_defending(action.deed, action.shift, t) for t in threats}
            turn.record(events.Declared(replace(action, answers=answers)))
        elif game.sequence < max(_MOST_SEQUENCES, game.terms.sequences):
            sequences.go(turn)
        else:
            break
        flow.settle(turn)
        game = turn.state.of(Chase)
        work += _OVERHEAD + len(game.vehicles) + len(game.riders)
    party = [rider for rider in game.riders.values() if game.sheets[rider.who].hero]
    out = sum(not road.in_chase(game, rider) for rider in party)
    winner = road.winner(game)
    return Run(None if winner is None else winner == "heroes", game.sequence, out, work)
