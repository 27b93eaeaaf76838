"""Making heroes, choosing their rides, and anyone's joining or leaving the scene."""

from collections.abc import Iterator

from msgspec.structs import replace

from wirefu.engine.chase import events, garage, harm, road, shots
from wirefu.engine.chase.sheets import FLYING, ON_FOOT, PASSENGER, Hero, Model
from wirefu.engine.chase.state import Chase, Rider
from wirefu.engine.game import Move
from wirefu.engine.table import cast
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import chase as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Choice, Offer, Pick, Text

BORROWED = Model("Borrowed car", 8, 12)
"""For a passenger with nobody to ride with."""

_KNACKS = {
    "driver": Hero("Driver", drive=15, guns=12, martial_arts=9, speed=7, fortune=2),
    "gunner": Hero("Gunner", drive=12, guns=15, martial_arts=10, speed=7, fortune=2),
    "fighter": Hero(
        "Fighter", drive=11, guns=9, martial_arts=15, speed=8, toughness=7, strength=8, move=9,
        fortune=2, prodigious_leap=True,
    ),
}  # fmt: skip
_BEST_AT = tuple(
    Choice(key, h.name, f"Drive {h.drive}, Guns {h.guns}, Martial Arts {h.martial_arts}")
    for key, h in _KNACKS.items()
)


def recruit(turn: Turn, hero: Hero) -> None:
    sheet = garage.sheet_of(turn, hero, hero=True)
    who = cast.make_hero(turn, hero.name)
    turn.record(events.SheetWritten(who, sheet))
    cast.introduce(turn, who, sheet.describe())


def _offer_make(at: Sight) -> Iterator[Offer]:
    if cast.wants_hero(at):
        fields = (
            Text("name", "Your hero's name"),
            Pick("knack", "What are they best at?", _BEST_AT, "driver"),
            garage.vehicle_pick(at, "vehicle", (), PASSENGER, ON_FOOT),
            garage.weapon_pick(at),
        )
        yield Offer("Make a hero: three questions", fields)


def _make(turn: Turn, command: c.MakeHero) -> None:
    weapons = (command.weapon,) if command.weapon else ()
    hero = _KNACKS[command.knack]
    recruit(turn, replace(hero, name=command.name, vehicle=command.vehicle, weapons=weapons))


def lifts(game: Chase, side: c.Side) -> list[str]:
    """The vehicles of a side that a passenger could ride in."""
    return [key for key, each in road.running(game) if each.side == side and not each.bodily]


def recast(turn: Turn, who: CharacterId) -> None:
    game, playing = turn.state.of(Chase), who in turn.state.cast
    riders = [key for key, rider in game.riders.items() if rider.who == who]
    if playing and not riders:
        _line_up(turn, who)
    for key in riders:
        if game.riders[key].resting == playing:
            (_come_back if playing else _sit_out)(turn, key)
    if playing:
        shots.join_sequence(turn, who)


def _line_up(turn: Turn, who: CharacterId) -> None:
    game = turn.state.of(Chase)
    sheet, terms = game.sheets[who], game.terms
    rider = Rider(who, turn.name(who), "heroes", None, fortune=sheet.fortune)
    if sheet.vehicle == PASSENGER and (rides := lifts(game, "heroes")):
        aboard = max(rides, key=lambda key: game.vehicles[key].toughness)
    else:
        own = BORROWED if sheet.vehicle == PASSENGER else sheet.vehicle
        ride = own if own == FLYING else terms.vehicle or own
        aboard = garage.roll_out(turn, who, rider, ride, terms.late, terms.horizon)
    turn.record(events.RiderSet(who, replace(rider, aboard=aboard)))


def _hand_wheel_on(turn: Turn, key: str) -> bool:
    """A friend aboard takes over for nothing. Returns whether the vehicle would be left empty."""
    game = turn.state.of(Chase)
    rider = game.riders[key]
    if rider.aboard is None or not road.drives(game, key):
        return False
    aboard = {
        other: each.side
        for other, each in game.riders.items()
        if each.aboard == rider.aboard and other != key and not (each.out or each.resting)
    }
    if aboard:
        friend = next((other for other, side in aboard.items() if side == rider.side), None)
        harm.change(turn, rider.aboard, driver=friend)
    return not aboard


def _sit_out(turn: Turn, key: str) -> None:
    game = turn.state.of(Chase)
    aboard = game.riders[key].aboard
    if _hand_wheel_on(turn, key) and aboard and game.vehicles[aboard].running:
        harm.change(turn, aboard, gone="parked")
    harm.change(turn, key, resting=True)


def _come_back(turn: Turn, key: str) -> None:
    harm.change(turn, key, resting=False)
    game = turn.state.of(Chase)
    rider = game.riders[key]
    if rider.aboard and not rider.out and game.vehicles[rider.aboard].gone == "parked":
        harm.change(turn, rider.aboard, gone="", driver=key, side=rider.side)


def _offer_ride(at: Sight) -> Iterator[Offer]:
    game = at.state.of(Chase)
    for who in at.held(at.state.cast):
        if who in game.riders:
            rider = game.riders[who]
            with_others = tuple(
                Choice(key, f"Ride in {game.vehicles[key].name}")
                for key in lifts(game, rider.side)
                if key != rider.aboard
            )
            ways = (ON_FOOT, FLYING) if game.sheets[who].flies else (ON_FOOT,)
            ride = garage.vehicle_pick(at, "ride", with_others, *ways)
            yield Offer(f"Change ride: {rider.name}", (ride,), {"who": who})


def _change_ride(turn: Turn, command: c.ChooseRide) -> None:
    game, who = turn.state.of(Chase), command.who
    rider, aboard = game.riders[who], command.ride
    old, emptied = road.ride(game, rider), _hand_wheel_on(turn, who)
    if aboard not in game.vehicles:
        # A late start is not escaped by changing cars.
        behind = old.max_pep - old.pep if old else 0
        aboard = garage.roll_out(turn, who, rider, garage.vehicle(turn, aboard), behind, False)
    harm.change(turn, who, aboard=aboard)
    if emptied and rider.aboard:
        if any(other.aboard == rider.aboard for other in turn.state.of(Chase).riders.values()):
            harm.change(turn, rider.aboard, driver=None, gone="parked")
        else:
            turn.record(events.VehicleSet(rider.aboard, None))
    new = turn.state.of(Chase).vehicles[aboard]
    how = (
        f"rides in {new.name}" if new.driver != who else f"starts with: {new.model}, Pep {new.pep}"
    )
    turn.tell(f"{rider.name} {how}.")


MOVES = (
    Move(c.MakeHero, _offer_make, _make, "hero", asks=False, reads=["characters"]),
    Move(
        c.ChooseRide, _offer_ride, _change_ride, "hero",
        phases=["line_up"], reads=[*road.ROAD, "cast", "sheets"],
    ),
)  # fmt: skip
