"""Losing Pep, vehicle damage and wounds. Each function returns what happened, in sentences."""

from msgspec.structs import replace

from wirefu.engine.chase import dice, events, road
from wirefu.engine.chase.state import Chase
from wirefu.engine.odds.chase import DEATH_WOUNDS, MOOK_OUTCOME
from wirefu.engine.turn import Turn
from wirefu.engine.words import counted


def change(turn: Turn, key: str, **changes: object) -> None:
    """Change a vehicle or a rider."""
    game = turn.state.of(Chase)
    if key in game.vehicles:
        turn.record(events.VehicleSet(key, replace(game.vehicles[key], **changes)))
    else:
        turn.record(events.RiderSet(key, replace(game.riders[key], **changes)))


def _standing(turn: Turn, key: str) -> str:
    game = turn.state.of(Chase)
    vehicle = game.vehicles[key]
    return f" ({vehicle.pep} left)" if vehicle.pep else f", and is {road.fate(game, vehicle)}"


def lose_pep(turn: Turn, key: str, amount: int) -> str:
    vehicle = turn.state.of(Chase).vehicles[key]
    if not vehicle.running:
        return ""
    change(turn, key, pep=max(0, vehicle.pep - amount))
    return f"{vehicle.name} loses {min(amount, vehicle.pep)} Pep{_standing(turn, key)}."


def regain_pep(turn: Turn, key: str, amount: int) -> str:
    vehicle = turn.state.of(Chase).vehicles[key]
    pep = min(vehicle.max_pep, vehicle.pep + amount)
    change(turn, key, pep=pep)
    return f"{vehicle.name} is back to Pep {pep}."


def hurt(turn: Turn, target: str, damage: int, outcome: int = 0) -> str:
    """Deal `damage`, which includes the Outcome, to a vehicle, an object, a runner or a person."""
    vehicle = turn.state.of(Chase).vehicles.get(target)
    if vehicle is None:
        return _wound(turn, target, damage, outcome)
    if vehicle.bodily:
        return _wound(turn, vehicle.driver, damage, outcome) if vehicle.driver else ""
    if vehicle.gone:
        return ""
    blow = f"{vehicle.name} takes {max(0, damage)} against Toughness {vehicle.toughness}"
    if damage < vehicle.toughness:
        return f"{blow}: only paint."
    if damage >= 2 * vehicle.toughness:
        change(turn, target, gone="wrecked")
        return f"{blow}, and is wrecked."
    most, toughness = max(0, vehicle.max_pep - 1), vehicle.toughness - 1
    pep, dents = min(vehicle.pep, most), vehicle.dents + 1
    change(turn, target, pep=pep, max_pep=most, toughness=toughness, dents=dents)
    if vehicle.kind == "object":
        return f"{blow}: down to Toughness {toughness}."
    stalls = "" if pep else _standing(turn, target)
    return f"{blow}: down to Toughness {toughness} and Pep {pep} of {most}{stalls}."


def _wound(turn: Turn, key: str, damage: int, outcome: int) -> str:
    game = turn.state.of(Chase)
    rider = game.riders[key]
    sheet = game.sheets[rider.who]
    if rider.out:
        return ""
    if sheet.mooks:
        if outcome < MOOK_OUTCOME:
            return f"{rider.name} is unhurt: it takes Outcome {MOOK_OUTCOME} to drop a mook."
        put_out(turn, key, "down")
        return f"{rider.name} is out."
    if (wounds := damage - sheet.toughness) <= 0:
        return f"{rider.name} shrugs off {max(0, damage)} damage."
    total = rider.wounds + wounds
    change(turn, key, wounds=total)
    impaired = road.wounded(replace(rider, wounds=total))
    text = (
        f"{rider.name} takes {counted(wounds, 'wound')} ({damage} − Toughness {sheet.toughness}), "
        f"{total} in all{f', Impairment {impaired}' if impaired else ''}."
    )
    if total < DEATH_WOUNDS:
        return text
    swing = turn.chance.die("constitution") - turn.chance.die("constitution")
    terms = [(sheet.constitution, "Constitution"), (-impaired, "impaired"), (swing, "dice")]
    stands = dice.total(terms) >= total - DEATH_WOUNDS
    if not stands:
        put_out(turn, key, "down")
    verdict = "still going" if stands else f"{rider.name} is out"
    return f"{text} {dice.working(terms)} against {total - DEATH_WOUNDS}: {verdict}."


def leave_wheel(turn: Turn, key: str) -> None:
    game = turn.state.of(Chase)
    aboard = game.riders[key].aboard
    if aboard and game.vehicles[aboard].driver == key:
        if game.vehicles[aboard].bodily:
            change(turn, aboard, gone="adrift")
        else:
            change(turn, aboard, driver=None)


def put_out(turn: Turn, key: str, how: str) -> None:
    leave_wheel(turn, key)
    change(turn, key, out=how)
