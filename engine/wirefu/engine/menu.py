"""Each game's moves and view parts together with the table's own, and the offers that they make."""

from functools import cache
from typing import Any

from wirefu.engine.game import Game, Move, Window
from wirefu.engine.table import cast, corrections, pace, posts, prep, scenes, seats, talk, view
from wirefu.engine.turn import Sight
from wirefu.protocol.base import Command
from wirefu.protocol.prompt import Offer

PAUSED = "The director has paused the game."


def in_order(*games: Game[Any]) -> list[Move[Any]]:
    """Some games' moves among the table's own, in the order in which clients show them."""
    return [
        *scenes.moves(games[0]),
        *cast.HERO_MOVES,
        *(move for game in games for move in game.moves),
        *posts.MOVES,
        *talk.MOVES,
        *corrections.moves(games[0]),
        *cast.MOVES,
        *prep.MOVES,
        *pace.MOVES,
        *seats.MOVES,
    ]


@cache
def moves_of(game: Game[Any]) -> dict[type[Command], Move[Any]]:
    return {move.command: move for move in in_order(game)}


@cache
def windows_of(game: Game[Any]) -> tuple[Window, ...]:
    return (*view.windows(game), *game.windows)


def offers_of(move: Move[Any], at: Sight) -> list[Offer]:
    if at.seat.role not in move.roles:
        return []
    if move.phases is not None and at.state.phase not in move.phases:
        return []
    offers = list(move.offers(at))
    for offer in offers:
        offer.command, offer.group = move.name, move.group
        if move.preview is not None:
            offer.preview = True
        if move.asks and at.state.table.paused and not at.directs:
            offer.unavailable, offer.due = PAUSED, False
    return offers
