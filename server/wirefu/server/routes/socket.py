"""A table's socket: the greeting, then one frame at a time."""

import sys
from collections.abc import Awaitable

import structlog
from aiohttp import WSCloseCode, WSMsgType, web

from wirefu.engine import referee
from wirefu.engine.entry import lines_for
from wirefu.protocol import frames, limits
from wirefu.protocol.base import Command
from wirefu.protocol.catalog import read_command
from wirefu.protocol.codec import CODECS, TOO_BIG
from wirefu.protocol.refusal import Refusal
from wirefu.server.connection import DATA, Connection
from wirefu.server.guards.callers import from_our_page
from wirefu.server.live import Closed, LiveTable
from wirefu.server.routes.greeting import greet
from wirefu.server.routes.requests import FAULT, FORECASTS, GATE, HALL, TABLE, caller

log = structlog.get_logger()
routes = web.RouteTableDef()

_HEARTBEAT_SECONDS = 25
_FRAMES = (*DATA, WSMsgType.PING, WSMsgType.PONG)
_LARGEST_READ = 8 * limits.FRAME_BYTES
"""Up to here a frame that is too big is read, so that it can be refused by its id."""

_Request = frames.Do | frames.Try | frames.Recall


class _Socket(web.WebSocketResponse):
    async def close(self, *, code: int = 1000, message: bytes = b"", drain: bool = True) -> bool:
        """aiohttp itself closes on a frame that it will not read, and gives no reason."""
        reason = TOO_BIG.encode() if code == WSCloseCode.MESSAGE_TOO_BIG else message
        return await super().close(code=code, message=reason, drain=False)


@routes.get(f"/t/{TABLE}/socket")
async def table_socket(request: web.Request) -> web.StreamResponse:
    hall = request.app[HALL]
    if not from_our_page(request.headers.get("Origin"), caller(request), hall.settings):
        raise Refusal("forbidden", "Only this server's own page may open a socket from a browser.")
    socket = _Socket(
        protocols=list(CODECS),
        autoping=False,  # Its pongs would pile up without bound for a client that never reads.
        compress=False,  # It costs ten times the memory of the socket itself.
        heartbeat=_HEARTBEAT_SECONDS,
        max_msg_size=_LARGEST_READ,
        writer_limit=sys.maxsize,  # `Connection` drops a slow reader instead of waiting for it.
    )
    ready = socket.can_prepare(request)
    if not ready.ok or ready.protocol is None:
        raise Refusal("malformed", f"Open a WebSocket with one of these: {', '.join(CODECS)}.")
    transport = request.transport
    if transport is None or transport.is_closing():
        return web.Response()
    await socket.prepare(request)
    connection = Connection(socket, transport, CODECS[ready.protocol])
    if table := await greet(request, socket, connection):
        log.info("connected", table=table.id, seat=connection.seat.id)
        try:
            hall.peers.stir(table.id)
            await _converse(request.app, socket, connection, table)
        finally:
            table.audience.release(connection)
            hall.peers.stir(table.id)
            log.info("disconnected", table=table.id, seat=connection.seat.id)
    await connection.closed()
    return socket


async def _converse(
    app: web.Application, socket: web.WebSocketResponse, connection: Connection, table: LiveTable
) -> None:
    gate, seat = app[GATE], connection.seat
    while (message := await socket.receive()).type in _FRAMES:
        data = message.data
        cost = 1 + len(data) // limits.BYTES_PER_COMMAND
        # The server's own bots keep their own pace.
        allowed = seat.persona is not None or gate.allows(table.id, seat.id, cost)
        if message.type is WSMsgType.PING:
            connection.pong(data)
        elif message.type is not WSMsgType.PONG:
            try:
                frame = connection.codec.from_client(data)
                if isinstance(frame, frames.Hello):
                    raise Refusal("malformed", "This socket has already said hello.")
            except Refusal as refusal:
                connection.refuse(refusal, connection.codec.id_in(data))
            else:
                work = (_answer if allowed else _decline)(app, connection, table, frame)
                await _or_refuse(connection, table, frame.id, work)
        if not allowed:
            await gate.cool_off(cost)


async def _or_refuse(
    connection: Connection, table: LiveTable, key: str, work: Awaitable[None]
) -> None:
    try:
        await work
    except Refusal as refusal:
        log.debug("refused", table=table.id, seat=connection.seat.id, code=refusal.code)
        connection.refuse(refusal, key)
    except Closed:
        pass  # The client was told to reconnect, and will send this again.
    except Exception:
        log.exception("a request failed", table=table.id, seat=connection.seat.id)
        connection.refuse(Refusal("fault", FAULT), key)


async def _answer(
    app: web.Application, connection: Connection, table: LiveTable, frame: _Request
) -> None:
    seat = connection.seat.id
    match frame:
        case frames.Do(key, command, question):
            await table.command(connection, key, read_command(command), question)
        case frames.Try(key, command):
            typed = read_command(command)
            if referee.previews_slowly(table.state, typed):
                work = _forecast(app, connection, table, key, typed)
                app[HALL].chores.start(_or_refuse(connection, table, key, work))
            else:
                connection.send(frames.Tried(key, referee.preview(table.state, seat, typed)))
        case frames.Recall(key, until):
            since, page = await table.journal.page(min(until, table.state.position))
            connection.send(frames.Page(key, since, lines_for(seat, page)))


async def _decline(
    app: web.Application, connection: Connection, table: LiveTable, frame: _Request
) -> None:
    """A resend gets its first acknowledgement, however fast it comes."""
    if not (isinstance(frame, frames.Do) and await table.repeats(connection, frame.id)):
        raise app[GATE].too_fast()


async def _forecast(
    app: web.Application, connection: Connection, table: LiveTable, key: str, command: Command
) -> None:
    preview = await app[FORECASTS].preview(table.id, table.state, connection.seat.id, command)
    connection.send(frames.Tried(key, preview))
