"""What each seat is shown, and so what it must be sent when the state changes.

Views and prompts are built for a seat first and compared afterwards, so an update never depends on
what that seat may not know.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import is_not
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from wirefu.engine.entry import Telling, lines_for
from wirefu.engine.events import Entered, Event, SceneOpened
from wirefu.engine.games import GAMES
from wirefu.engine.menu import in_order, offers_to, parts_to
from wirefu.engine.staleness import Stale, stale
from wirefu.engine.state import State
from wirefu.engine.topics import owners
from wirefu.engine.turn import NOBODY, Sight
from wirefu.protocol.base import Frozen, Part, SeatId
from wirefu.protocol.frames import Ack, Update, Welcome
from wirefu.protocol.prompt import Offer
from wirefu.protocol.story import Line

_ORDER = tuple(move.name for move in in_order(*GAMES.values()))

_T = TypeVar("_T")


class Extra(Struct, gc=False):
    """What one seat is sent beyond what all are."""

    view: dict[str, Part | None] = {}
    prompt: dict[str, list[Offer]] = {}
    lines: tuple[Line, ...] = ()
    question: int | None = None

    def added_to(self, common: Update, ack: Ack | None = None) -> Update:
        view = common.view | self.view if self.view else common.view
        lines, question = self.lines or common.lines, self.question or common.question
        return Update(common.position, lines, view, self.prompt, question, common.entered, ack)


class News(Frozen, frozen=True):
    common: Update
    extras: defaultdict[SeatId, Extra]


class Mirror:
    """One table's state, as its seats see it. `offers` is by command, and then by seat."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.offers: dict[str, dict[SeatId, list[Offer]]] = {}
        self._public: dict[str, Part] = {}
        self._private: dict[str, dict[SeatId, Part]] = {}
        self._topics = _topics(state)
        self._refresh_all(state, defaultdict(Extra))

    def welcome(self, seat: SeatId, now: int, since: int, page: Iterable[Telling]) -> Welcome:
        """`page` is the story after position `since`."""
        position, question = self.state.position, _questions(self.state)[seat]
        view, prompt = self._public | _share(self._private, seat), _share(self.offers, seat)
        lines = lines_for(seat, page)
        return Welcome(seat, position, question, now, view, prompt, _ORDER, since, lines)

    def advance(self, state: State, events: Sequence[Event], telling: Telling) -> News:
        """Move to the state after one entry."""
        old, self.state = self.state, state
        before, self._topics = self._topics, _topics(state)
        extras: defaultdict[SeatId, Extra] = defaultdict(Extra)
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

    def _refresh_all(
        self, old: State, extras: defaultdict[SeatId, Extra]
    ) -> dict[str, Part | None]:
        """The table has changed, so the game may be another, with other parts and moves."""
        work = stale(GAMES[self.state.table.game], None, None, self.state.phase)
        for name in sorted(self.offers.keys() - {move.name for move, _ in work.moves}):
            for seat in self.offers.pop(name):
                extras[seat].prompt[name] = []
        for name in sorted(self._private.keys() - {window.name for window, _ in work.private}):
            for seat in self._private.pop(name):
                extras[seat].view[name] = None
        gone = sorted(self._public.keys() - {window.name for window in work.public})
        for name in gone:
            del self._public[name]
        return dict.fromkeys(gone) | self._refresh(work, old, extras)

    def _refresh(
        self, work: Stale, old: State, extras: defaultdict[SeatId, Extra]
    ) -> dict[str, Part | None]:
        """Returns the public parts that changed, and adds all else to `extras`."""
        at, public = Sight(self.state, NOBODY, GAMES), {}
        for window in work.public:
            if (part := window.show(at)) != self._public.get(window.name):
                public[window.name] = part
                if part is None:
                    del self._public[window.name]
                else:
                    self._public[window.name] = part
        everyone = self.state.table.seats
        owning = owners(old, self.state, work.own_topics) if work.own_topics else ()
        for window, narrow in work.private:
            parts = parts_to(owning if narrow else everyone, window, at)
            for seat in _renew(self._private, window.name, parts, owning if narrow else None):
                extras[seat].view[window.name] = parts.get(seat)
        for name in work.closed:
            for seat in self.offers.pop(name, ()):
                extras[seat].prompt[name] = []
        for move, narrow in work.moves:
            offers = offers_to(owning if narrow else everyone, move, at)
            for seat in _renew(self.offers, move.name, offers, owning if narrow else None):
                extras[seat].prompt[move.name] = offers.get(seat, [])
        return public


def _renew(
    shown: dict[str, dict[SeatId, _T]],
    name: str,
    fresh: dict[SeatId, _T],
    only: Iterable[SeatId] | None,
) -> Iterable[SeatId]:
    """Replace what all seats, or `only` some, are shown under a name. Returns whose is new."""
    if name not in shown:
        if fresh:
            shown[name] = fresh
        return fresh
    kept, changed = shown[name], []
    for seat in kept | fresh if only is None else only:
        if seat not in fresh:
            if kept.pop(seat, None) is not None:
                changed.append(seat)
        elif fresh[seat] != kept.get(seat):
            kept[seat] = fresh[seat]
            changed.append(seat)
    return changed


def _topics(state: State) -> tuple[object, ...]:
    return astuple(state) + astuple(state.own)  # type: ignore[arg-type]


def _questions(state: State) -> dict[SeatId, int]:
    return {key: state.question_for(seat) for key, seat in state.table.seats.items()}


def _share(shown: Mapping[str, Mapping[SeatId, _T]], seat: SeatId) -> dict[str, _T]:
    """Sorted, since the order in which they came up may depend on what other seats were shown."""
    return {name: shown[name][seat] for name in sorted(shown) if seat in shown[name]}
