"""What a director can prepare: ready-made ninja, foes and tournaments."""

from typing import Annotated

from msgspec import Meta

from wirefu.engine.state import Piece
from wirefu.engine.words import counted
from wirefu.protocol.base import Frozen
from wirefu.protocol.shi import House

DOWN = 3
"""With this many injuries a ninja cannot act."""

MOST_ROUNDS = 20


class Hero(Frozen, Piece, frozen=True, tag="shi.hero", forbid_unknown_fields=True):
    name: str
    blurb: str = ""

    def describe(self) -> str:
        return f"{self.name}: {self.blurb.rstrip('.') or 'a ninja'}"


class Foe(Frozen, Piece, frozen=True, tag="shi.foe", forbid_unknown_fields=True):
    """One who starts with `injuries` draws fewer cards and falls sooner, as a lesser foe should."""

    name: str
    house: House | None = None
    injuries: Annotated[int, Meta(ge=0, lt=DOWN)] = 0
    blurb: str = ""

    def describe(self) -> str:
        house = f" of House {self.house.capitalize()}" if self.house else ""
        hurt = f", with {counted(self.injuries, 'injury', 'injuries')}" if self.injuries else ""
        return f"{self.name}: foe{house}{hurt}"


class Contest(Frozen, Piece, frozen=True, tag="shi.tournament", forbid_unknown_fields=True):
    """In each round every entrant draws one challenge."""

    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 1
    prize: str = ""

    def describe(self) -> str:
        prize = f", for {self.prize}" if self.prize else ""
        return f"Tournament: {counted(self.rounds, 'round')}{prize}"
