"""Finding a game's mind: the module `wirefu.bots.<game>` exposes its class as `MIND`."""

import random
from importlib import import_module
from importlib.util import find_spec

from wirefu.bots.mind import Mind
from wirefu.protocol.view import Persona


def mind_for(game: str, persona: Persona, rng: random.Random) -> Mind:
    """Raises `LookupError` for a game that no bot plays, such as one from a newer server."""
    name = f"wirefu.bots.{game}"
    found = game.isidentifier() and find_spec(name)
    kind: type[Mind] | None = getattr(import_module(name), "MIND", None) if found else None
    if kind is None:
        raise LookupError(f"No bot of this release plays {game!r}.")
    return kind(persona, rng)
