"""The director's forms: terms, opposition and set pieces of their own, and the garage."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import asdict, replace

from wirefu.engine.chase import entrances, garage, pieces, setpieces, sheets
from wirefu.engine.chase.pieces import Conditions, Foe, Hazard, Mooks, Obstacle, SetPiece, Terms
from wirefu.engine.chase.sheets import HIGHEST, MOST_DAMAGE, MOST_PEP, MOST_TOUGHNESS, Model, Weapon
from wirefu.engine.chase.state import Chase
from wirefu.engine.events import Shelved
from wirefu.engine.game import Move, power
from wirefu.engine.table import cast, prep
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import chase as c
from wirefu.protocol import limits
from wirefu.protocol.base import Command
from wirefu.protocol.prompt import Choice, Field, Number, Offer, Pick, Text, Toggle

_NAME = Text("name", "Name")
_HORIZON = Toggle("horizon", "Coming over the horizon, at half Pep")
_SIDES = (
    Choice("opposition", "Against the heroes"),
    Choice("heroes", "With the heroes"),
    Choice("meddlers", "Against everyone, as police are"),
)
_ROLES = (Choice("pursuer", "Give chase"), Choice("quarry", "Are on the run"))


def _form(at: Sight, label: str, *fields: Field, hint: str = "", rule: str = "") -> Iterator[Offer]:
    if into := prep.places(at):
        yield Offer(label, (into, *fields), hint=hint, rule=rule)


def _values(command: Command, *without: str) -> dict[str, Any]:
    """A form's fields are named as its piece's."""
    values = {key: value for key, value in asdict(command).items() if key not in ("into", *without)}
    return {k: v.strip() if isinstance(v, str) else v for k, v in values.items()}


def _place(turn: Turn, into: str, piece: SetPiece) -> None:
    prep.place(turn, into, entrances.written_out(turn, piece))


def _offer_terms(at: Sight) -> Iterator[Offer]:
    terms, most = at.state.of(Chase).terms, pieces.MOST_SEQUENCES
    shot = Text("shot", "How long a shot is, in the story", longest=limits.LINE_LENGTH)
    return _form(
        at,
        "Set the terms",
        Pick("heroes", "The heroes", _ROLES, terms.heroes),
        Number(
            "sequences", "Sequences until the quarry arrives (0: never)", 0, most, terms.sequences
        ),
        replace(shot, optional=True, default=terms.shot),
    )


def _set_terms(turn: Turn, command: c.SetTerms) -> None:
    old = turn.state.of(Chase).terms
    if command.into != prep.RUNNING:
        planned = turn.state.table.plans[command.into].pieces
        old = next((piece for piece in planned if isinstance(piece, Terms)), Terms())
    prep.place(turn, command.into, replace(old, **_values(command)), replaces=True)


def _ready_made(at: Sight) -> dict[str, SetPiece]:
    return {**cast.shelf(at, Foe), **setpieces.ready_made(at)}


def _offer_ready_made(at: Sight) -> Iterator[Offer]:
    choices = tuple(
        Choice(key, piece.name, setpieces.figures_of(piece))
        for key, piece in _ready_made(at).items()
    )
    return _form(at, "Add a ready-made driver or set piece", Pick("piece", "What", choices))


def _add_ready_made(turn: Turn, command: c.AddReadyMade) -> None:
    _place(turn, command.into, _ready_made(turn)[command.piece])


def _outfit(at: Sight) -> tuple[Field, ...]:
    side = Pick("side", "Side", _SIDES, "opposition")
    vehicle = garage.vehicle_pick(at, "vehicle", (), *sheets.NO_VEHICLE)
    return _NAME, side, vehicle, garage.weapon_pick(at)


def _offer_foe(at: Sight) -> Iterator[Offer]:
    figures = (("drive", "Drive", 13), ("guns", "Guns", 12), ("speed", "Speed", 6))
    numbers = (Number(name, label, 0, HIGHEST, usual) for name, label, usual in figures)
    hint = "At the roadside, they are a sniper."
    return _form(at, "Add a named character", *_outfit(at), *numbers, _HORIZON, hint=hint)


def _add_foe(turn: Turn, command: c.AddFoe) -> None:
    weapons = (command.weapon,) if command.weapon else ()
    _place(turn, command.into, Foe(**_values(command, "weapon"), weapons=weapons))


def _offer_mooks(at: Sight) -> Iterator[Offer]:
    numbers = (
        Number("count", "Vehicles", 1, pieces.MOST_MOOKS, 3),
        Number("crew", "Mooks in each", 1, pieces.MOST_CREW, 1),
        Number("skill", "Skill", 0, HIGHEST, 8),
    )
    rule = f"A group holds at most {pieces.MOST_MOOKS} mooks."
    return _form(at, "Add mooks", *_outfit(at), *numbers, _HORIZON, rule=rule)


def _offer_event(at: Sight) -> Iterator[Offer]:
    difficulty = Number("difficulty", "Difficulty", 0, HIGHEST, 10)
    pep = Number("pep", "Pep lost on a failure", 1, MOST_PEP, 1)
    hint = "Everyone rolls at once. Before the first sequence, it waits for your cue."
    return _form(at, "Add an event", _NAME, difficulty, pep, hint=hint)


def _offer_obstacle(at: Sight) -> Iterator[Offer]:
    toughness = Number("toughness", "Toughness", 1, MOST_TOUGHNESS, 20)
    return _form(at, "Add an object", _NAME, toughness, hint="It can be rammed or shot.")


def _offer_conditions(at: Sight) -> Iterator[Offer]:
    return _form(
        at,
        "Set the conditions",
        _NAME,
        Number("impairment", "Impairment", 0, pieces.MOST_IMPAIRMENT, 2),
        Number("relief", "Less for off-roaders and pedestrians by", 0, pieces.MOST_IMPAIRMENT, 0),
        Number("damage", "Damage for a failed stunt", 0, MOST_DAMAGE, 0),
    )


_PIECES: dict[type[Command], type[SetPiece]] = {
    c.AddMooks: Mooks,
    c.AddEvent: Hazard,
    c.AddObstacle: Obstacle,
    c.SetConditions: Conditions,
}


def _add(turn: Turn, command: c.AddMooks | c.AddEvent | c.AddObstacle | c.SetConditions) -> None:
    _place(turn, command.into, _PIECES[type(command)](**_values(command)))


def _offer_vehicle(at: Sight) -> Iterator[Offer]:
    if len(at.state.table.shelf) < limits.SHELF_PIECES:
        kinds = tuple(Choice(kind, kind.capitalize()) for kind in get_args(c.Shape))
        fields = (
            _NAME,
            Pick("kind", "Kind", kinds, "car"),
            Number("pep", "Pep (7 to 9 is ordinary)", 1, MOST_PEP, 8),
            Number("toughness", "Toughness (12 to 14 is ordinary)", 1, MOST_TOUGHNESS, 13),
            Toggle("off_road", "An off-roader"),
        )
        yield Offer("Add a vehicle to the garage", fields, hint="Players can choose it too.")


def _offer_weapon(at: Sight) -> Iterator[Offer]:
    if len(at.state.table.shelf) < limits.SHELF_PIECES:
        kinds = tuple(Choice(kind, text.capitalize()) for kind, text in sheets.WEAPON_KINDS.items())
        damage = Number("damage", "Damage", 0, MOST_DAMAGE, 10)
        yield Offer(
            "Add a weapon to the garage", (_NAME, Pick("kind", "Kind", kinds, "gun"), damage)
        )


def _shelve(turn: Turn, command: c.AddVehicle | c.AddWeapon) -> None:
    values = _values(command)
    piece = Model(**values) if isinstance(command, c.AddVehicle) else Weapon(**values)
    turn.record(Shelved(turn.new_id("k"), piece))
    turn.confide(f"In the garage: {piece.describe()}.")


MOVES: tuple[Move[Any], ...] = (
    power(c.AddReadyMade, _offer_ready_made, _add_ready_made, "prepare", reads=["scene"]),
    power(c.AddFoe, _offer_foe, _add_foe, "prepare", reads=["scene"]),
    power(c.AddMooks, _offer_mooks, _add, "prepare", reads=["scene"]),
    power(c.AddEvent, _offer_event, _add, "prepare", reads=["scene"]),
    power(c.AddObstacle, _offer_obstacle, _add, "prepare", reads=["scene"]),
    power(c.SetConditions, _offer_conditions, _add, "prepare", reads=["scene"]),
    power(c.SetTerms, _offer_terms, _set_terms, "prepare", reads=["scene", "terms"]),
    power(c.AddVehicle, _offer_vehicle, _shelve, "prepare", reads=()),
    power(c.AddWeapon, _offer_weapon, _shelve, "prepare", reads=()),
)
