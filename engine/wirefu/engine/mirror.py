"""What each seat is shown, and so what it must be sent when the state changes.

Views and prompts are built for a seat first and compared afterwards, so an update never depends on
what that seat may not know.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from operator import is_not
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

from wirefu.engine.entry import Telling, lines_for
from wirefu.engine.events import Entered, Event, SceneOpened
from wirefu.engine.game import DIRECTORS, Move, Window
from wirefu.engine.games import GAMES
from wirefu.engine.menu import in_order, offers_to, parts_to, windows_of
from wirefu.engine.staleness import Stale, stale
from wirefu.engine.state import State
from wirefu.engine.topics import owners
from wirefu.engine.turn import NOBODY, Sight
from wirefu.protocol.base import Frozen, Part, SeatId
from wirefu.protocol.frames import Ack, Update, Welcome
from wirefu.protocol.prompt import Offer
from wirefu.protocol.story import Line

_encode = msgspec.msgpack.Encoder().encode
_ORDER = tuple(move.name for move in in_order(*GAMES.values()))

_T = TypeVar("_T")


class Extra(msgspec.Struct, gc=False):
    """What one seat is sent beyond what all are."""

    view: dict[str, Part | None] = {}
    prompt: dict[str, list[Offer]] = {}
    lines: tuple[Line, ...] = ()
    question: int | None = None

    def added_to(self, common: Update, ack: Ack | None = None) -> Update:
        view = common.view | self.view if self.view else common.view
        lines, question = self.lines or common.lines, self.question or common.question
        return Update(common.position, lines, view, self.prompt, question, common.entered, ack)


Extras = defaultdict[SeatId, Extra]


class News(Frozen, frozen=True):
    common: Update
    extras: Extras


class Mirror:
    """One table's state, as its seats see it.

    Offers would be a third of a table's memory, so most are kept only as a digest. Those that are
    due or have a preview are kept whole, since the referee will soon check against them.
    """

    def __init__(self, state: State, *, summaries: bool = True) -> None:
        self.state = state
        self.summaries = summaries
        self.prompts: dict[SeatId, dict[str, list[Offer] | int]] = {}
        self._views: dict[SeatId, dict[str, Part]] = {}
        self._public: dict[str, Part] = {}
        self._topics = _topics(state)
        self._refresh_all(state, defaultdict(Extra))

    def welcome(self, seat: SeatId, now: int, since: int, page: Iterable[Telling]) -> Welcome:
        """`page` is the story after position `since`."""
        at, prompt = Sight(self.state, NOBODY, GAMES), {}
        for move, _ in stale(at.game, None, None, self.state.phase).moves:
            if offers := offers_to([seat], move, at):
                prompt[move.name] = offers[seat]
        position, question = self.state.position, _questions(self.state)[seat]
        view, lines = self._public | self._views[seat], lines_for(seat, page)
        return Welcome(seat, position, question, now, view, prompt, _ORDER, since, lines)

    def advance(self, state: State, events: Sequence[Event], telling: Telling) -> News:
        """Move to the state after one entry."""
        old, self.state = self.state, state
        before, self._topics = self._topics, _topics(state)
        extras: Extras = defaultdict(Extra)
        if old.table is state.table:
            differ = bytes(map(is_not, before, self._topics))
            work = stale(GAMES[state.table.game], differ, old.phase, state.phase)
            public = self._refresh(work, old, extras)
        else:
            public = self._refresh_all(old, extras)
            for seat, asked in _questions(state).items() - _questions(old).items():
                extras[seat].question = asked
        lines = telling.lines_for(NOBODY.id)
        if len(lines) < len(telling.told):
            for seat in {seat for told in telling.told for seat in told.to or ()}:
                extras[seat].lines = telling.lines_for(seat)
        entered: tuple[str, ...] = ()
        for event in events:
            if type(event) is Entered or type(event) is SceneOpened:
                entered += (event.phase,)
        question = None if old.question == state.question else state.question
        return News(Update(state.position, lines, public, {}, question, entered), extras)

    def _refresh_all(self, old: State, extras: Extras) -> dict[str, Part | None]:
        """The table has changed, so there may be other seats, or another game."""
        table = self.state.table
        work = stale(GAMES[table.game], None, None, self.state.phase)
        windows = {each.name for each in windows_of(GAMES[table.game])}
        self.prompts = {seat: self.prompts.get(seat, {}) for seat in table.seats}
        self._views = {seat: self._views.get(seat, {}) for seat in table.seats}
        for key, seat in table.seats.items():
            moves = {move.name for move, _ in work.moves if seat.role in move.roles}
            extras[key].prompt = {name: [] for name in _keep(moves, self.prompts[key])}
            extras[key].view = dict.fromkeys(_keep(windows, self._views[key]))
        return dict.fromkeys(_keep(windows, self._public)) | self._refresh(work, old, extras)

    def _refresh(self, work: Stale, old: State, extras: Extras) -> dict[str, Part | None]:
        """Returns the public parts that changed, and adds all else to `extras`."""
        at, public = Sight(self.state, NOBODY, GAMES), {}
        for window in work.public:
            part = window.summed_up(at) if self.summaries else window.show(at)
            if _renew(self._public, window.name, part):
                public[window.name] = part
        everyone, directors = self.state.table.seats, self.state.directors()
        owning = owners(old, self.state, work.own_topics) if work.own_topics else ()
        for window, narrow in work.private:
            self._show(window, owning if narrow else everyone, at, extras)
        if work.closed:
            self._close(work.closed, extras)
        for move, narrow in work.moves:
            seats = owning if narrow else directors if move.roles == DIRECTORS else everyone
            self._offer(move, seats, at, extras)
        return public

    def _show(self, window: Window, seats: Collection[SeatId], at: Sight, extras: Extras) -> None:
        name, parts = window.name, parts_to(seats, window, at, summaries=self.summaries)
        for seat in seats:
            view = self._views[seat]
            if (seat in parts or name in view) and _renew(view, name, parts.get(seat)):
                extras[seat].view[name] = parts.get(seat)

    def _offer(self, move: Move[Any], seats: Collection[SeatId], at: Sight, extras: Extras) -> None:
        name, offers = move.name, offers_to(seats, move, at)
        for seat in seats:
            prompt = self.prompts[seat]
            if seat in offers:
                fresh = offers[seat]
                kept = fresh if move.preview or fresh[0].due else hash(_encode(fresh))
                if name not in prompt or kept != prompt[name]:
                    prompt[name], extras[seat].prompt[name] = kept, fresh
            elif name in prompt:
                del prompt[name]
                extras[seat].prompt[name] = []

    def _close(self, names: Collection[str], extras: Extras) -> None:
        for seat, prompt in self.prompts.items():
            for name in names:
                if name in prompt:
                    del prompt[name]
                    extras[seat].prompt[name] = []


def _renew(shown: dict[str, _T], name: str, fresh: _T | None) -> bool:
    """Put something under a name, or nothing. Returns whether that is news."""
    if fresh == shown.get(name):
        return False
    if fresh is None:
        del shown[name]
    else:
        shown[name] = fresh
    return True


def _keep(names: set[str], shown: dict[str, _T]) -> list[str]:
    """Drop what is shown under any other name, and return those names."""
    others = sorted(shown.keys() - names)
    for name in others:
        del shown[name]
    return others


def _topics(state: State) -> tuple[object, ...]:
    return astuple(state) + astuple(state.own)  # type: ignore[arg-type]


def _questions(state: State) -> dict[SeatId, int]:
    return {key: state.question_for(seat) for key, seat in state.table.seats.items()}
