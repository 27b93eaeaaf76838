"""Copying events into the state. Nothing here judges, so a corrected rule rewrites no old game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from msgspec.structs import asdict, replace

from wirefu.engine import events as e
from wirefu.engine.state import Mark, Post, Scene, State, Table

if TYPE_CHECKING:
    from wirefu.engine.game import Game

MARKS = 24
"""How many of a scene's latest marks are kept, beside the two from its opening."""

_SHARED = frozenset(get_args(e.TableEvent))
_K = TypeVar("_K")
_V = TypeVar("_V")


def put(entries: Mapping[_K, _V], key: _K, value: _V | None) -> dict[_K, _V]:
    """A copy with one entry set, or removed if `value` is None."""
    copy = dict(entries)
    if value is None:
        copy.pop(key, None)
    else:
        copy[key] = value
    return copy


def evolve(state: State, event: e.Event, games: Mapping[str, Game[Any]]) -> State:
    """`state.position` is already that of the command which the event belongs to."""
    if type(event) in _SHARED:
        return _shared(state, event)  # type: ignore[arg-type]
    game, play = games[state.table.game], state.play
    own = game.evolve(play.games.get(game.name) or game.state(), event)
    return replace(state, play=replace(play, games={**play.games, game.name: own}))


def _shared(state: State, event: e.TableEvent) -> State:
    table, play = state.table, state.play
    match event:
        case e.Posted(line, seat):
            return replace(state, play=replace(play, posts=(*play.posts, Post(line, seat))))
        case e.Entered(phase, same_question):
            return _scene(state if same_question else _ask(state), phase=phase)
        case e.Asked():
            return _ask(state)
        case e.Unposted(line):
            return _play(state, posts=tuple(post for post in play.posts if post.line != line))
        case e.PostsClosed(line):
            return _play(_scene(state, open_from=line), posts=())
        case e.Marked(line, label):
            kept = (*state.marks[:2], *state.marks[2:][1 - MARKS :])
            return replace(state, marks=(*kept, Mark(line, label, play)))
        case e.Rewound(line, restored):
            marks = tuple(mark for mark in state.marks if mark.line <= line)
            return replace(_ask(state), play=restored, marks=marks)
        case e.Timed(deadlines):
            return replace(state, deadlines=deadlines)
        case e.Lapsed(count):
            return replace(state, lapses=count)
        case e.SceneOpened(title, phase, line, props):
            # Controllers outlive their characters only while a rewind could bring those back.
            controllers = {k: v for k, v in table.controllers.items() if k in play.characters}
            if controllers != table.controllers:
                state = _table(state, controllers=controllers)
            state = replace(state, question=state.position, marks=())
            return _play(state, scene=Scene(state.position, title, phase, line, props), posts=())
        case e.SceneClosed():
            heroes = {who: each for who, each in play.characters.items() if each.hero}
            return _play(_ask(state), scene=None, characters=heroes, posts=())
        case e.Cast(who, playing):
            others = tuple(each for each in state.cast if each != who)
            return _scene(state, cast=(*others, who) if playing else others)
        case e.Created(character):
            return _play(state, characters=put(play.characters, character.id, character))
        case e.Retired(who):
            return _play(state, characters=put(play.characters, who, None))
        case e.Founded(name, game, invite):
            return replace(state, table=Table(name, game, invite))
        case e.Seated(changed):
            return _table(state, seats=put(table.seats, changed.id, changed))
        case e.Unseated(seat):
            return _table(state, seats=put(table.seats, seat, None))
        case e.Handed(who, to):
            return _table(state, controllers=put(table.controllers, who, to))
        case e.Configured():
            return _table(state, **{k: v for k, v in asdict(event).items() if v is not None})
        case e.GameChosen(game):
            return _table(replace(_ask(state), marks=()), game=game)
        case e.Planned(key, plan):
            return _table(state, plans=put(table.plans, key, plan))
        case e.Shelved(key, piece):
            return _table(state, shelf=put(table.shelf, key, piece))
        case e.Noted(key, text):
            return _table(state, notes=put(table.notes, key, text))


def _ask(state: State) -> State:
    return replace(state, question=state.position)


def _table(state: State, **changes: object) -> State:
    return replace(state, table=replace(state.table, **changes))


def _play(state: State, **changes: object) -> State:
    return replace(state, play=replace(state.play, **changes))


def _scene(state: State, **changes: object) -> State:
    assert state.play.scene is not None
    return _play(state, scene=replace(state.play.scene, **changes))
