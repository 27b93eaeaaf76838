"""Putting things right: rewinding, abandoning a scene, and changing any figure."""

from collections.abc import Iterator
from typing import Any

from wirefu.engine import events
from wirefu.engine.game import Game, Move, power
from wirefu.engine.state import Mark, State
from wirefu.engine.table import cast
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import table as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Choice, Dials, Offer, Pick
from wirefu.protocol.story import Amend


def _marks(state: State) -> dict[int, Mark]:
    """By line, oldest first. Of marks at the same line, the later one stands."""
    return {mark.line: mark for mark in state.marks if mark.label}


def _offer_rewind(at: Sight) -> Iterator[Offer]:
    if marks := _marks(at.state):
        choices = tuple([Choice(f"{mark.line}", mark.label) for mark in reversed(marks.values())])
        hint = "What happened since stays visible, as discarded. Table talk stands."
        fields = (Pick("to", "Back to", choices, choices[0].value),)
        yield Offer("Rewind", fields, hint=hint, confirm=True)


def _go_back(turn: Turn, mark: Mark, deed: str) -> list[CharacterId]:
    """Heroes who were made since the mark are kept, since a player wrote them. Returns those."""
    later = turn.state
    turn.record(events.Rewound(mark.line, mark.play))
    discards = Amend("discard", mark.line)
    turn.tell(f"{turn.seat.name} {deed}.", "table", tone="rewind", amends=discards)
    newcomers = [e for e in later.roster() if e.hero and e.id not in mark.play.characters]
    for hero in newcomers:
        turn.record(events.Created(hero))
        turn.game.keep_hero(turn, hero.id, later.of(turn.game.state))
    return [hero.id for hero in newcomers]


def _rewind(turn: Turn, command: c.Rewind) -> None:
    mark = _marks(turn.state)[int(command.to)]
    newcomers = _go_back(turn, mark, f"rewinds to: {mark.label}")
    turn.game.rewound(turn)
    for who in newcomers:
        cast.join(turn, who)


def _offer_abandon(at: Sight) -> Iterator[Offer]:
    if at.state.scene:
        hint = "Everything goes back to how it was before the scene, for good."
        yield Offer("Abandon the scene", hint=hint, confirm=True)


def _abandon(turn: Turn, command: c.Abandon) -> None:
    _go_back(turn, turn.state.marks[0], "abandons the scene")
    turn.record(events.SceneClosed())


def _offer_figures(at: Sight) -> Iterator[Offer]:
    if dials := tuple(at.game.figures(at.state)):
        yield Offer("Change figures", (Dials("figures", "Figures", dials),))


def _set_figures(turn: Turn, command: c.SetFigures) -> None:
    for dial in tuple(turn.game.figures(turn.state)):
        if (value := command.figures.get(dial.id)) is not None:
            turn.announce(f"sets {dial.owner}, {dial.label}: {dial.value} → {value}", "play")
            turn.game.set_figure(turn, dial.id, value)


def moves(game: Game[Any]) -> tuple[Move[Any], ...]:
    return (
        power(c.Rewind, _offer_rewind, _rewind, "scene", asks=True, reads=["marks"]),
        power(c.SetFigures, _offer_figures, _set_figures, "adjust", reads=game.figures_reads),
        power(c.Abandon, _offer_abandon, _abandon, "adjust", asks=True, reads=["scene"]),
    )
