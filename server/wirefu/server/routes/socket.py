"""A table's socket: the greeting, then one frame at a time."""

import asyncio
import sys
from collections.abc import Awaitable
from functools import partial

import structlog
from aiohttp import WSMsgType, web

from wirefu.engine import referee
from wirefu.engine.entry import lines_for
from wirefu.protocol import frames, limits
from wirefu.protocol.base import Command, TableId
from wirefu.protocol.catalog import read_command
from wirefu.protocol.codec import CODECS
from wirefu.protocol.refusal import Refusal
from wirefu.server.connection import Connection
from wirefu.server.live import Closed, LiveTable
from wirefu.server.routes.requests import BOTS, FAULT, FORECASTS, HALL, TABLE

log = structlog.get_logger()
routes = web.RouteTableDef()

_HELLO_SECONDS = 10
_HEARTBEAT_SECONDS = 25
_DATA = (WSMsgType.BINARY, WSMsgType.TEXT)


@routes.get(f"/t/{TABLE}/socket")
async def table_socket(request: web.Request) -> web.StreamResponse:
    socket = web.WebSocketResponse(
        protocols=list(CODECS),
        compress=False,  # It costs ten times the memory of the socket itself.
        heartbeat=_HEARTBEAT_SECONDS,
        max_msg_size=limits.FRAME_BYTES + 1,
        writer_limit=sys.maxsize,  # `Connection` drops a slow reader instead of waiting for it.
    )
    ready = socket.can_prepare(request)
    if not ready.ok or ready.protocol is None:
        raise Refusal("malformed", f"Open a WebSocket with one of these: {', '.join(CODECS)}.")
    transport = request.transport
    if transport is None:
        return web.Response()
    await socket.prepare(request)
    connection = Connection(socket, transport, CODECS[ready.protocol])
    if table := await _greet(request, socket, connection):
        log.info("connected", table=table.id, seat=connection.seat.id)
        try:
            await _converse(request.app, socket, connection, table)
        finally:
            await table.audience.release(connection)
            log.info("disconnected", table=table.id, seat=connection.seat.id)
    await connection.closed()
    return socket


async def _greet(
    request: web.Request, socket: web.WebSocketResponse, connection: Connection
) -> LiveTable | None:
    key = TableId(request.match_info["table"])
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            message = await socket.receive()
        if message.type not in _DATA:
            return None
        hello = connection.codec.from_client(message.data)
        if not isinstance(hello, frames.Hello):
            raise Refusal("unauthorized", "The first frame must be a hello.")
        table = await request.app[HALL].table(key)
        seat = partial(request.app[BOTS].seat_with, key, secret=hello.secret)
        await table.admit(connection, seat, hello.since)
        return table
    except Refusal as refusal:
        await connection.send(frames.Refused(refusal.code, refusal.message))
        await connection.dismiss(refusal.message, reconnect=False)
    except (TimeoutError, Closed):
        await connection.dismiss("Please connect again.", reconnect=True)
    except Exception:
        log.exception("a table could not be opened", table=key)
        await connection.dismiss(FAULT, reconnect=True)
    return None


async def _converse(
    app: web.Application, socket: web.WebSocketResponse, connection: Connection, table: LiveTable
) -> None:
    while (message := await socket.receive()).type in _DATA:
        try:
            frame = connection.codec.from_client(message.data)
            if isinstance(frame, frames.Hello):
                raise Refusal("malformed", "This socket has already said hello.")
        except Refusal as refusal:
            key = connection.codec.id_in(message.data)
            await connection.send(frames.Refused(refusal.code, refusal.message, key))
        else:
            await _or_refuse(connection, table, frame.id, _answer(app, connection, table, frame))


async def _or_refuse(
    connection: Connection, table: LiveTable, key: str, work: Awaitable[None]
) -> None:
    try:
        await work
    except Refusal as refusal:
        log.debug("refused", table=table.id, seat=connection.seat.id, code=refusal.code)
        await connection.send(frames.Refused(refusal.code, refusal.message, key))
    except Closed:
        pass  # The client was told to reconnect, and will send this again.
    except Exception:
        log.exception("a request failed", table=table.id, seat=connection.seat.id)
        await connection.send(frames.Refused("fault", FAULT, key))


async def _answer(
    app: web.Application,
    connection: Connection,
    table: LiveTable,
    frame: frames.Do | frames.Try | frames.Recall,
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
                await connection.send(frames.Tried(key, referee.preview(table.state, seat, typed)))
        case frames.Recall(key, until):
            since, page = await table.journal.page(min(until, table.state.position))
            await connection.send(frames.Page(key, since, lines_for(seat, page)))


async def _forecast(
    app: web.Application, connection: Connection, table: LiveTable, key: str, command: Command
) -> None:
    preview = await app[FORECASTS].preview(table.state, connection.seat.id, command)
    await connection.send(frames.Tried(key, preview))
