"""The registry. A table starts with the first game."""

from typing import Any

from wirefu.engine.chase.game import GAME as CHASE
from wirefu.engine.game import Game
from wirefu.engine.monkey.game import GAME as MONKEY
from wirefu.engine.shi.game import GAME as SHI
from wirefu.engine.wushu.game import GAME as WUSHU

_ALL: tuple[Game[Any], ...] = (WUSHU, SHI, MONKEY, CHASE)
GAMES = {game.name: game for game in _ALL}
