"""The sockets at one table: who is here, and sending each its share of the news."""

from collections.abc import Sequence

from msgspec.structs import replace

from wirefu.engine.entry import Entry, Telling
from wirefu.engine.mirror import Mirror
from wirefu.engine.state import State
from wirefu.protocol.base import SeatId
from wirefu.protocol.codec import Codec
from wirefu.protocol.frames import Ack, Update
from wirefu.protocol.view import PresencePart
from wirefu.server.connection import Connection


class Audience:
    def __init__(self, state: State) -> None:
        self.connections: list[Connection] = []
        self._mirror = Mirror(state)
        self._presence = PresencePart(())

    @property
    def here(self) -> set[SeatId]:
        """A seat is present while any of its sockets is, so a late "left" changes nothing."""
        return {connection.seat.id for connection in self.connections}

    async def admit(
        self, connection: Connection, now: int, since: int, page: Sequence[Telling]
    ) -> None:
        welcome = self._mirror.welcome(connection.seat.id, now, since, page)
        await self._tell_presence(self.here | {connection.seat.id})
        self.connections.append(connection)
        await connection.send(replace(welcome, view=welcome.view | {"presence": self._presence}))

    async def release(self, connection: Connection) -> None:
        if connection in self.connections:
            self.connections.remove(connection)
            if connection.seat.id not in self.here:
                self._mirror.forget(connection.seat.id)
                await self._tell_presence(self.here)

    async def _tell_presence(self, here: set[SeatId]) -> None:
        presence = PresencePart(tuple(sorted(here)))
        if presence != self._presence:
            self._presence = presence
            update = Update(self._mirror.state.position, view={"presence": presence})
            for connection in self.connections:
                await connection.send(update)

    async def publish(
        self, state: State, entry: Entry, sender: Connection | None = None, ack: Ack | None = None
    ) -> None:
        """Tell a committed entry, encoded once for each audience and encoding."""
        seats_changed = state.table.seats is not self._mirror.state.table.seats
        updates = self._mirror.advance(state, entry.events, entry.telling)
        if seats_changed:
            for gone in [each for each in self.connections if not each.still_seated(state)]:
                await gone.dismiss("This link no longer opens a seat here.", reconnect=False)
                await self.release(gone)
        encoded: dict[tuple[int, Codec], bytes] = {}
        for connection in self.connections:
            update = updates[connection.seat.id]
            if connection is sender:
                await connection.send(replace(update, ack=ack))
                continue
            key = id(update), connection.codec
            if key not in encoded:
                encoded[key] = connection.codec.encode(update)
            await connection.write(encoded[key])

    async def dismiss(self, message: str, *, reconnect: bool) -> None:
        connections, self.connections = self.connections, []
        for connection in connections:
            await connection.dismiss(message, reconnect=reconnect)
