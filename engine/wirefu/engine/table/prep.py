"""Behind the screen: prepared scenes, loaded files and notes."""

import base64
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from wirefu.engine import events, scenefile
from wirefu.engine.game import Game, power
from wirefu.engine.state import Piece, Plan
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import counted
from wirefu.protocol import limits
from wirefu.protocol import table as c
from wirefu.protocol.prompt import Choice, Offer, Pick, Preview, Text, Upload
from wirefu.protocol.refusal import Refusal

RUNNING = "scene"

TITLE_AND_OPENING = (
    Text("title", "Title"),
    Text("opening", "Opening narration", "block", limits.TEXT_LENGTH, optional=True),
)


def prepared(at: Sight) -> dict[str, Plan]:
    return {key: plan for key, plan in at.state.table.plans.items() if plan.game == at.game.name}


def plans(at: Sight) -> dict[str, Plan]:
    """The scenes that the current game can start: the director's own, then the samples."""
    return prepared(at) | scenefile.samples(at.game).plans


def plan_choices(at: Sight) -> tuple[Choice, ...]:
    return (*_as_choices(prepared(at)), *_sample_choices(at.game))


@cache
def _sample_choices(game: Game[Any]) -> tuple[Choice, ...]:
    return tuple(_as_choices(scenefile.samples(game).plans))


def _as_choices(found: Mapping[str, Plan]) -> Iterator[Choice]:
    for key, plan in found.items():
        yield Choice(key, plan.title, "; ".join(piece.describe() for piece in plan.pieces))


def places(at: Sight, *, running: bool = True) -> Pick | None:
    """The field named `into` of a move that adds a piece. None if there is nowhere to put one."""
    choices = [
        Choice(key, plan.title, "prepared, in secret")
        for key, plan in prepared(at).items()
        if len(plan.pieces) < limits.PIECES_PER_SCENE
    ]
    if running and at.state.scene:
        choices.insert(0, Choice(RUNNING, "The running scene"))
    return Pick("into", "Scene", tuple(choices), choices[0].value) if choices else None


def place(turn: Turn, into: str, piece: Piece, *, replaces: bool = False) -> None:
    """Add a piece where `places` said. If it `replaces`, a plan keeps only one of its kind."""
    if flaw := piece.flaw():
        raise Refusal("rule", flaw)
    if into == RUNNING:
        turn.game.enter(turn, piece)
        return
    plan = turn.state.table.plans[into]
    kept = [each for each in plan.pieces if not (replaces and type(each) is type(piece))]
    turn.record(events.Planned(into, replace(plan, pieces=(*kept, piece))))
    turn.confide(f"Prepared for {plan.title}: {piece.describe()}.")


def _offer_prepare(at: Sight) -> Iterator[Offer]:
    if len(at.state.table.plans) < limits.PREPARED_SCENES:
        like = Pick("like", "Copy what is in", plan_choices(at), optional=True)
        yield Offer("Prepare a scene", (*TITLE_AND_OPENING, like), hint="Only directors see it.")


def _prepare(turn: Turn, command: c.Prepare) -> None:
    plan = plans(turn)[command.like] if command.like else Plan(turn.game.name, "")
    plan = replace(
        plan, title=command.title.strip(), opening=command.opening.strip() or plan.opening
    )
    turn.record(events.Planned(turn.new_id("p"), plan))
    turn.confide(f"Prepared: {plan.title}.")


def _items(at: Sight, *, empty: bool) -> Iterator[Choice]:
    """Each prepared scene as "id", and each thing in it as "id/index"."""
    for key, plan in prepared(at).items():
        if plan.pieces or empty:
            yield Choice(key, f"All of {plan.title}")
        for index, piece in enumerate(plan.pieces):
            yield Choice(f"{key}/{index}", piece.describe(), plan.title)


def _take(turn: Turn, item: str) -> tuple[Piece, ...]:
    key, _, index = item.partition("/")
    plan = turn.state.table.plans[key]
    if not index:
        turn.record(events.Planned(key, None))
        return plan.pieces
    pieces = list(plan.pieces)
    taken = pieces.pop(int(index))
    turn.record(events.Planned(key, replace(plan, pieces=tuple(pieces))))
    # Those after it have moved up, so a second tap would take another.
    turn.ask_seat(turn.seat)
    return (taken,)


def _offer_strike(at: Sight) -> Iterator[Offer]:
    stock = tuple(at.game.stock.values())
    loaded = [
        Choice(key, piece.describe(), "loaded from a file")
        for key, piece in at.state.table.shelf.items()
        if isinstance(piece, stock)
    ]
    if items := (*_items(at, empty=True), *loaded):
        yield Offer("Remove something prepared", (Pick("item", "What", items),))


