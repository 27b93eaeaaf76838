"""The stored format: events, story lines and snapshots as JSON text."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from wirefu.engine.entry import Told
from wirefu.engine.events import Event, TableEvent
from wirefu.engine.games import GAMES
from wirefu.engine.state import GameState, Piece, State

FORMAT = 1
"""Raise this when a release stores something that the one before could not read."""

_games = GAMES.values()
_EVENTS: Any = reduce(or_, (game.events for game in _games), TableEvent)
_UNIONS: dict[type, Any] = {
    GameState: reduce(or_, (game.state for game in _games)),
    Piece: reduce(or_, (k for g in _games for k in (*g.stock.values(), *g.pieces.values()))),
}


def _game_owned(kind: type, data: Any) -> Any:
    """The core knows games' structs only by their marker classes; the registry knows the rest."""
    return msgspec.convert(data, _UNIONS[kind], str_keys=True, dec_hook=_game_owned)


_events = msgspec.json.Decoder(tuple[_EVENTS, ...], dec_hook=_game_owned)
_told = msgspec.json.Decoder(tuple[Told, ...])
_state = msgspec.json.Decoder(State, dec_hook=_game_owned)
_encode = msgspec.json.Encoder().encode


def write(value: tuple[Event, ...] | tuple[Told, ...] | State) -> str:
    return _encode(value).decode()


def read_events(text: str) -> tuple[Event, ...]:
    return _events.decode(text)


def read_told(text: str) -> tuple[Told, ...]:
    return _told.decode(text)


def read_state(text: str) -> State:
    return _state.decode(text)
