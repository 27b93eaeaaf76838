"""Orders that come from no seat: founding a table, letting someone in, a passing deadline."""

import hmac

from msgspec.structs import replace

from wirefu.engine import events
from wirefu.engine.checks import check
from wirefu.engine.state import Seat, State
from wirefu.engine.table import pace, seats
from wirefu.engine.turn import Turn, hash_secret
from wirefu.engine.words import listed
from wirefu.protocol.base import Frozen, Role, SeatId
from wirefu.protocol.prompt import Text
from wirefu.protocol.refusal import Refusal


class Found(Frozen, frozen=True):
    name: str
    director: str
    game: str | None = None


class Admit(Frozen, frozen=True):
    invite: str
    name: str
    role: Role


class Recover(Frozen, frozen=True):
    """Give a seat a new link, on the host's word."""

    seat: SeatId


class Expire(Frozen, frozen=True):
    due: int


class Reprieve(Frozen, frozen=True):
    """A deadline passed while no server was running."""

    due: int


class Silence(Frozen, frozen=True):
    """A webhook must not be called again. `cause` completes "because …"."""

    webhook: str
    cause: str


Order = Found | Admit | Recover | Expire | Reprieve | Silence


def obey(turn: Turn, order: Order) -> None:
    match order:
        case Found(name, director, game):
            check(Text("name", "The table's name"), name)
            if game is not None and game not in turn.games:
                raise Refusal("invalid", f"The game must be {listed(turn.games, 'or')}.")
            turn.record(events.Founded(name.strip(), game or turn.game.name, turn.chance.token()))
            seat = seats.add_seat(turn, director, "director", turn.new_secret())
            turn.tell(f"{seat.name} directs {name.strip()}.", "table")
        case Admit(invite, name, role):
            check_invite(turn.state, invite)
            if turn.state.table.locked:
                raise Refusal("forbidden", "The director has locked this table.")
            seat = seats.add_seat(turn, name, role, turn.new_secret())
            manner = {"spectator": "comes to watch", "bot": "joins, as a bot"}.get(role, "joins")
            turn.tell(f"{seat.name} {manner}.", "table")
        case Recover(lost):
            if lost not in turn.state.table.seats:
                raise Refusal("invalid", "This table has no such seat.")
            seat = turn.state.table.seats[lost]
            turn.record(events.Seated(replace(seat, secret_hash=turn.new_secret())))
            turn.tell(f"The host gives {seat.name} a new link.", "table")
        case Expire(due):
            pace.expire(turn, due)
        case Reprieve(due):
            pace.reprieve(turn, due)
        case Silence(webhook, cause):
            pace.silence(turn, webhook, cause)


def check_invite(state: State, invite: str) -> None:
    if not hmac.compare_digest(hash_secret(invite), hash_secret(state.table.invite)):
        raise Refusal(
            "unauthorized", "This invite no longer works. Ask the director for a new one."
        )


def seat_with(state: State, secret: str) -> Seat:
    hashed = hash_secret(secret)
    for seat in state.table.seats.values():
        if hmac.compare_digest(seat.secret_hash, hashed):
            return seat
    raise Refusal("unauthorized", "This link opens no seat here. Ask the director for a new one.")
