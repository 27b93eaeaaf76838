"""The registry. A table starts with the first game."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from wirefu.engine.game import Game

GAMES: dict[str, Game[Any]] = {
    name: import_module(f"wirefu.engine.{name}.game").GAME
    for name in ("wushu", "shi", "monkey", "chase")
    if find_spec(f"wirefu.engine.{name}")
}
