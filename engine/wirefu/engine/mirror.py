"""What each watching seat has been shown, and so what it must be sent when the state changes.

Views and prompts are built for a seat first and compared afterwards, so an update never depends on
what that seat may not know.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import astuple

from wirefu.engine.entry import Telling, lines_for
from wirefu.engine.events import Entered, Event, SceneOpened
from wirefu.engine.game import Game, Move, Topics, Window
from wirefu.engine.games import GAMES
from wirefu.engine.menu import in_order, moves_of, offers_of, windows_of
from wirefu.engine.state import State
from wirefu.engine.turn import NOBODY, Sight
from wirefu.protocol.base import Part, Role, SeatId
from wirefu.protocol.frames import Update, Welcome
from wirefu.protocol.prompt import Offer

Changed = frozenset[str] | None
"""The topics that changed. None is all of them."""

_ORDER = tuple(move.name for move in in_order(*GAMES.values()))


class _Shown:
    __slots__ = ("prompt", "question", "view")

    def __init__(self) -> None:
        self.view: dict[str, Part] = {}
        self.prompt: dict[str, list[Offer]] = {}
        self.question = -1


class Mirror:
    """One table's state, as its watching seats see it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._public: dict[str, Part] = {}
        self._seats: dict[SeatId, _Shown] = {}
        self._refresh_public(None)

    def welcome(self, seat: SeatId, now: int, since: int, page: Iterable[Telling]) -> Welcome:
        """Start to watch for a seat. `page` is the story after position `since`."""
        if seat not in self._seats:
            self._seats[seat] = _Shown()
            self._refresh(seat, None)
        shown = self._seats[seat]
        view = {**self._public, **shown.view}
        lines = lines_for(seat, page)
        position = self.state.position
        return Welcome(
            seat, position, shown.question, now, view, dict(shown.prompt), _ORDER, since, lines
        )

    def forget(self, seat: SeatId) -> None:
        self._seats.pop(seat, None)

    def advance(
        self, state: State, events: Sequence[Event], telling: Telling
    ) -> dict[SeatId, Update]:
        """Move to the state after one entry. Seats that get the same news share one `Update`."""
        changed = _changed(self.state, state)
        self.state = state
        public = self._refresh_public(changed)
        entered = tuple(e.phase for e in events if isinstance(e, Entered | SceneOpened))
        open_to_all = all(told.to is None for told in telling.told)
        common = Update(
            state.position, tuple(telling.lines_for(NOBODY.id)), public, {}, None, entered
        )
        updates = {}
        for seat in list(self._seats):
            if seat not in state.table.seats:
                del self._seats[seat]
                continue
            view, prompt, question = self._refresh(seat, changed)
            if open_to_all and not view and not prompt and question is None:
                updates[seat] = common
            else:
                lines = common.lines if open_to_all else tuple(telling.lines_for(seat))
                view = {**public, **view}
                updates[seat] = Update(state.position, lines, view, prompt, question, entered)
        return updates

    def _refresh_public(self, changed: Changed) -> dict[str, Part | None]:
        at = Sight(self.state, NOBODY, GAMES)
        return _refresh_view(self._public, at, changed, private=False)

    def _refresh(
        self, seat: SeatId, changed: Changed
    ) -> tuple[dict[str, Part | None], dict[str, list[Offer]], int | None]:
        shown, state = self._seats[seat], self.state
        at = Sight(state, state.table.seats[seat], GAMES)
        view = _refresh_view(shown.view, at, changed, private=True)
        prompt: dict[str, list[Offer]] = {}
        moves = _stirred_moves(at.game, at.seat.role, changed)
        for move in moves:
            offers = offers_of(move, at)
            if offers != shown.prompt.get(move.name, []):
                prompt[move.name] = offers
        if changed is None:  # The game or the seat's role may have changed.
            prompt |= {name: [] for name in shown.prompt.keys() - {move.name for move in moves}}
            prompt = dict(sorted(prompt.items()))
        for name, offers in prompt.items():
            if offers:
                shown.prompt[name] = offers
            else:
                del shown.prompt[name]
        question = state.question_for(at.seat)
        news = None if question == shown.question else question
        shown.question = question
        return view, prompt, news


def _refresh_view(
    shown: dict[str, Part], at: Sight, changed: Changed, *, private: bool
) -> dict[str, Part | None]:
    parts = {w.name: w.show(at) for w in _stirred_windows(at.game, private, changed)}
    if changed is None:
        parts = dict.fromkeys(shown) | parts
    news = {name: part for name, part in parts.items() if part != shown.get(name)}
    for name, part in news.items():
        if part is None:
            del shown[name]
        else:
            shown[name] = part
    return news


def _changed(old: State, new: State) -> Changed:
    """Immutable state shares what did not change, so identity tells."""
    if old.table is not new.table:
        return None
    topics = _differing(old, new)
    if old.play is not new.play:
        topics += _differing(old.play, new.play)
        kind = GAMES[new.table.game].state
        topics += _differing(old.of(kind), new.of(kind))
    return frozenset(topics)


def _differing(old: Any, new: Any) -> list[str]:
    fields = zip(old.__struct_fields__, astuple(old), astuple(new), strict=True)
    return [name for name, before, after in fields if before is not after]


def _stirs(changed: Changed, reads: Topics) -> bool:
    if changed is None:
        return True
    return changed != {"position"} if reads is None else not changed.isdisjoint(reads)


@lru_cache(maxsize=4096)
def _stirred_moves(game: Game[Any], role: Role, changed: Changed) -> tuple[Move[Any], ...]:
    return tuple(
        move
        for move in moves_of(game).values()
        if role in move.roles
        and (_stirs(changed, move.reads) or (move.phases and _stirs(changed, ["scene"])))
    )


@lru_cache(maxsize=4096)
def _stirred_windows(game: Game[Any], private: bool, changed: Changed) -> tuple[Window, ...]:
    return tuple(w for w in windows_of(game) if w.private == private and _stirs(changed, w.reads))
