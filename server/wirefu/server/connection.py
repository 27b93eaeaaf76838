"""One socket, from the server's side. Sending never waits, so no client can slow a table."""

import asyncio
import struct
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from wirefu.engine.state import Seat, State
from wirefu.engine.turn import NOBODY
from wirefu.protocol.codec import Codec
from wirefu.protocol.frames import Goodbye, Refused, ServerFrame
from wirefu.protocol.refusal import Refusal
from wirefu.server import metrics

BACKLOG_BYTES = 4 * 1024 * 1024
"""A client with this much unread is dropped. The largest welcome or page is well below it."""

RESTARTING = "The server is restarting."
DATA = (WSMsgType.BINARY, WSMsgType.TEXT)

_CLOSING_SECONDS = 2


def _packet(opcode: WSMsgType, data: bytes) -> bytes:
    """A final, unmasked WebSocket frame (RFC 6455, section 5.2).

    aiohttp would frame a broadcast again for each socket, and only from a coroutine.
    """
    first, length = 0x80 | opcode, len(data)
    if length < 126:
        return struct.pack("!BB", first, length) + data
    if length < 65536:
        return struct.pack("!BBH", first, 126, length) + data
    return struct.pack("!BBQ", first, 127, length) + data


class Connection:
    """`seat` is the seat as it was when this socket proved its secret."""

    __slots__ = ("_closing", "_opcode", "_socket", "_transport", "codec", "quiet", "seat")

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, codec: Codec
    ) -> None:
        self.codec = codec
        self.seat: Seat = NOBODY
        self.quiet = False
        self._socket = socket
        self._transport = transport
        self._opcode = WSMsgType.BINARY if codec.binary else WSMsgType.TEXT
        self._closing: asyncio.Task[None] | None = None

    @property
    def gone(self) -> bool:
        return self._closing is not None or self._transport.is_closing()

    def still_seated(self, state: State) -> bool:
        now = state.table.seats.get(self.seat.id)
        return now is not None and now.secret_hash == self.seat.secret_hash

    def send(self, frame: ServerFrame) -> None:
        self.write(self.packet(frame))

    def packet(self, frame: ServerFrame) -> bytes:
        """Ready for any socket with the same codec."""
        return _packet(self._opcode, self.codec.encode(frame))

    def pong(self, data: bytes) -> None:
        self.write(_packet(WSMsgType.PONG, data))

    def write(self, packet: bytes) -> None:
        if self._closing or self._socket.closed or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > BACKLOG_BYTES:
            # Closing politely would wait for the very client that has stopped reading.
            metrics.SLOW_READERS.inc()
            self._transport.abort()
            return
        self.quiet = False
        self._transport.write(packet)

    def refuse(self, refusal: Refusal, key: str | None = None) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.send(Refused(refusal.code, refusal.message, key))

    def turn_away(self, refusal: Refusal) -> None:
        self.refuse(refusal)
        self.dismiss(refusal.message, reconnect=refusal.code == "limit")

    def dismiss(self, message: str, *, reconnect: bool) -> None:
        self.send(Goodbye(message, reconnect))
        if self._closing is None:
            self._closing = asyncio.create_task(self._close(reconnect))

    async def _close(self, reconnect: bool) -> None:
        code = WSCloseCode.SERVICE_RESTART if reconnect else WSCloseCode.POLICY_VIOLATION
        with suppress(TimeoutError, ConnectionError):
            await asyncio.wait_for(self._socket.close(code=code, drain=False), _CLOSING_SECONDS)
        self._transport.abort()

    async def closed(self) -> None:
        if self._closing:
            await self._closing
        elif self._transport.get_write_buffer_size():
            self._transport.abort()  # Or it would stay open until the client chose to read.
