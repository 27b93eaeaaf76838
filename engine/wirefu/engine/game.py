"""What a game declares. The table, the server and the clients need nothing else from it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec.structs import replace

from wirefu.engine.phases import Phases, nothing
from wirefu.engine.state import GameState, Piece, Plan, State
from wirefu.engine.topics import Topics
from wirefu.protocol.base import CharacterId, Command, Frozen, LineId, Part, Role, tag_of
from wirefu.protocol.prompt import Dial, Group, Offer, Preview

if TYPE_CHECKING:
    from wirefu.engine.turn import Sight, Turn

DIRECTORS: frozenset[Role] = frozenset({"director"})
PLAYING: frozenset[Role] = frozenset({"director", "player", "bot"})
EVERYONE: frozenset[Role] = PLAYING | {"spectator"}

_C = TypeVar("_C", bound=Command)
_G = TypeVar("_G", bound=GameState)


Characters = Callable[[State], Iterable[CharacterId]]


class ForEach(Frozen, frozen=True):
    """Offers that are made for some characters, each to the seats that hold it and to no other."""

    characters: Characters
    offers: Callable[[State, CharacterId], Iterable[Offer]]


def for_each(
    characters: Characters,
) -> Callable[[Callable[[State, CharacterId], Iterable[Offer]]], ForEach]:
    return partial(ForEach, characters)


def only(someone: Callable[[State], CharacterId | None]) -> Characters:
    return lambda state: (who,) if (who := someone(state)) else ()


@dataclass(frozen=True, eq=False, slots=True)
class Move(Generic[_C]):
    """One command: when it is on offer, and what it does.

    `offers` both fills prompts and checks commands, so `play` gets only what fits an offer. It must
    tell each of a seat's `Offer`s from the others by `fixed`, and share none with another move,
    whose name is written on them.

    `phases` limits it to those phases, with None for the time between scenes. A move that `asks`
    names its question, can be late, and waits out a pause. `vet` runs before the fields are
    checked, and raises a `Refusal` to enforce an offer's `rule` or to give a better reason.
    `preview` may use only what the seat knows. If it is `slow`, the server runs it off its loop.
    """

    command: type[_C]
    offers: Callable[[Sight], Iterable[Offer]] | ForEach
    play: Callable[[Turn, _C], None]
    group: Group = "move"
    roles: frozenset[Role] = PLAYING
    phases: Collection[str | None] | None = None
    asks: bool = True
    vet: Callable[[Sight, _C], None] | None = None
    preview: Callable[[Sight, _C], Preview] | None = None
    slow: bool = False
    reads: Topics = None
    name: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tag_of(self.command))
        assert self.roles == PLAYING or not isinstance(self.offers, ForEach), "holders all play"


def power(
    command: type[_C],
    offers: Callable[[Sight], Iterable[Offer]],
    play: Callable[[Turn, _C], None],
    group: Group,
    **rest: Any,
) -> Move[_C]:
    """A move for directors only, which by default answers no question."""
    return Move(command, offers, play, group, DIRECTORS, **{"asks": False, **rest})


@dataclass(frozen=True, eq=False, slots=True)
class Window:
    """One view part. `show` returns None when there is nothing to show.

    `words` gives the rows of that part's summary, and is asked only if some client wants them.

    A part is the same for everyone, and built from a `Sight` with no seat, unless it goes only `to`
    those who hold some characters.
    """

    part: type[Part]
    show: Callable[[Sight], Part | None]
    words: Callable[[Sight, Any], Iterable[str]] | None = None
    to: Characters | None = None
    reads: Topics = None
    name: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", tag_of(self.part))

    def summed_up(self, at: Sight) -> Part | None:
        part = self.show(at)
        if part is None or self.words is None:
            return part
        return replace(part, summary=tuple(self.words(at, part)))


class Wait(Frozen, frozen=True):
    """Someone whom the scene waits for, as in "to narrate". `who` may be `DIRECTOR`."""

    who: CharacterId
    to: str


def _stands(turn: Turn, line: LineId, text: str | None) -> str:
    return ""


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Game(Generic[_G]):
    """A scene starts with `begin`, then `enter` for each piece, then `recast` for each hero.

    Its first phase is entered after that.
    """

    name: str
    title: str

    state: type[_G]
    """Built with no arguments before the game's first event."""
    events: Any
    """The union of its events, whose tags start with its name."""
    evolve: Callable[[_G, Any], _G]

    phases: Phases
    moves: Sequence[Move[Any]]
    windows: Sequence[Window]
    awaited: Callable[[State], Iterable[Wait]]
    awaited_reads: Topics = None
    """What `awaited` reads, beside the scene."""
    forced_reads: Topics = None
    """What decides which ways the director can force, beside the phase."""

    stock: Mapping[str, type[Piece]]
    """What a scene file holds outside scenes, by key. "hero" is the ready-made hero."""
    pieces: Mapping[str, type[Piece]]
    """What a scene in a file holds, by key."""
    recruit: Callable[[Turn, Any], None]
    """Make a ready-made hero the acting seat's, through `table.cast.make_hero`."""
    keep_hero: Callable[[Turn, CharacterId, _G], None]
    """Record again, from the discarded state, the sheet of a hero made since a rewind's mark."""
    retire: Callable[[Turn, CharacterId], None]
    """Drop the sheet of a hero who is about to be retired, between scenes."""
    enter: Callable[[Turn, Any], None]
    """Bring a piece into the running scene, at its start or later."""

    begin: Callable[[Turn], None]
    recast: Callable[[Turn, CharacterId], None]
    """A character has just joined or left the scene's cast, in any phase."""
    finish: Callable[[Turn], str]
    """Tidy up as the scene ends, in any phase. Returns how it came out, or nothing."""
    rewound: Callable[[Turn], None] = nothing
    """Play has just gone back to a mark."""

    figures: Callable[[State], Iterable[Dial]]
    set_figure: Callable[[Turn, str, int], None]
    figures_reads: Topics = None

    revise: Callable[[Turn, LineId, str | None], str] = _stands
    """A post was rewritten, or withdrawn (None). Returns a note on what it now earns."""
    scores_posts: bool = False
    """Players narrate through the game's own move, so a scene offers them no plain `describe`."""
    forecast: Callable[[Sight, Plan], Preview] | None = None
    """How a scene is likely to go. It runs off the server's loop, and must bound its own work."""
