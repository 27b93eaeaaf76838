"""Which view parts and offers a change may have made stale. Each kind is worked out once."""

from functools import lru_cache
from itertools import compress
from typing import Any

from wirefu.engine.game import Game, Move, Window
from wirefu.engine.menu import moves_of, windows_of
from wirefu.engine.state import State
from wirefu.engine.topics import OWN, Topics
from wirefu.protocol.base import Frozen


class Stale(Frozen, frozen=True):
    """A private window or a move is paired with True if it is stale only for `own_topics`' owners.

    `closed` names the moves that the new phase rules out.
    """

    public: tuple[Window, ...]
    private: tuple[tuple[Window, bool], ...]
    moves: tuple[tuple[Move[Any], bool], ...]
    closed: tuple[str, ...]
    own_topics: tuple[str, ...]


@lru_cache(maxsize=4096)
def stale(game: Game[Any], differ: bytes | None, left: str | None, phase: str | None) -> Stale:
    """`differ` has a flag for each field of `State`, then of the game's state. None is all."""
    names = State.__struct_fields__ + game.state.__struct_fields__
    changed = set(compress(names, differ) if differ else names) - {"position"}
    narrowed = {OWN + topic for topic in changed}

    def wholly(reads: Topics) -> bool:
        return differ is None or bool(changed if reads is None else changed.intersection(reads))

    def partly(reads: Topics) -> bool:
        return not wholly(reads) and not narrowed.isdisjoint(reads or ())

    moves, closed = [], []
    for move in moves_of(game).values():
        was, now = (move.phases is None or each in move.phases for each in (left, phase))
        if not now:
            closed += [move.name] * was
        elif not was or wholly(move.reads):
            moves.append((move, False))
        elif partly(move.reads):
            moves.append((move, True))
    windows = [w for w in windows_of(game) if wholly(w.reads) or partly(w.reads)]
    private = [(window, partly(window.reads)) for window in windows if window.to]
    reads = [move.reads for move, narrow in moves if narrow]
    reads += [window.reads for window, narrow in private if narrow]
    read = {topic for topics in reads for topic in topics or ()}
    return Stale(
        tuple(window for window in windows if not window.to),
        tuple(private),
        tuple(moves),
        tuple(closed),
        tuple(topic.removeprefix(OWN) for topic in narrowed & read),
    )
