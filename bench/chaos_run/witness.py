"""A client that writes down all that it is told."""

from dataclasses import dataclass, field

from wirefu.client import Client
from wirefu.protocol.frames import Ack, ServerFrame, Update, Welcome
from wirefu.protocol.story import Line


@dataclass
class Testimony:
    """`spans` are the stretches of the log that the seat was told of, as (after, until).

    `sights` are its position, question, view and prompt whenever its link dropped, and at the end.
    """

    seat: str = ""
    acks: list[Ack] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    sights: dict[int, tuple[int, dict, dict]] = field(default_factory=dict)


class Witness(Client):
    def __init__(self, link, name=""):
        super().__init__(link, name=name)
        self.testimony = Testimony()
        self.listeners.append(self._note)

    def _note(self, frame: ServerFrame | None, new: list[Line]) -> None:
        told = self.testimony
        match frame:
            case Welcome():
                told.seat = frame.seat
                told.lines += frame.lines
                told.spans.append((frame.since, frame.position))
            case Update():
                told.lines += frame.lines
                told.spans[-1] = told.spans[-1][0], frame.position
                told.acks += [frame.ack] if frame.ack else []
            case None:
                self.note_sight()

    def note_sight(self) -> None:
        seen = self.seen
        if seen.position:
            view = {name: part for name, part in seen.view.items() if name != "presence"}
            self.testimony.sights[seen.position] = seen.question, view, seen.prompt
