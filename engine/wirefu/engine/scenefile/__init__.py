"""Scene files: heroes, stock and scenes for one game, in TOML.

No game is named here. Each says what its files hold through `Game.stock` and `Game.pieces`.
"""

from wirefu.engine.scenefile.contents import SceneFile, identity, read, samples
from wirefu.engine.scenefile.mistakes import Flawed, Mistake
from wirefu.engine.scenefile.rehearsal import rehearse

__all__ = ["Flawed", "Mistake", "SceneFile", "identity", "read", "rehearse", "samples"]
