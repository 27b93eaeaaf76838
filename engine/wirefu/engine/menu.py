"""Each game's moves and view parts together with the table's own, and the offers that they make."""

from collections.abc import Collection
from functools import cache
from typing import Any

from msgspec.structs import replace

from wirefu.engine.game import ForEach, Game, Move, Window
from wirefu.engine.table import cast, corrections, pace, posts, prep, scenes, seats, talk, view
from wirefu.engine.turn import Sight
from wirefu.protocol.base import DIRECTOR, Command, Part, SeatId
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


def offers_to(seats: Collection[SeatId], move: Move[Any], at: Sight) -> dict[SeatId, list[Offer]]:
    """A move's offers to those of some seats that have any, in a phase that allows it."""
    state, source = at.state, move.offers
    table, holders = state.table, state.table.holders
    found: dict[SeatId, list[Offer]] = {}
    if isinstance(source, ForEach):
        for who in source.characters(state):
            for seat in holders[who]:
                if seat in seats:
                    for offer in source.offers(state, who):
                        found.setdefault(seat, []).append(offer)
    else:
        for seat in seats:
            at.seat = table.seats[seat]
            if at.seat.role in move.roles and (offers := [*source(at)]):
                found[seat] = offers
    for seat in found:
        for offer in found[seat]:
            offer.command, offer.group = move.name, move.group
            offer.preview = move.preview is not None
        if table.paused and move.asks and seat not in holders[DIRECTOR]:
            found[seat] = [replace(each, unavailable=PAUSED, due=False) for each in found[seat]]
    return found


def parts_to(
    seats: Collection[SeatId], window: Window, at: Sight, *, summaries: bool
) -> dict[SeatId, Part]:
    """A private view part, for those of some seats that have one."""
    assert window.to
    table, found = at.state.table, {}
    for who in window.to(at.state):
        for seat in table.holders[who]:
            if seat in seats and seat not in found:
                at.seat = table.seats[seat]
                if (part := window.summed_up(at) if summaries else window.show(at)) is not None:
                    found[seat] = part
    return found
