"""Bringing a piece into the running chase, at once or when its time comes."""

from msgspec.structs import replace

from wirefu.engine.chase import aims, dice, events, garage, harm, heroes, road
from wirefu.engine.chase.pieces import Conditions, Foe, Hazard, Mooks, Obstacle, SetPiece, Terms
from wirefu.engine.chase.sheets import FLYING, PASSENGER, ROADSIDE, Model, Sheet
from wirefu.engine.chase.state import Chase, Rider, Vehicle
from wirefu.engine.state import State
from wirefu.engine.table import cast, seats
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import limits
from wirefu.protocol.base import CharacterId
from wirefu.protocol.refusal import Refusal

MOST_ON_THE_ROAD = 120


def written_out(at: Sight, piece: SetPiece) -> SetPiece:
    """With the garage's names looked up, so that nothing can be missing when its time comes."""
    if isinstance(piece, Foe):
        weapons = tuple(garage.weapon(at, each) for each in piece.weapons)
        return replace(piece, vehicle=garage.vehicle(at, piece.vehicle), weapons=weapons)
    if isinstance(piece, Mooks):
        weapon = piece.weapon and garage.weapon(at, piece.weapon)
        return replace(piece, vehicle=garage.vehicle(at, piece.vehicle), weapon=weapon)
    return piece


def enter(turn: Turn, piece: SetPiece | Terms) -> None:
    game = turn.state.of(Chase)
    if isinstance(piece, Terms):
        _set_terms(turn, piece)
        return
    piece = written_out(turn, piece)
    early = piece.sequence > game.sequence or (isinstance(piece, Hazard) and not game.sequence)
    if not (piece.hold or early):
        bring_on(turn, piece)
    elif len(game.held) >= limits.PIECES_PER_SCENE:
        raise Refusal("limit", f"A scene holds back at most {limits.PIECES_PER_SCENE} things.")
    else:
        turn.record(events.Held(turn.new_id("h"), piece))
        turn.confide(f"Held back: {piece.describe()}.")


def cue(turn: Turn, key: str) -> None:
    piece = turn.state.of(Chase).held[key]
    turn.record(events.Held(key, None))
    bring_on(turn, piece)


def cue_those_due(turn: Turn) -> None:
    """What finds no room stays held, for the director to cue by hand."""
    game = turn.state.of(Chase)
    for key, piece in game.held.items():
        if piece.sequence == game.sequence and _has_room(turn.state, piece):
            cue(turn, key)


def _has_room(state: State, piece: SetPiece) -> bool:
    if isinstance(piece, Hazard | Conditions):
        return True
    game, more = state.of(Chase), piece.count * piece.crew if isinstance(piece, Mooks) else 1
    crowd = max(len(game.riders), len(game.vehicles))
    return crowd + more <= MOST_ON_THE_ROAD and cast.room_for(state)


def bring_on(turn: Turn, piece: SetPiece) -> None:
    if not _has_room(turn.state, piece):
        raise Refusal("limit", f"A chase holds at most {MOST_ON_THE_ROAD} people or vehicles.")
    piece = replace(piece, sequence=0, hold=False)
    turn.tell(f"{piece.describe()}.", tone="enter")
    match piece:
        case Hazard():
            _spring(turn, piece)
        case Conditions(_, impairment, _, damage):
            turn.record(events.ConditionsSet(piece if impairment or damage else None))
        case Obstacle(name, toughness):
            thing = Vehicle(name, name, "object", "meddlers", 0, 0, toughness)
            turn.record(events.VehicleSet(turn.new_id("v"), thing))
        case Foe():
            _arrive(turn, piece, garage.sheet_of(turn, piece))
        case Mooks(skill=skill):
            sheet = Sheet(skill, skill, skill, skill, piece.speed, move=piece.move, mooks=True)
            weapons = (garage.weapon(turn, piece.weapon),) if piece.weapon else ()
            ride = garage.vehicle(turn, piece.vehicle)
            _arrive(
                turn, piece, replace(sheet, vehicle=ride, weapons=weapons, flies=ride == FLYING)
            )


