"""Doing work again only when what it reads has changed.

State is immutable and shares whatever did not change, so identity tells what did. A topic is the
name of a field of `State`, `Play`, `Scene` or the game's own state; a scene that opens or closes
changes all of its fields, so "id" tells that. Any change to the `Table` counts as every topic.

"own.hands" narrows a topic that is a dict by character (or by "character>anything") to the entries
of the characters that a seat holds.

The shared property test catches a list of topics that is too short.
"""

from collections.abc import Callable, Collection
from functools import wraps
from itertools import compress
from operator import attrgetter, is_, is_not
from typing import Any, TypeVar

from msgspec.structs import astuple

from wirefu.engine.state import GameState, Play, Scene, State
from wirefu.protocol.base import CharacterId

Topics = Collection[str] | None
"""What a function reads. None is everything, which is always right."""

Changed = tuple[str, ...] | None
"""The topics that changed. None is all of them."""

OWN = "own."

_T = TypeVar("_T")


def changes(old: State, new: State, kind: type[GameState]) -> Changed:
    if old.table is not new.table:
        return None
    topics = _differing(old, new)
    before, after = old.play, new.play
    if before is not after:
        topics += _differing(before, after)
        if before.games is not after.games:
            topics += _differing(old.of(kind), new.of(kind))
        if before.scene is not after.scene:
            both = before.scene and after.scene
            topics += _differing(before.scene, after.scene) if both else Scene.__struct_fields__
    return topics


def _differing(old: Any, new: Any) -> tuple[str, ...]:
    return tuple(compress(old.__struct_fields__, map(is_not, astuple(old), astuple(new))))


def owners(old: GameState, new: GameState, topics: Collection[str]) -> set[CharacterId]:
    """The characters whose entries differ in some dicts of a game's state."""
    found = set()
    for topic in topics:
        before, after = getattr(old, topic), getattr(new, topic)
        for key in before | after:
            if before.get(key) is not after.get(key):
                found.add(key.partition(">")[0])
    return found


def stirs(changed: Changed, reads: Topics, *, owner: bool = False) -> bool:
    if changed is None:
        return True
    if reads is None:
        return changed != ("position",)
    return any(topic in reads or (owner and OWN + topic in reads) for topic in changed)


def derived(
    kind: type[GameState], reads: Collection[str]
) -> Callable[[Callable[[State], _T]], Callable[[State], _T]]:
    """Keep a pure function's latest result for each table, until a topic that it reads changes.

    Every caller gets the same object, so none may change it.
    """
    fields: Collection[str] = getattr(kind, "__struct_fields__", ())
    # `State` itself has `phase` and `cast`.
    paths = [f"play.{t}" if t in Play.__struct_fields__ else t for t in reads if t not in fields]
    # Two names at least, so that each getter gives a tuple.
    shared = attrgetter("__class__", "__class__", *paths)
    own = attrgetter("__class__", "__class__", *(topic for topic in reads if topic in fields))

    def decorate(function: Callable[[State], _T]) -> Callable[[State], _T]:
        @wraps(function)
        def remembering(state: State) -> _T:
            memo = state.table.memo
            play, inputs, result = memo.get(function, _NOTHING)
            if play is not state.play:
                now = shared(state) + own(state.of(kind))
                if not (inputs and all(map(is_, inputs, now))):
                    result = function(state)
                memo[function] = state.play, now, result
            return result  # type: ignore[no-any-return]

        return remembering

    return decorate


_NOTHING: tuple[Any, Any, Any] = (None, (), None)
