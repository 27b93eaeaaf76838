"""The bots of a demo: a director, the opposition and stand-in heroes, each on its own socket."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

from wirefu.bots.choices import first_choice, open_choices
from wirefu.bots.runner import control
from wirefu.client import Client, Seen
from wirefu.client.race import first_of
from wirefu.protocol import table as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.http import FoundedTable
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.view import CastPart, Persona, ScenePart

_HEROIC = Persona("ruthless", "hero")
_VILLAINOUS = Persona("ruthless", "warlord")


async def take_hero(client: Client) -> None:
    """The first free ready-made hero, if the seat has none."""
    for offer in client.seen.offers(c.PickHero):
        await client.send(first_choice(offer, "hero"))


def _unplayed(seen: Seen) -> list[CharacterId]:
    cast = seen.part(CastPart)
    foes = [each for each in cast.characters if not each.hero] if cast else []
    return [each.id for each in foes if each.in_scene and each.seat is None]


@dataclass
class Troupe:
    director: Client
    opposition: Client
    heroes: list[Client]
    pace: float

    async def play(self, number: int) -> None:
        """Play a sample scene from its start to its end. They are taken in turn, from 0."""
        director = self.director
        for hero in self.heroes:
            await hero.until(lambda seen: seen.position >= director.seen.position)
            await take_hero(hero)
            await director.until(lambda seen: seen.position >= hero.seen.position)  # noqa: B023
        scenes = open_choices(director.seen.offers(c.Start)[0], "scene")
        await director.send(c.Start(scenes[number % len(scenes)].value))
        await self._hand_over()
        await first_of(
            director.until(lambda seen: not seen.part(ScenePart)),
            self._hand_over_newcomers(),
            control(director, persona=_VILLAINOUS, pace=self.pace),
            control(self.opposition, persona=_VILLAINOUS, pace=self.pace),
            *(control(hero, persona=_HEROIC, pace=self.pace) for hero in self.heroes),
        )

    async def _hand_over(self) -> None:
        for who in _unplayed(self.director.seen):
            with suppress(Refusal):  # It has left the scene meanwhile.
                await self.director.send(c.HandOver(who, self.opposition.seen.seat))

    async def _hand_over_newcomers(self) -> None:
        while True:
            await self.director.changed()
            await self._hand_over()


@asynccontextmanager
async def troupe_at(table: FoundedTable, heroes: list[str], pace: float) -> AsyncIterator[Troupe]:
    async with AsyncExitStack() as stack:
        director = await stack.enter_async_context(Client(table.director_link))
        bots = [
            await stack.enter_async_context(Client(table.invite_link, name=name, role="bot"))
            for name in ("Opposition", *heroes)
        ]
        yield Troupe(director, bots[0], bots[1:], pace)
