"""What the seats see of a chase. Every figure is public; only what is held back is not."""

from collections.abc import Iterator

from wirefu.engine.chase import actions, chances, defence, options, road, sequences, shots
from wirefu.engine.chase.state import Chase, Rider
from wirefu.engine.game import Window
from wirefu.engine.state import State
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight
from wirefu.engine.words import counted, listed
from wirefu.protocol import chase as v
from wirefu.protocol.base import CharacterId


def _sheets(at: Sight) -> v.SheetsPart:
    game = at.state.of(Chase)
    infos = tuple(
        v.SheetInfo(who, at.name(who), sheet.describe(), road.order(game, who), sheet.blurb)
        for who, sheet in game.sheets.items()
    )
    # On the road there is more to say, and each offer states its own chance.
    rows = () if at.state.scene else (f"{info.name}: {info.figures}" for info in infos)
    return v.SheetsPart(infos, summary=tuple(rows))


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
    rows = (*conditions, *_road_rows(game, vehicles, roadside))
    return v.RoadPart(
        game.terms.heroes, vehicles, roadside, tuple(conditions), road.winner(game), summary=rows
    )


def _locked_to(game: Chase, key: str) -> Iterator[str]:
    return (other for other, _ in road.running(game) if road.locked(game, key, other))


def _in_words(person: v.PersonInfo) -> str:
    facts = [person.out] if person.out else []
    if person.wounds:
        facts.append(counted(person.wounds, "wound"))
    if person.fortune:
        facts.append(f"Fortune {person.fortune}")
    if person.cover is not None and not person.out:
        facts.append("exposed")
    return f"{person.name} ({', '.join(facts)})" if facts else person.name


def _road_rows(
    game: Chase, vehicles: tuple[v.VehicleInfo, ...], roadside: tuple[v.PersonInfo, ...]
) -> Iterator[str]:
    """The quarry, then the pursuers. Mooks who are alike share a row."""
    rows: dict[tuple[str, str], list[str]] = {}
    for each in sorted(vehicles, key=lambda e: (road.role(game, e.side) != "quarry", -e.pep)):
        if each.out:
            continue
        if each.kind == "object":
            rows.setdefault(("Object", f"Toughness {each.toughness}"), []).append(each.name)
            continue
        facts = f"Pep {each.pep}/{each.max_pep}, Toughness {each.toughness}"
        if each.locked:
            facts += f", locked to {listed(game.vehicles[key].name for key in each.locked)}"
        if game.vehicles[each.id].driver is None:
            facts += ", no driver"
        people, mooks = [], 0
        for person in each.aboard:
            if not person.mook:
                people.append(_in_words(person))
            elif not person.out:
                mooks += 1
        if mooks > (not people):
            people.append(counted(mooks, "mook"))
        role = "Meddler" if each.side == "meddlers" else road.role(game, each.side).capitalize()
        facts += f"; {', '.join(people)}" if people else ""
        rows.setdefault((role, facts), []).append(each.name)
    for (role, facts), names in rows.items():
        yield f"{role}: {_together(names)}, {facts}"
    if snipers := [_in_words(person) for person in roadside if not person.out]:
        yield f"At the roadside: {_together(snipers)}"
    fates: dict[str, list[str]] = {}
    for each in vehicles:
        if each.out:
            fates.setdefault(each.out, []).append(each.name)
    if fates:
        yield "; ".join(f"{fate.capitalize()}: {_together(names)}" for fate, names in fates.items())


def _together(names: list[str]) -> str:
    """As in "Bikers #1, #2, #5"."""
    if len(names) == 1:
        return names[0]
    short, last = [], None
    for name in names:
        group, mark, number = name.rpartition(" #")
        short.append(f"#{number}" if mark and group == last else name)
        last = group
    return ", ".join(short)


@derived(shots.COUNTER)
def _counter(state: State) -> tuple[tuple[v.Place, ...], str]:
    """The shot counter in figures, and in words."""
    game, places, words = state.of(Chase), [], []
    sides = {rider.who: rider.side for rider in game.riders.values()}
    for who in shots.counter(state):
        clock, name = shots.clock(game, who), state.name(who)
        places.append(v.Place(who, name, sides[who], clock.shot, clock.owed))
        words.append(f"{name} {clock.shot}" + (f" (owes {clock.owed})" if clock.owed else ""))
    return tuple(places), ", ".join(words)


def _shots(at: Sight) -> v.ShotsPart | None:
    if at.state.scene is None:
        return None
    game, (counter, places) = at.state.of(Chase), _counter(at.state)
    terms = game.terms
    acting = counter[0].who if at.state.phase == "shot" and counter else None
    declared = None
    if action := game.action:
        acting, threats = action.who, tuple(chances.threats(at.state))
        declared = v.Declared(acting, action.deed, action.targets, action.shift, threats)
    limit = f" of {terms.sequences}" if terms.sequences else ""
    row = sequences.result(at.state) or f"Sequence {game.sequence}{limit}. Shots: {places}"
    rows = (row,) if game.sequence else (terms.describe(),)
    return v.ShotsPart(
        game.sequence, counter, acting, declared, terms.sequences, terms.shot, summary=rows
    )


def _rolled(at: Sight) -> v.RolledPart | None:
    last = at.state.of(Chase).last
    return v.RolledPart(last.who, last.deed, last.cost, last.rolls) if last else None


def _choosing(state: State) -> list[CharacterId]:
    return [who] if state.phase == "shot" and (who := shots.acting(state)) else []


def _options(at: Sight) -> v.OptionsPart:
    return options.in_figures(at.state)


_ROAD = ("scene", *road.ROAD, "sheets", "terms", "conditions", "locks", "sequence", "called")

WINDOWS = (
    Window(v.SheetsPart, _sheets, reads=["scene", "sheets", "orders"]),
    Window(v.ShotsPart, _shots, reads=["phase", *_ROAD, *defence.READS]),
    Window(v.RoadPart, _road, reads=_ROAD),
    Window(v.RolledPart, _rolled, reads=["last"]),
    Window(v.OptionsPart, _options, to=_choosing, reads=["phase", *actions.READS]),
)
