"""A TCP proxy between two loopback ports, whose connections can be cut, stalled or made deaf."""

import asyncio
from contextlib import suppress


class Passage:
    """One connection. While it is not `flowing`, nothing is read at either end."""

    def __init__(self, *writers):
        self.writers = writers
        self.flowing = asyncio.Event()
        self.flowing.set()
        self.doomed = False

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()
        self.flowing.set()


class Proxy:
    """`choose` gives the port for each new connection.

    Set `lose_reply_to` to some bytes: the next request that holds them arrives, and is cut off
    when it has been answered.
    """

    def __init__(self, choose):
        self.passages = []
        self.lose_reply_to = None
        self._choose = choose

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        self.cut()
        while self.passages:  # noqa: ASYNC110
            await asyncio.sleep(0)

    def cut(self):
        for passage in self.passages:
            passage.cut()

    async def _accept(self, caller, to_caller):
        try:
            callee, to_callee = await asyncio.open_connection("127.0.0.1", self._choose())
        except OSError:
            to_caller.transport.abort()
            return
        passage = Passage(to_caller, to_callee)
        self.passages.append(passage)
        try:
            await asyncio.gather(
                self._pass_on(passage, caller, to_callee, asking=True),
                self._pass_on(passage, callee, to_caller, asking=False),
            )
        finally:
            self.passages.remove(passage)

    async def _pass_on(self, passage, reader, writer, *, asking):
        with suppress(OSError):
            while data := await reader.read(65536):
                await passage.flowing.wait()
                if writer.is_closing() or (passage.doomed and not asking):
                    break
                if asking and self.lose_reply_to and self.lose_reply_to in data:
                    passage.doomed, self.lose_reply_to = True, None
                writer.write(data)
                await writer.drain()
        await passage.flowing.wait()
        for each in passage.writers:
            each.close()
