"""A server in the test's own loop, on real sockets, with clients that close with it."""

import asyncio
from contextlib import AsyncExitStack

import aiohttp

from tests.kit.process import HOST_KEY
from wirefu.client import Client, Host, answer
from wirefu.protocol.codec import MSGPACK
from wirefu.protocol.frames import Hello, Pulse, Update


class Player(Client):
    """A client that a test can steer by a command's name."""

    def offer(self, name, /, **values):
        for offer in self.seen.offers(name):
            if all(values.get(key, value) == value for key, value in offer.fixed.items()):
                return offer
        return None

    async def do(self, name, /, **values):
        """Wait until the command is on offer, then send it, with defaults for the rest."""
        offer = await self.sees(lambda seen: self.offer(name, **values))
        return await self.send(answer(offer, **values))

    async def sees(self, condition):
        return await asyncio.wait_for(self.until(condition), 30)

    async def hears(self, words):
        return await self.sees(lambda seen: [p for p in seen.story if words in p.text])


class Wire:
    """A bare socket, for what the client library would never send."""

    def __init__(self, socket, codec):
        self.socket, self.codec = socket, codec

    async def send(self, frame):
        await self.send_raw(self.codec.encode(frame))

    async def send_raw(self, data):
        kind = aiohttp.WSMsgType.BINARY if self.codec.binary else aiohttp.WSMsgType.TEXT
        await self.socket.send_frame(data, kind)

    async def receive(self):
        """The next frame, or None once the socket has closed."""
        message = await self.socket.receive(30)
        is_data = message.type in (aiohttp.WSMsgType.BINARY, aiohttp.WSMsgType.TEXT)
        return self.codec.from_server(message.data) if is_data else None

    async def reply(self):
        """The next frame that answers something."""
        while True:
            frame = await self.receive()
            if not (isinstance(frame, Pulse) or (isinstance(frame, Update) and not frame.ack)):
                return frame


class Venue(AsyncExitStack):
    """Clients of the server at `url`. `app` is there if it runs in this process."""

    def __init__(self, url, app=None):
        super().__init__()
        self.url, self.app, self.host = url, app, Host(url, HOST_KEY)
        self._wires = []

    async def seat(self, link, name="", role="player"):
        return await self.enter_async_context(Player(link, name=name, role=role))

    async def table(self, *names, game=None):
        """A new table with no countdown. Returns its director, then a player for each name."""
        self.founded = await self.host.create("Friday", "Dana", game)
        director = await self.seat(self.founded.director_link)
        await director.do("set_countdown", seconds=0)
        return director, *[await self.seat(self.founded.invite_link, name) for name in names]

    async def wire(self, link, codec=MSGPACK, *, hello=True, since=0, **options):
        session = await self.enter_async_context(aiohttp.ClientSession())
        url = f"{link.table_url}/socket"
        wire = Wire(await session.ws_connect(url, protocols=[codec.subprotocol], **options), codec)
        self._wires.append(wire)  # A socket that nobody holds is closed.
        if hello:
            await wire.send(Hello(link.token, since))
            wire.welcome = await wire.receive()
        return wire
