"""Who sits at the table, and the director's say over that."""

from collections.abc import Iterable, Iterator
from typing import cast

from msgspec.structs import replace

from wirefu.engine import events
from wirefu.engine.checks import check
from wirefu.engine.game import power
from wirefu.engine.names import alike
from wirefu.engine.state import Seat, State
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import limits
from wirefu.protocol import table as c
from wirefu.protocol.base import CharacterId, Role, SeatId
from wirefu.protocol.prompt import Choice, Offer, Pick, Text
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.view import Persona

_ROLES = {"director": "co-director", "player": "player", "spectator": "spectator"}


def name_taken(state: State, name: str) -> bool:
    return any(alike(seat.name, name) for seat in state.table.seats.values())


def add_seat(
    turn: Turn, name: str, role: Role, secret_hash: str, persona: Persona | None = None
) -> Seat:
    check(Text("name", "Your name"), name)
    name = " ".join(name.split())
    if len(turn.state.table.seats) >= limits.SEATS:
        raise Refusal("limit", f"This table is full: it has {limits.SEATS} seats.")
    if name_taken(turn.state, name):
        raise Refusal(
            "invalid",
            f"Someone here is already called {name}, or looks it. Choose another name; "
            "or if that is you, ask the director for your personal link.",
        )
    seat = Seat(SeatId(turn.new_id("s")), name, role, secret_hash, persona=persona)
    turn.record(events.Seated(seat))
    return seat


def hand(turn: Turn, who: CharacterId, to: SeatId | None) -> None:
    """Change a character's controller. Whoever loses it is asked anew, so their move comes late."""
    before = turn.state.holders(who)
    turn.record(events.Handed(who, to))
    for loser in before:
        if loser not in turn.state.holders(who):
            turn.ask_seat(turn.state.table.seats[loser])


def dismiss(turn: Turn, seat: SeatId) -> None:
    _release(turn, seat)
    turn.record(events.Unseated(seat))


def _release(turn: Turn, seat: SeatId) -> None:
    table = turn.state.table
    for who, controller in table.controllers.items():
        if controller == seat:
            turn.record(events.Handed(who, None))
    for other in table.seats.values():
        if other.acting_for == seat:
            turn.record(events.Seated(replace(other, acting_for=None)))


def seat_pick(name: str, label: str, seats: Iterable[Seat]) -> Pick:
    return Pick(name, label, tuple(Choice(seat.id, seat.name, seat.role) for seat in seats))


def others(at: Sight) -> list[Seat]:
    return [seat for seat in at.state.table.seats.values() if seat.id != at.seat.id]


def _offer_act_for(at: Sight) -> Iterator[Offer]:
    if playing := [seat for seat in others(at) if seat.role != "spectator"]:
        hint = "You see their hand and make their moves. Everyone is told."
        yield Offer("Act for a seat", (seat_pick("seat", "Seat", playing),), hint=hint)


def _act_for(turn: Turn, command: c.ActFor) -> None:
    turn.record(events.Seated(replace(turn.seat, acting_for=command.seat)))
    turn.announce(f"acts for {turn.state.table.seats[command.seat].name}, and sees what they see")


def _offer_stop_acting(at: Sight) -> Iterator[Offer]:
    if at.seat.acting_for:
        yield Offer(f"Stop acting for {at.state.table.seats[at.seat.acting_for].name}")


def _stop_acting(turn: Turn, command: c.StopActing) -> None:
    assert turn.seat.acting_for
    turn.announce(f"stops acting for {turn.state.table.seats[turn.seat.acting_for].name}")
    turn.record(events.Seated(replace(turn.seat, acting_for=None)))


def _offer_set_role(at: Sight) -> Iterator[Offer]:
    # Nobody changes or removes their own seat, so a table always has a director.
    if people := [seat for seat in others(at) if seat.role != "bot"]:
        roles = tuple(Choice(role, title.capitalize()) for role, title in _ROLES.items())
        fields = (seat_pick("seat", "Seat", people), Pick("role", "Role", roles, "director"))
        yield Offer("Change a seat's role", fields, hint="A co-director has all of your powers.")


def _set_role(turn: Turn, command: c.SetRole) -> None:
    if command.role == "spectator":
        _release(turn, command.seat)
    seat = turn.state.table.seats[command.seat]
    turn.record(events.Seated(replace(seat, role=cast(Role, command.role), acting_for=None)))
    turn.announce(f"makes {seat.name} a {_ROLES[command.role]}")


def _offer_remove(at: Sight) -> Iterator[Offer]:
    if seats := others(at):
        hint = "Their link stops working, and their characters pass to you."
        yield Offer("Remove a seat", (seat_pick("seat", "Seat", seats),), hint=hint, confirm=True)


def _remove(turn: Turn, command: c.RemoveSeat) -> None:
    turn.announce(f"removes {turn.state.table.seats[command.seat].name} from the table")
    dismiss(turn, command.seat)


def _offer_reissue(at: Sight) -> Iterator[Offer]:
    if seats := [seat for seat in others(at) if seat.persona is None]:
        hint = "Their old link stops working. You get the new one, to pass on."
        fields = (seat_pick("seat", "Seat", seats),)
        yield Offer("Reissue a seat's link", fields, hint=hint, confirm=True)


def _reissue(turn: Turn, command: c.ReissueLink) -> None:
    seat = turn.state.table.seats[command.seat]
    turn.record(events.Seated(replace(seat, secret_hash=turn.new_secret())))
    turn.announce(f"gives {seat.name} a new link")


def _offer_lock(at: Sight) -> Iterator[Offer]:
    if not at.state.table.locked:
        yield Offer("Lock the table", hint="Nobody new can join.")


def _offer_unlock(at: Sight) -> Iterator[Offer]:
    if at.state.table.locked:
        yield Offer("Unlock the table")


def _set_lock(turn: Turn, command: c.Lock | c.Unlock) -> None:
    locked = isinstance(command, c.Lock)
    turn.record(events.Configured(locked=locked))
    turn.announce("locks the table" if locked else "unlocks the table")


def _offer_renew(at: Sight) -> Iterator[Offer]:
    hint = "The old invite stops working. Everyone seated stays."
    yield Offer("Make a new invite", hint=hint, confirm=True)


def _renew(turn: Turn, command: c.RenewInvite) -> None:
    turn.record(events.Configured(invite=turn.chance.token()))
    turn.announce("makes a new invite")


MOVES = (
    power(c.ActFor, _offer_act_for, _act_for, "adjust", reads=()),
    power(c.StopActing, _offer_stop_acting, _stop_acting, "scene", reads=()),
    power(c.SetRole, _offer_set_role, _set_role, "table", reads=()),
    power(c.ReissueLink, _offer_reissue, _reissue, "table", reads=()),
    power(c.RemoveSeat, _offer_remove, _remove, "table", reads=()),
    power(c.Lock, _offer_lock, _set_lock, "table", reads=()),
    power(c.Unlock, _offer_unlock, _set_lock, "table", reads=()),
    power(c.RenewInvite, _offer_renew, _renew, "table", reads=()),
)