def _arrive(turn: Turn, piece: Foe | Mooks, sheet: Sheet) -> None:
    comrades = {r.who for r in turn.state.of(Chase).riders.values() if r.side == piece.side}
    who = cast.create(turn, piece.name)
    turn.record(events.SheetWritten(who, sheet))
    # The director has enough to do without being asked about every mook's dodge.
    turn.record(events.Ordered(who, "never" if sheet.mooks else "ask"))
    name = turn.name(who)
    if isinstance(piece, Foe):
        _mount(turn, piece, who, {who: name}, "")
    else:
        together = isinstance(sheet.vehicle, Model)
        count, crew = (piece.count, piece.crew) if together else (piece.count * piece.crew, 1)
        for number in range(1, count + 1):
            places = [f"{number}{'abcdefghijkl'[seat] * (crew > 1)}" for seat in range(crew)]
            names = {f"{who}.{place}": f"{name} #{place}" for place in places}
            _mount(turn, piece, who, names, f"{name} #{number}")
    cast.join(turn, who)
    # Reinforcements fall in with a bot or a player who runs all of the opposition.
    runners = {turn.state.table.controllers.get(each) for each in comrades}
    if piece.side == "opposition" and len(runners) == 1 and (seat := runners.pop()):
        seats.hand(turn, who, seat)


def _mount(
    turn: Turn, piece: Foe | Mooks, who: CharacterId, crew: dict[str, str], vehicle_name: str
) -> None:
    game = turn.state.of(Chase)
    sheet, (driver, name) = game.sheets[who], next(iter(crew.items()))
    rider, ride = Rider(who, name, piece.side, None, fortune=sheet.fortune), sheet.vehicle
    if ride == PASSENGER and (lifts := heroes.lifts(game, piece.side)):
        rider = replace(rider, aboard=lifts[-1])
    elif ride != ROADSIDE:
        ride = heroes.BORROWED if ride == PASSENGER else ride
        aboard = garage.roll_out(turn, driver, rider, ride, piece.late, piece.horizon, vehicle_name)
        rider = replace(rider, aboard=aboard)
        if not turn.state.of(Chase).vehicles[aboard].pep:
            turn.tell(f"{name} is too slow to be in this race.")
    for key, name in crew.items():
        turn.record(events.RiderSet(key, replace(rider, name=name)))


def _spring(turn: Turn, hazard: Hazard) -> None:
    turn.close_posts()
    game = turn.state.of(Chase)
    for key, vehicle in road.running(game):
        if vehicle.driver is None:
            turn.tell(f"With nobody at the wheel, {harm.lose_pep(turn, key, hazard.pep)}", "result")
            continue
        driver, throw = game.riders[vehicle.driver], dice.throw(turn.chance)
        terms = [*aims.skill(game, driver, "lose_it"), *throw.terms()]
        through = dice.total(terms) >= hazard.difficulty
        verdict = "through." if through else f"fails. {harm.lose_pep(turn, key, hazard.pep)}"
        text = f"{driver.name}: {dice.working(terms)} against {hazard.difficulty}: {verdict}"
        text += " Boxcars: something unusual happens." * throw.boxcars
        turn.tell(text, "result", shows=throw.shows(), tone="hit" if through else "miss")


def _set_terms(turn: Turn, terms: Terms) -> None:
    """Going flat out and entering a crowd cannot be undone by later terms."""
    old = turn.state.of(Chase).terms
    ride = terms.vehicle and garage.vehicle(turn, terms.vehicle)
    if ride in (PASSENGER, ROADSIDE):
        raise Refusal("rule", f"The heroes' vehicle cannot be {ride!r}.")
    kept = replace(terms, vehicle=ride, flat_out=old.flat_out, crowd=old.crowd)
    turn.record(events.TermsSet(kept))
    turn.tell(f"{terms.describe()}.", tone="enter")
    if terms.flat_out and not old.flat_out:
        go_flat_out(turn, terms.flat_out)
    if terms.crowd and not old.crowd:
        enter_crowd(turn)


def go_flat_out(turn: Turn, amount: int) -> None:
    game = turn.state.of(Chase)
    turn.record(events.TermsSet(replace(game.terms, flat_out=amount)))
    turn.tell(f"Flat out: everyone's Pep and its maximum are {amount} lower.", tone="enter")
    for key, vehicle in road.running(game):
        slow_to(turn, key, vehicle.pep - amount, vehicle.max_pep - amount)


def enter_crowd(turn: Turn) -> None:
    game = turn.state.of(Chase)
    turn.record(events.TermsSet(replace(game.terms, crowd=True)))
    turn.tell("In a crowd: everyone's Pep and its maximum are halved.", tone="enter")
    for key, vehicle in road.running(game):
        slow_to(turn, key, garage.half(vehicle.pep), garage.half(vehicle.max_pep))


def slow_to(turn: Turn, key: str, pep: int, most: int) -> None:
    harm.change(turn, key, pep=max(0, pep), max_pep=max(0, most), gone="too slow" * (pep <= 0))
    if pep <= 0:
        turn.tell(f"{turn.state.of(Chase).vehicles[key].name} is too slow to be in this race.")
