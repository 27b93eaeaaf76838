"""Rule Zero: anyone may flag a post, and the roll waits until that is settled."""

from collections.abc import Iterator

from wirefu.engine.game import EVERYONE, Move, power
from wirefu.engine.table import posts
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.wushu import events
from wirefu.engine.wushu.state import Wushu
from wirefu.protocol import wushu as c
from wirefu.protocol.base import LineId
from wirefu.protocol.prompt import Offer


def _offer_flag(at: Sight) -> Iterator[Offer]:
    if at.state.scene:
        hint = "It breaks the tone or the stakes. Its author rewrites it, or the director rules."
        yield Offer("Veto", (posts.open_post(),), hint=hint)


def _flag(turn: Turn, command: c.Flag) -> None:
    author = turn.state.table.seats.get(posts.author_of(turn.state, command.line))
    label = f"{author.name}'s post" if author else "a post"
    turn.record(events.Flagged(command.line, label))
    turn.tell(f"{turn.seat.name} vetoes {label}.", tone="flag")


def _offer_ruling(at: Sight) -> Iterator[Offer]:
    for line, label in at.state.of(Wushu).flags.items():
        for ruling, hint in (("uphold", "The post is withdrawn."), ("dismiss", "The post stands.")):
            fixed = {"post": str(line), "ruling": ruling}
            yield Offer(f"{ruling.capitalize()} the veto of {label}", (), fixed, hint, due=True)


def _rule(turn: Turn, command: c.RuleOnFlag) -> None:
    line = LineId(int(command.post))
    label = turn.state.of(Wushu).flags[line]
    verb = "upholds" if command.ruling == "uphold" else "dismisses"
    turn.announce(f"{verb} the veto of {label}", "play")
    if command.ruling == "uphold":
        posts.withdraw(turn, line)
    else:
        turn.record(events.Flagged(line, None))


MOVES = (
    Move(c.Flag, _offer_flag, _flag, "line", EVERYONE, asks=False, reads=["scene"]),
    power(c.RuleOnFlag, _offer_ruling, _rule, "move", reads=["flags"]),
)
