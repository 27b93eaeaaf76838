"""The director's set pieces, each a tap away during a chase."""

from collections.abc import Iterator
from functools import lru_cache

from wirefu.engine.chase import entrances, garage, harm, road, shots
from wirefu.engine.chase.pieces import Conditions, Hazard, Mooks, Obstacle, SetPiece
from wirefu.engine.chase.sheets import MOST_PEP
from wirefu.engine.chase.state import Chase
from wirefu.engine.game import power
from wirefu.engine.table import cast
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import chase as c
from wirefu.protocol.prompt import Choice, Number, Offer, Pick

_SPRUNG: tuple[type[SetPiece], ...] = (Hazard, Conditions, Obstacle, Mooks)
_LOWERING = ("scene", "phase", "terms", "vehicles")
_COVERS = (
    Choice("3", "Exposed, with cover (+3)"),
    Choice("5", "Exposed, with nearly whole cover (+5)"),
    Choice("0", "In the open"),
    Choice("hidden", "Not exposed"),
)


def ready_made(at: Sight) -> dict[str, SetPiece]:
    return cast.shelf(at, *_SPRUNG)


@lru_cache(maxsize=256)
def figures_of(piece: SetPiece) -> str:
    """Cached, since every table lists the same samples whenever a scene opens or closes."""
    return piece.describe().removeprefix(f"{piece.name}: ")


def _one_tap(pieces: dict[str, SetPiece]) -> Iterator[Offer]:
    for key, piece in pieces.items():
        figures = figures_of(piece)
        yield Offer(piece.name, (), {"piece": key}, f"{figures[:1].upper()}{figures[1:]}.")


def _mark(turn: Turn, what: str) -> None:
    turn.mark(f"{shots.moment(turn.state)}, before {what}")
    # A new question for this director alone: their second tap is late, and nobody else's move is.
    turn.ask_seat(turn.seat)


def _offer_cue(at: Sight) -> Iterator[Offer]:
    return _one_tap(at.state.of(Chase).held)


def _cue(turn: Turn, command: c.Cue) -> None:
    _mark(turn, turn.state.of(Chase).held[command.piece].name)
    entrances.cue(turn, command.piece)


def _offer_spring(at: Sight) -> Iterator[Offer]:
    return _one_tap(ready_made(at) if at.state.scene else {})


def _spring(turn: Turn, command: c.Spring) -> None:
    piece = ready_made(turn)[command.piece]
    _mark(turn, piece.name)
    entrances.bring_on(turn, piece)


def _offer_lower(at: Sight) -> Iterator[Offer]:
    if not at.state.scene:
        return
    game = at.state.of(Chase)
    if not game.terms.flat_out:
        amount = Number("amount", "Pep off everyone", 1, MOST_PEP, 5)
        hint = "Everyone's Pep and its maximum fall by the same amount."
        yield Offer("Flat out", (amount,), {"how": "flat_out"}, hint)
    if not game.terms.crowd:
        yield Offer("Into a crowd", (), {"how": "crowd"}, "Everyone's Pep and its maximum halve.")
    if at.state.phase == "line_up":
        sides = (Choice("heroes", "The heroes"), Choice("opposition", "The opposition"))
        whom = (*sides, *(Choice(key, vehicle.name) for key, vehicle in road.running(game)))
        pursuers = "heroes" if game.terms.heroes == "pursuer" else "opposition"
        pick = Pick("whom", "Who", whom, pursuers)
        late = Number("amount", "Pep off", 1, MOST_PEP, 2)
        yield Offer("A late start", (pick, late), {"how": "late"}, "They start with less Pep.")
        yield Offer("Over the horizon", (pick,), {"how": "horizon"}, "They start with half Pep.")


def _lower(turn: Turn, command: c.LowerPep) -> None:
    _mark(turn, "Pep was lowered")
    if command.how == "flat_out":
        entrances.go_flat_out(turn, command.amount)
    elif command.how == "crowd":
        entrances.enter_crowd(turn)
    else:
        late = command.how == "late"
        for key, vehicle in road.running(turn.state.of(Chase)):
            if command.whom in (key, vehicle.side):
                pep = vehicle.pep - command.amount if late else garage.half(vehicle.pep)
                how = "starts late" if late else "comes over the horizon"
                turn.tell(f"{vehicle.name} {how}, at Pep {max(0, pep)}.", tone="enter")
                entrances.slow_to(turn, key, pep, vehicle.max_pep)


def _offer_expose(at: Sight) -> Iterator[Offer]:
    game = at.state.of(Chase)
    if people := tuple(Choice(key, rider.name) for key, rider in road.present(game).items()):
        fields = (Pick("person", "Who", people), Pick("cover", "They are", _COVERS, "3"))
        yield Offer("Expose someone", fields, hint="It lasts until the end of the sequence.")


def _expose(turn: Turn, command: c.Expose) -> None:
    cover = None if command.cover == "hidden" else int(command.cover)
    harm.change(turn, command.person, cover=cover)
    ruling = next(each.label for each in _COVERS if each.value == command.cover).lower()
    turn.announce(
        f"rules that {turn.state.of(Chase).riders[command.person].name} is {ruling}", "play"
    )


MOVES = (
    power(c.Cue, _offer_cue, _cue, "scene", reads=["held"]),
    power(c.Spring, _offer_spring, _spring, "adjust", asks=True, reads=["scene"]),
    power(c.LowerPep, _offer_lower, _lower, "adjust", asks=True, reads=_LOWERING),
    power(c.Expose, _offer_expose, _expose, "adjust", reads=road.ROAD),
)
