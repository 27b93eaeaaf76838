"""Out of character: talk, whispers and plain dice. None of it earns anything, or is rewound."""

from collections.abc import Iterator

from wirefu.engine.game import EVERYONE, Move
from wirefu.engine.table.seats import others, seat_pick
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import limits
from wirefu.protocol import table as c
from wirefu.protocol.prompt import Number, Offer, Text
from wirefu.protocol.story import Dice

_WORDS = Text("text", "Table talk", "talk", limits.TEXT_LENGTH)
_WHISPERED = Text("text", "Whisper", "talk", limits.TEXT_LENGTH)
_DICE = (Number("count", "Dice", 1, limits.PLAIN_DICE, 1), Number("sides", "Sides", 2, 100, 6))


def _talk(turn: Turn, command: c.Talk) -> None:
    turn.quote(command.text, "talk")


def _offer_whisper(at: Sight) -> Iterator[Offer]:
    if seats := [seat for seat in others(at) if seat.persona is None]:
        yield Offer("Whisper", (seat_pick("to", "To", seats), _WHISPERED))


def _whisper(turn: Turn, command: c.Whisper) -> None:
    note = f"whispered to {turn.state.table.seats[command.to].name}"
    turn.quote(command.text, "talk", note=note, to=(turn.seat.id, command.to))


def _roll(turn: Turn, command: c.RollDice) -> None:
    faces = tuple(turn.chance.die("plain", command.sides) for _ in range(command.count))
    dice = f"{command.count}d{command.sides}"
    turn.tell(f"{turn.seat.name} rolls {dice}: {sum(faces)}.", "dice", shows=[Dice(dice, faces)])


def _offer_talk(at: Sight) -> Iterator[Offer]:
    yield Offer("Talk", (_WORDS,))


def _offer_roll(at: Sight) -> Iterator[Offer]:
    yield Offer("Roll plain dice", _DICE)


MOVES = (
    Move(c.Talk, _offer_talk, _talk, "talk", EVERYONE, asks=False, reads=()),
    Move(c.Whisper, _offer_whisper, _whisper, "talk", EVERYONE, asks=False, reads=()),
    Move(c.RollDice, _offer_roll, _roll, "talk", EVERYONE, asks=False, reads=()),
)
