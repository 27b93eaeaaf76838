"""Scene files: heroes, stock and scenes for one game, in TOML."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec

from wirefu.engine.game import Game
from wirefu.engine.state import Piece, Plan
from wirefu.protocol.refusal import Refusal


class SceneFile(NamedTuple):
    game: str
    stock: tuple[Piece, ...]
    plans: tuple[Plan, ...]


def read(data: bytes, games: Mapping[str, Game[Any]]) -> SceneFile:
    """Raises a `Refusal` that names the mistake."""
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
        game = games[document.pop("game")]
        plans = tuple(_plan(game, scene) for scene in document.pop("scene", []))
        return SceneFile(game.name, _pieces(game.stock, document), plans)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Refusal("invalid", f"That is no scene file: {error}.") from None


def _plan(game: Game[Any], scene: dict[str, Any]) -> Plan:
    own: dict[str, Any] = {
        key: scene.pop(key) for key in ("title", "opening", "props") if key in scene
    }
    plan = msgspec.convert({"game": game.name, **own}, Plan)
    return msgspec.structs.replace(plan, pieces=_pieces(game.pieces, scene))


def _pieces(kinds: Mapping[str, type[Piece]], tables: dict[str, Any]) -> tuple[Piece, ...]:
    pieces = tuple(
        msgspec.convert(table, kinds[key])
        for key, found in tables.items()
        for table in (found if isinstance(found, list) else [found])
    )
    for piece in pieces:
        if flaw := piece.flaw():
            raise ValueError(flaw)
    return pieces


class Samples(NamedTuple):
    stock: dict[str, Piece]
    plans: dict[str, Plan]


@cache
def samples(game: Game[Any]) -> Samples:
    """What ships in a game's `samples` folder, by id."""
    folder = files(f"wirefu.engine.{game.name}") / "samples"
    paths = sorted((p for p in folder.iterdir() if p.name.endswith(".toml")), key=lambda p: p.name)
    found = [read(path.read_bytes(), {game.name: game}) for path in paths]
    stock = [piece for file in found for piece in file.stock]
    plans = [plan for file in found for plan in file.plans]
    return Samples(
        {f"sample{n}": piece for n, piece in enumerate(stock, 1)},
        {f"sample{n}": plan for n, plan in enumerate(plans, 1)},
    )
