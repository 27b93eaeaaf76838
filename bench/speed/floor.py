"""The floor: bare aiohttp and group commit to Postgres, with no rules and no seats.

It stores each frame, then sends it to the table's sockets. It runs on the same loop as Wirefu.
"""

import asyncio
import sys
from collections import defaultdict

import asyncpg
import msgpack
import uvloop
from aiohttp import web

_SCHEMA = "CREATE TABLE log (room text, position bigint, body bytea, PRIMARY KEY (room, position))"
_INSERT = "INSERT INTO log SELECT * FROM unnest($1::text[], $2::bigint[], $3::bytea[])"


async def serve(port: int, url: str) -> None:
    database = await asyncpg.connect(url)
    await database.execute(_SCHEMA)
    rooms: defaultdict[str, list[web.WebSocketResponse]] = defaultdict(list)
    positions: defaultdict[str, int] = defaultdict(int)
    waiting: list[tuple[tuple[str, int, bytes], asyncio.Future[None]]] = []
    work = asyncio.Event()

    async def handle(request: web.Request) -> web.WebSocketResponse:
        room = request.match_info["room"]
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        rooms[room].append(socket)
        async for message in socket:
            positions[room] += 1
            body = msgpack.packb({"position": positions[room], **msgpack.unpackb(message.data)})
            stored = asyncio.get_running_loop().create_future()
            waiting.append(((room, positions[room], body), stored))
            work.set()
            await stored
            for each in rooms[room]:
                await each.send_bytes(body)
        rooms[room].remove(socket)
        return socket

    app = web.Application()
    app.router.add_get("/{room}", handle)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    print("ready", flush=True)
    while await work.wait():
        work.clear()
        batch, waiting[:] = waiting[:], []
        await database.execute(_INSERT, *zip(*(row for row, _ in batch), strict=True))
        for _, stored in batch:
            stored.set_result(None)


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1]), sys.argv[2]))
