"""How long one table waits for a real server while a bot at another thinks as hard as it can."""

import asyncio
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.kit.process import ServerProcess
from tests.kit.venue import Player, Venue
from wirefu.protocol.wushu import BoardPart, PoolsPart

_QUIET_SAMPLES = 150
_EVERY = 0.02

Row = tuple[str, int, float, float, float]


async def measure() -> list[Row]:
    """Rows of a label, a count of commands, and the median, 99th percentile and worst, in ms."""
    with (
        TemporaryDirectory() as data,
        ServerProcess(Path(data), None, "--command-rate", "0") as server,
    ):
        async with Venue(server.url) as venue:
            [bystander] = await venue.table()
            director = await _hardest_duel(venue)
            quiet = [await _round_trip(bystander) for _ in range(_QUIET_SAMPLES)]
            await director.do("add_bot")
            busy = []
            while not any(pool.ready for pool in director.seen.part(PoolsPart).pools):
                busy.append(await _round_trip(bystander))
    return [_row("No bot", quiet), _row("A bot thinks", busy)]


async def _hardest_duel(venue: Venue) -> Player:
    director, player = await venue.table("Player")
    await player.do("pick_hero", hero="sample1")
    await director.do("improvise", title="Duel")
    await director.do("wushu.set_terms", limit=20)
    await director.do("wushu.add_nemesis", name="Nemesis")
    fighters = director.seen.part(BoardPart).fighters
    await director.do("set_figures", figures={f"chi:{each.who}": 20 for each in fighters})
    await director.do("wushu.fill_everyone")
    return director


async def _round_trip(client: Player) -> float:
    """Commands go out at an even rate, so that quick moments do not outnumber slow ones."""
    start = time.perf_counter()
    await client.send({"type": "talk", "text": "Is anyone there?"})
    took = time.perf_counter() - start
    await asyncio.sleep(max(0, _EVERY - took))
    return 1000 * took


def _row(label: str, times: list[float]) -> Row:
    return (
        label,
        len(times),
        median(times),
        quantiles(times, n=100, method="inclusive")[-1],
        max(times),
    )