def _strike(turn: Turn, command: c.Strike) -> None:
    if command.item in turn.state.table.shelf:
        turn.record(events.Shelved(command.item, None))
    else:
        _take(turn, command.item)
    turn.confide("Removed from what is prepared.")


def _offer_reveal(at: Sight) -> Iterator[Offer]:
    if at.state.scene and (items := tuple(_items(at, empty=False))):
        hint = "It leaves what is prepared, and enters the running scene."
        yield Offer("Reveal", (Pick("item", "What", items),), hint=hint)


def _reveal(turn: Turn, command: c.Reveal) -> None:
    turn.announce("reveals something", "play")
    for piece in _take(turn, command.item):
        turn.game.enter(turn, piece)


def _offer_load(at: Sight) -> Iterator[Offer]:
    fields = (Upload("file", "Scene file", ".toml", limits.FILE_BYTES),)
    rule = "The file must be a valid scene file."
    yield Offer("Load a scene file", fields, rule=rule, confirm=True)


def _read(at: Sight, command: c.Load) -> scenefile.SceneFile:
    try:
        data = base64.b64decode(command.file, validate=True)
    except ValueError:
        raise Refusal("invalid", "The file must be sent in base64.") from None
    found, table = scenefile.read(data, at.games), at.state.table
    titles = {(plan.game, plan.title) for plan in table.plans.values()}
    new = sum((plan.game, plan.title) not in titles for plan in found.plans)
    if len(table.plans) + new > limits.PREPARED_SCENES:
        raise Refusal("limit", f"A table holds at most {limits.PREPARED_SCENES} prepared scenes.")
    stock = {scenefile.identity(piece) for piece in (*table.shelf.values(), *found.stock)}
    if len(stock) > limits.SHELF_PIECES:
        raise Refusal("limit", f"A table holds at most {limits.SHELF_PIECES} ready-made things.")
    return found


def _preview_load(at: Sight, command: c.Load) -> Preview:
    """What a rehearsal finds is only a warning, since another file may supply what is missing."""
    found = _read(at, command)
    if mistakes := scenefile.rehearse(found, at.games, at.state.table.shelf.values()):
        warning = f"{counted(len(mistakes), 'thing')} in this file cannot be played yet."
        rows = (warning, *map(str, mistakes))
        return Preview(rows, "Load it anyway", figures={"mistakes": len(mistakes)})
    return Preview((*(p.describe() for p in found.stock), *(p.title for p in found.plans)))


def _load(turn: Turn, command: c.Load) -> None:
    found = _read(turn, command)
    # Loading a corrected file again replaces what it held.
    shelved = {scenefile.identity(old): key for key, old in turn.state.table.shelf.items()}
    for piece in found.stock:
        key = shelved.get(scenefile.identity(piece)) or turn.new_id("k")
        turn.record(events.Shelved(key, piece))
    for plan in found.plans:
        known = {(old.game, old.title): key for key, old in turn.state.table.plans.items()}
        turn.record(events.Planned(known.get((plan.game, plan.title)) or turn.new_id("p"), plan))
    what = f"{counted(len(found.plans), 'scene')} and {len(found.stock)} ready-made"
    turn.confide(f"Loaded for {turn.games[found.game].title}: {what}.")


def _offer_note(at: Sight) -> Iterator[Offer]:
    if len(at.state.table.notes) < limits.NOTES:
        yield Offer("Write a note", (Text("text", "Note", "block", limits.TEXT_LENGTH),))


def _note(turn: Turn, command: c.WriteNote) -> None:
    turn.record(events.Noted(turn.new_id("n"), command.text.strip()))


def _offer_drop_note(at: Sight) -> Iterator[Offer]:
    if notes := tuple(Choice(key, text[:60]) for key, text in at.state.table.notes.items()):
        yield Offer("Throw a note away", (Pick("note", "Note", notes),))


def _drop_note(turn: Turn, command: c.DropNote) -> None:
    turn.record(events.Noted(command.note, None))


MOVES = (
    power(c.Prepare, _offer_prepare, _prepare, "prepare", reads=()),
    power(c.Reveal, _offer_reveal, _reveal, "prepare", asks=True, reads=["scene"]),
    power(c.Strike, _offer_strike, _strike, "prepare", asks=True, reads=()),
    power(c.Load, _offer_load, _load, "prepare", preview=_preview_load, slow=True, reads=()),
    power(c.WriteNote, _offer_note, _note, "prepare", reads=()),
    power(c.DropNote, _offer_drop_note, _drop_note, "prepare", reads=()),
)
