"""What the seats see of a chase. Every figure is public; only what is held back is not."""

from collections.abc import Iterator

from wirefu.engine.chase import (
    actions,
    chances,
    defence,
    options,
    road,
    shots,
    summaries,
)
from wirefu.engine.chase.state import Chase, Rider
from wirefu.engine.game import Window
from wirefu.engine.state import State
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight
from wirefu.protocol import chase as v
from wirefu.protocol.base import CharacterId


def _sheets(at: Sight) -> v.SheetsPart:
    game = at.state.of(Chase)
    infos = tuple(
        v.SheetInfo(who, at.name(who), sheet.describe(), road.order(game, who), sheet.blurb)
        for who, sheet in game.sheets.items()
    )
    return v.SheetsPart(infos)


def _person(game: Chase, key: str, rider: Rider) -> v.PersonInfo:
    return v.PersonInfo(
        key,
        rider.who,
        rider.name,
        rider.side,
        key != rider.who,
        road.drives(game, key),
        rider.wounds,
        road.impairment(game, rider),
        rider.fortune,
        rider.cover,
        "sitting out" if rider.resting else rider.out,
    )


def _road(at: Sight) -> v.RoadPart | None:
    if at.state.scene is None:
        return None
    game = at.state.of(Chase)
    aboard: dict[str | None, list[v.PersonInfo]] = {}
    for key, rider in game.riders.items():
        aboard.setdefault(rider.aboard, []).append(_person(game, key, rider))
    vehicles = tuple(
        v.VehicleInfo(
            key,
            each.name,
            each.model,
            each.kind,
            each.side,
            each.pep,
            each.max_pep,
            game.sheets[game.riders[each.driver].who].toughness
            if each.bodily and each.driver
            else each.toughness,
            each.dents,
            tuple(aboard.get(key, ())),
            tuple(_locked_to(game, key)) if game.locks and each.running else (),
            road.fate(game, each),
        )
        for key, each in game.vehicles.items()
    )
    conditions = [game.conditions.describe()] if game.conditions else []
    conditions += ["Flat out"] * bool(game.terms.flat_out) + ["In a crowd"] * game.terms.crowd
    roadside = tuple(aboard.get(None, ()))
    return v.RoadPart(game.terms.heroes, vehicles, roadside, tuple(conditions), road.winner(game))


def _locked_to(game: Chase, key: str) -> Iterator[str]:
    return (other for other, _ in road.running(game) if road.locked(game, key, other))


@derived(shots.COUNTER)
def _counter(state: State) -> tuple[v.Place, ...]:
    game, places = state.of(Chase), []
    sides = {rider.who: rider.side for rider in game.riders.values()}
    for who in shots.counter(state):
        clock = shots.clock(game, who)
        places.append(v.Place(who, state.name(who), sides[who], clock.shot, clock.owed))
    return tuple(places)


def _shots(at: Sight) -> v.ShotsPart | None:
    if at.state.scene is None:
        return None
    game, counter = at.state.of(Chase), _counter(at.state)
    terms = game.terms
    acting = counter[0].who if at.state.phase == "shot" and counter else None
    declared = None
    if action := game.action:
        acting, threats = action.who, tuple(chances.threats(at.state))
        declared = v.Declared(acting, action.deed, action.targets, action.shift, threats)
    return v.ShotsPart(game.sequence, counter, acting, declared, terms.sequences, terms.shot)


def _rolled(at: Sight) -> v.RolledPart | None:
    last = at.state.of(Chase).last
    return v.RolledPart(last.who, last.deed, last.cost, last.rolls) if last else None


def _choosing(state: State) -> list[CharacterId]:
    return [who] if state.phase == "shot" and (who := shots.acting(state)) else []


def _options(at: Sight) -> v.OptionsPart:
    return options.in_figures(at.state)


_ROAD = ("scene", *road.ROAD, "sheets", "terms", "conditions", "locks", "sequence", "called")

WINDOWS = (
    Window(v.SheetsPart, _sheets, summaries.sheet_rows, reads=["scene", "sheets", "orders"]),
    Window(v.ShotsPart, _shots, summaries.shot_rows, reads=["phase", *_ROAD, *defence.READS]),
    Window(v.RoadPart, _road, summaries.road_rows, reads=_ROAD),
    Window(v.RolledPart, _rolled, reads=["last"]),
    Window(v.OptionsPart, _options, to=_choosing, reads=["phase", *actions.READS]),
)
