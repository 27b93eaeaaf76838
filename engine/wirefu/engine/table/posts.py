"""Narration that earns nothing; and rewriting, withdrawing and erasing what was written."""

from collections.abc import Iterator
from functools import lru_cache

from wirefu.engine import events
from wirefu.engine.entry import position_of
from wirefu.engine.game import Move, power
from wirefu.engine.state import State
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import limits
from wirefu.protocol import table as c
from wirefu.protocol.base import LineId, SeatId
from wirefu.protocol.prompt import Offer, PickLine, Text
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.story import PROSE, Amend


@lru_cache(maxsize=1024)
def story_text(label: str, *, optional: bool = False) -> Text:
    """The field named `text` that every narrating move has."""
    return Text("text", label, "story", limits.TEXT_LENGTH, optional)


def open_post(seat: SeatId | None = None) -> PickLine:
    """The field named `line` for a post that can still be taken back."""
    return PickLine("line", "Post", ("post",), seat, open=True)


def author_of(state: State, line: LineId) -> SeatId:
    for post in state.posts:
        if post.line == line:
            return post.seat
    raise Refusal("invalid", "That is no open post: it is withdrawn, or the scene has moved on.")


def withdraw(turn: Turn, line: LineId) -> None:
    turn.record(events.Unposted(line))
    turn.tell("", "amend", speaker=turn.seat.name, amends=Amend("withdraw", line))
    turn.game.revise(turn, line, None)


def _offer_describe(at: Sight) -> Iterator[Offer]:
    if at.directs or at.state.scene is None or not at.game.scores_posts:
        yield Offer("Describe", (story_text("Add to the story"),))


def _describe(turn: Turn, command: c.Describe) -> None:
    mine = [who for who in turn.state.cast if turn.holds(who)]
    turn.post(mine[0] if len(mine) == 1 and not turn.directs else None, command.text)


def _offer_edit(at: Sight) -> Iterator[Offer]:
    if at.state.scene:
        yield Offer("Rewrite", (open_post(at.seat.id), story_text("New text")))


def _offer_withdraw(at: Sight) -> Iterator[Offer]:
    if at.state.scene:
        yield Offer("Withdraw", (open_post(at.seat.id),))


def _vet_own(at: Sight, command: c.Edit | c.Withdraw) -> None:
    if author_of(at.state, command.line) != at.seat.id:
        raise Refusal("forbidden", "That post is someone else's.")


def _edit(turn: Turn, command: c.Edit) -> None:
    turn.rewrites = position_of(command.line)
    note = turn.game.revise(turn, command.line, command.text)
    turn.quote(command.text, "amend", note=note, amends=Amend("edit", command.line))


def _withdraw(turn: Turn, command: c.Withdraw) -> None:
    withdraw(turn, command.line)


def _offer_erase(at: Sight) -> Iterator[Offer]:
    hint = "The text leaves the table's storage, with its earlier versions. This cannot be undone."
    yield Offer("Erase for good", (PickLine("line", "Text", PROSE),), hint=hint, confirm=True)


def _erase(turn: Turn, command: c.Erase) -> None:
    cited = turn.world.cited
    seen = cited.lines_for(turn.seat.id) if cited and cited.prose is not None else ()
    line = next((each for each in seen if each.id == command.line and each.kind in PROSE), None)
    if line is None:
        raise Refusal("invalid", "There is no text there to erase.")
    turn.erases = position_of(line.id)
    if any(post.line == line.id for post in turn.state.posts):
        turn.record(events.Unposted(line.id))
        turn.game.revise(turn, line.id, None)
    whose = "a whisper" if line.private else f"something that {line.speaker} wrote"
    turn.tell(f"{turn.seat.name} erases {whose}.", "table", amends=Amend("erase", line.id))


MOVES = (
    Move(c.Describe, _offer_describe, _describe, "talk", asks=False, reads=["scene"]),
    Move(c.Edit, _offer_edit, _edit, "line", asks=False, vet=_vet_own, reads=["scene"]),
    Move(c.Withdraw, _offer_withdraw, _withdraw, "line", asks=False, vet=_vet_own, reads=["scene"]),
    power(c.Erase, _offer_erase, _erase, "line", reads=()),
)
