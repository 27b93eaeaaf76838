"""The kinds of id, and the bases that every game's commands and view parts extend."""

from typing import Literal, NewType

import msgspec

TableId = NewType("TableId", str)
SeatId = NewType("SeatId", str)
CharacterId = NewType("CharacterId", str)
LineId = NewType("LineId", int)

Role = Literal["director", "player", "spectator", "bot"]

DIRECTOR = CharacterId("director")
"""Stands in for a character wherever the director acts or is awaited in person."""


class Frozen(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Plain immutable data. A field at its default is left out when encoded.

    It forms no cycles, so the garbage collector is spared the millions of these in a busy server.
    """


class Command(Frozen, frozen=True, forbid_unknown_fields=True):
    """Something that a seat asks for. Its tag is its name in prompts and on the wire."""


class Part(Frozen, frozen=True, kw_only=True):
    """One named piece of a seat's view.

    `summary` says the same as the other fields in rows of plain text, so that a client which has
    never heard of a game can still show it.
    """

    summary: tuple[str, ...] = ()


def tag_of(kind: type[msgspec.Struct]) -> str:
    return str(kind.__struct_config__.tag)
