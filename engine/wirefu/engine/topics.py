"""Doing work again only when what it reads has changed.

State is immutable and shares whatever did not change, so identity tells what did. A topic is the
name of a field of `State`, or of the game's own state. Any change to the `Table` counts as every
topic, and a character's name and side never change.

"own.hands" narrows a topic that is a dict by character (or by "character>anything") to the entries
of the characters that a seat holds.

The shared property test catches a list of topics that is too short.
"""

from collections.abc import Callable, Collection
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar

from wirefu.engine.state import State
from wirefu.protocol.base import SeatId

Topics = Collection[str] | None
"""What a function reads. None is everything, which is always right."""

OWN = "own."

_T = TypeVar("_T")


def owners(old: State, new: State, topics: Collection[str]) -> set[SeatId]:
    """The seats that hold the characters whose entries differ, in some dicts of a game's state."""
    seats: set[SeatId] = set()
    for topic in topics:
        before, after = getattr(old.own, topic), getattr(new.own, topic)
        for key in before | after:
            if key not in before or key not in after or before[key] is not after[key]:
                seats.update(new.table.holders[key.partition(">")[0]])
    return seats


def derived(reads: Collection[str]) -> Callable[[Callable[[State], _T]], Callable[[State], _T]]:
    """Keep a pure function's latest result for each table, until a topic that it reads changes.

    It may read the game's own state, `table`, `cast` and `characters`. A topic that is equal to
    what it was has not changed. Every caller gets the same object, so none may change it.
    """
    topics = [topic for topic in reads if topic not in ("cast", "characters")]
    inputs_of = attrgetter(*topics or ["__class__"])

    def decorate(function: Callable[[State], _T]) -> Callable[[State], _T]:
        @wraps(function)
        def remembering(state: State) -> _T:
            memo = state.table.memo
            own, cast, characters, inputs, result = memo.get(function, _NOTHING)
            same = cast is state.cast and characters is state.characters
            if not same or own is not state.own:
                now = inputs_of(state.own)
                if not same or now != inputs:
                    result = function(state)
                memo[function] = state.own, state.cast, state.characters, now, result
            return result  # type: ignore[no-any-return]

        return remembering

    return decorate


_NOTHING: tuple[Any, ...] = (None,) * 5
