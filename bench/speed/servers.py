"""The contenders. Each is a server process under load, that can play a timed round."""

import asyncio
import json
import os
import random
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

import aiohttp
import asyncpg
import psutil

from bench.speed.tables import TEXT, FloorTable, Table, WushuTable
from tests.kit.postgres import Cluster
from tests.kit.process import ServerProcess, free_port

_T = TypeVar("_T")


@dataclass(frozen=True)
class Round:
    """`waits` are the milliseconds from each command to its own event."""

    seconds: float
    cpu_seconds: float
    postgres_seconds: float
    waits: list[float]

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    @property
    def cpu_us(self) -> float:
        return 1e6 * self.cpu_seconds / len(self.waits)

    @property
    def postgres_us(self) -> float:
        return 1e6 * self.postgres_seconds / len(self.waits)

    @property
    def p99(self) -> float:
        return sorted(self.waits)[int(0.99 * len(self.waits))]


async def several(count: int, make: Callable[[int], Awaitable[_T]]) -> list[_T]:
    """Make many things, a few at a time."""
    room = asyncio.Semaphore(10)

    async def one(number: int) -> _T:
        async with room:
            return await make(number)

    return await asyncio.gather(*map(one, range(count)))


class Contender(AsyncExitStack, ABC):
    name: str
    process: psutil.Process

    async def timed(self, work: Awaitable[list[float]]) -> Round:
        postgres, cpu, started = self.postgres_seconds(), self.cpu_seconds(), time.perf_counter()
        waits = await asyncio.wait_for(work, 900)
        seconds, cpu = time.perf_counter() - started, self.cpu_seconds() - cpu
        return Round(seconds, cpu, self.postgres_seconds() - postgres, waits)

    def cpu_seconds(self) -> float:
        """User and system time of the server's process, all threads."""
        return sum(self.process.cpu_times()[:2])

    def postgres_seconds(self) -> float:
        return 0

    def memory_kib(self) -> float:
        return self.process.memory_info().rss / 1024

    @abstractmethod
    async def flat_out(self, seconds: float) -> list[float]:
        """Each table sends its next command as soon as all five have heard the last."""

    async def _spawn(self, *command: object) -> asyncio.subprocess.Process:
        process = await asyncio.create_subprocess_exec(
            *map(str, command),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | {"NODE_ENV": "production"},
            limit=2**26,
        )
        self.push_async_callback(process.wait)
        self.callback(process.kill)
        assert process.stdout
        while (line := await asyncio.wait_for(process.stdout.readline(), 120)) != b"ready\n":
            assert line, f"{command} ended"
        return process


class Durable(Contender):
    """A Python server on Postgres, driven from this process."""

    tables: Sequence[Table] = ()
    _stored: str

    def __init__(self, cluster: Cluster) -> None:
        super().__init__()
        self.db = cluster.new_database()
        self._postgres = psutil.Process(cluster.pid)
        self.session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        self.push_async_callback(self.session.close)

    def postgres_seconds(self) -> float:
        """Of the whole cluster, its ended processes included."""
        total = sum(self._postgres.cpu_times()[:4])
        for child in self._postgres.children():
            with suppress(psutil.NoSuchProcess):
                total += sum(child.cpu_times()[:2])
        return total

    async def flat_out(self, seconds: float) -> list[float]:
        until, waits = time.perf_counter() + seconds, []

        async def play(table: Table) -> None:
            while time.perf_counter() < until:
                waits.append(await table.play())

        await asyncio.gather(*map(play, self.tables))
        return waits

    async def paced(self, seconds: float, rate: float) -> list[float]:
        """Commands arrive at random, whether or not other tables have been answered."""
        started, waits = time.perf_counter(), []

        async def play(table: Table) -> None:
            rng, due = random.Random(table.sent + id(table)), started
            while (due := due + rng.expovariate(rate / len(self.tables))) < started + seconds:
                await asyncio.sleep(due - time.perf_counter())
                waits.append(await table.play())

        await asyncio.gather(*map(play, self.tables))
        return waits

    async def check_stored(self) -> None:
        """The database holds exactly the positions that were heard."""
        connection = await asyncpg.connect(self.db)
        stored = await connection.fetchval(f"SELECT count(*) FROM {self._stored}")
        await connection.close()
        heard = sum(table.position for table in self.tables)
        assert stored == heard, f"{self.name}: {heard} events were heard, and {stored} stored"

    async def close_tables(self) -> None:
        await asyncio.gather(*(table.close() for table in self.tables))


class Floor(Durable):
    name, _stored = "floor", "log"

    async def start(self, tables: int) -> Self:
        port = free_port()
        server = await self._spawn(sys.executable, "-m", "bench.speed.floor", port, self.db)
        self.process = psutil.Process(server.pid)
        self.tables = await several(
            tables, lambda n: FloorTable().open(self.session, f"http://127.0.0.1:{port}/{n}")
        )
        self.push_async_callback(self.close_tables)
        return self


class Wirefu(Durable):
    name, _stored = "wirefu", "entries"
    tables: list[WushuTable]

    async def start(self, tables: int) -> Self:
        data = Path(self.enter_context(TemporaryDirectory()))
        self.server = self.enter_context(ServerProcess(data, self.db, "--command-rate", "0"))
        self.process = psutil.Process(self.server.process.pid)
        self.tables = await self.open_tables(tables)
        self.push_async_callback(self.close_tables)
        return self

    async def open_tables(self, count: int) -> list[WushuTable]:
        return await several(count, lambda _: WushuTable().open(self.session, self.server.host))

    def restart(self) -> None:
        self.server.kill()
        self.server.start()
        self.process = psutil.Process(self.server.process.pid)


class Peer(Contender):
    """A Node server that stores nothing, driven by a Node process with its own client."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    async def start(self, tables: int) -> Self:
        script, port = Path(__file__).parent / "peers" / f"{self.name}.js", free_port()
        self.process = psutil.Process((await self._spawn("node", script, "serve", port)).pid)
        self._load = await self._spawn("node", script, "load", port, tables, TEXT)
        return self

    async def flat_out(self, seconds: float) -> list[float]:
        assert self._load.stdin and self._load.stdout
        self._load.stdin.write(f"{seconds}\n".encode())
        waits: list[float] = json.loads(await self._load.stdout.readline())
        return waits
