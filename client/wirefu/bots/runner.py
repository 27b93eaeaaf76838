"""A bot at a table: a client, and a mind for whichever game is being played."""

import asyncio
import random

import structlog

from wirefu.bots.mind import Mind
from wirefu.bots.minds import mind_for
from wirefu.client import Client
from wirefu.protocol.links import Link
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.view import Persona

log = structlog.get_logger()

USUAL = Persona("ruthless", "warlord")
_REMEMBERED_LINES = 500


async def play(
    link: Link, *, name: str = "Bot", persona: Persona | None = None, pace: float = 1.0
) -> None:
    """Take a seat and play whatever it is given, until cancelled or `Dismissed`."""
    async with Client(link, name=name, role="bot") as client:
        await control(client, persona=persona, pace=pace)


async def control(client: Client, *, persona: Persona | None = None, pace: float = 1.0) -> None:
    """Play through a client that is already seated. A `pace` of 0 never pauses for readers."""
    minds: dict[str, Mind] = {}
    rng = random.Random()
    while True:
        client.seen.forget(_REMEMBERED_LINES)
        seen = client.seen.snapshot()
        game = seen.table.game
        if game not in minds:
            minds[game] = mind_for(game, persona or seen.me.persona or USUAL, rng)
        command = None if seen.table.paused else await asyncio.to_thread(minds[game].choose, seen)
        if command is not None:
            await asyncio.sleep(pace)
            try:
                await client.send(command, seen.question)
            except Refusal as refusal:
                log.debug("a bot was refused", seat=seen.seat, code=refusal.code)
        await client.until(lambda now, then=seen.position: now.position > then)  # type: ignore[misc]
