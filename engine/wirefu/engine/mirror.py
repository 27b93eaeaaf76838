"""What each watching seat has been shown, and so what it must be sent when the state changes.

Views and prompts are built for a seat first and compared afterwards, so an update never depends on
what that seat may not know.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, get_args

import msgspec

from wirefu.engine.entry import Telling, lines_for
from wirefu.engine.events import Entered, Event, SceneOpened
from wirefu.engine.game import Game, Move, Window
from wirefu.engine.games import GAMES
from wirefu.engine.menu import in_order, moves_of, offers_of, windows_of
from wirefu.engine.state import State
from wirefu.engine.topics import OWN, Changed, changes, owners, stirs
from wirefu.engine.turn import NOBODY, Sight
from wirefu.protocol.base import Part, Role, SeatId
from wirefu.protocol.frames import Update, Welcome
from wirefu.protocol.prompt import Offer

_ORDER = tuple(move.name for move in in_order(*GAMES.values()))
_encode = msgspec.msgpack.Encoder().encode


class _Work(NamedTuple):
    """What one seat needs built again."""

    windows: tuple[Window, ...]
    moves: tuple[Move[Any], ...]


class _Stirred(NamedTuple):
    """What a change calls for. `work` is by role, and by whether the seat's own entries changed."""

    public: tuple[Window, ...]
    own_topics: tuple[str, ...]
    work: dict[tuple[Role, bool], _Work]


@lru_cache(maxsize=4096)
def _stirred(game: Game[Any], changed: Changed, left: str | None, phase: str | None) -> _Stirred:
    moves, windows = moves_of(game).values(), windows_of(game)

    def stale(move: Move[Any], owner: bool) -> bool:
        if changed is not None and move.phases is not None:
            was, now = left in move.phases, phase in move.phases
            if not (was and now):
                return was or now
        return stirs(changed, move.reads, owner=owner)

    work = {}
    for role in get_args(Role):
        for owner in (False, True):
            private = tuple(
                w for w in windows if w.private and stirs(changed, w.reads, owner=owner)
            )
            offered = tuple(move for move in moves if role in move.roles and stale(move, owner))
            if private or offered:
                work[role, owner] = _Work(private, offered)
    reads = [*(move.reads for move in moves), *(window.reads for window in windows)]
    read = {topic for topics in reads for topic in topics or ()}
    return _Stirred(
        tuple(w for w in windows if not w.private and stirs(changed, w.reads)),
        tuple(topic for topic in changed or () if OWN + topic in read),
        work,
    )


class _Shown:
    """Offers would be a third of a table's memory, so `prompt` keeps only a hash of each list."""

    __slots__ = ("prompt", "question", "view")

    def __init__(self, question: int) -> None:
        self.view: dict[str, Part] = {}
        self.prompt: dict[str, int] = {}
        self.question = question


class Mirror:
    """One table's state, as its watching seats see it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._public: dict[str, Part] = {}
        self._seats: dict[SeatId, _Shown] = {}
        at = Sight(state, NOBODY, GAMES)
        _refresh_view(self._public, at, _stirred(at.game, None, None, None).public, whole=True)

    def welcome(self, seat: SeatId, now: int, since: int, page: Iterable[Telling]) -> Welcome:
        """Start to watch for a seat. `page` is the story after position `since`."""
        state = self.state
        at = Sight(state, state.table.seats[seat], GAMES)
        shown = self._seats[seat] = _Shown(state.question_for(at.seat))
        windows, moves = _stirred(at.game, None, None, None).work[at.seat.role, False]
        view = self._public | _refresh_view(shown.view, at, windows, whole=True)
        prompt = _refresh_prompt(shown.prompt, at, moves, whole=True)
        lines = lines_for(seat, page)
        return Welcome(
            seat, state.position, shown.question, now, view, prompt, _ORDER, since, lines
        )

    def forget(self, seat: SeatId) -> None:
        self._seats.pop(seat, None)

    def advance(
        self, state: State, events: Sequence[Event], telling: Telling
    ) -> dict[SeatId, Update]:
        """Move to the state after one entry. Seats that get the same news share one `Update`."""
        old, self.state = self.state, state
        at = Sight(state, NOBODY, GAMES)
        kind, seats = at.game.state, state.table.seats
        changed = changes(old, state, kind)
        whole = changed is None
        stirred = _stirred(at.game, changed, old.phase, state.phase)
        public = _refresh_view(self._public, at, stirred.public, whole=whole)
        entered: tuple[str, ...] = ()
        if old.play.scene is not state.play.scene:
            entered = tuple(e.phase for e in events if isinstance(e, Entered | SceneOpened))
        lines = tuple(telling.lines_for(NOBODY.id))
        common = Update(state.position, lines, public, {}, None, entered)
        same_for_all = len(lines) == len(telling.told) and old.question == state.question
        owning: set[SeatId] = set()
        if stirred.own_topics:
            for who in owners(old.of(kind), state.of(kind), stirred.own_topics):
                owning.update(state.holders(who))
        if whole:
            self._seats = {key: shown for key, shown in self._seats.items() if key in seats}

        updates = dict.fromkeys(self._seats, common)
        for key, shown in self._seats.items():
            at.seat = seats[key]
            work = stirred.work.get((at.seat.role, key in owning))
            if work is None and same_for_all:
                continue
            windows, moves = work or ((), ())
            view = _refresh_view(shown.view, at, windows, whole=whole)
            prompt = _refresh_prompt(shown.prompt, at, moves, whole=whole)
            asked = state.question_for(at.seat)
            question, shown.question = None if asked == shown.question else asked, asked
            if view or prompt or question is not None or not same_for_all:
                told = lines if same_for_all else tuple(telling.lines_for(key))
                updates[key] = Update(
                    state.position, told, public | view, prompt, question, entered
                )
        return updates


def _refresh_view(
    shown: dict[str, Part], at: Sight, windows: Sequence[Window], *, whole: bool
) -> dict[str, Part | None]:
    """Returns the differences. When `whole`, the game or the seat's role may be another."""
    news: dict[str, Part | None] = {}
    for name in sorted(shown.keys() - {window.name for window in windows}) if whole else ():
        del shown[name]
        news[name] = None
    for window in windows:
        if (part := window.show(at)) != shown.get(window.name):
            news[window.name] = part
            if part is None:
                del shown[window.name]
            else:
                shown[window.name] = part
    return news


def _refresh_prompt(
    shown: dict[str, int], at: Sight, moves: Sequence[Move[Any]], *, whole: bool
) -> dict[str, list[Offer]]:
    news: dict[str, list[Offer]] = {}
    for name in sorted(shown.keys() - {move.name for move in moves}) if whole else ():
        del shown[name]
        news[name] = []
    for move in moves:
        if offers := offers_of(move, at):
            if (digest := hash(_encode(offers))) != shown.get(move.name):
                shown[move.name], news[move.name] = digest, offers
        elif shown.pop(move.name, None) is not None:
            news[move.name] = offers
    return news
