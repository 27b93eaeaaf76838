"""A game's phases as a table, run by `transitions`.

Only this machine chooses a phase. A game declares it once; the phase strip, the director's forced
moves, the deadlines and the diagram in the docs all come from that declaration.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from transitions import Machine

from wirefu.engine.state import State

if TYPE_CHECKING:
    from wirefu.engine.turn import Turn

END = "end"
"""Entering this closes the scene."""

ADVANCE = "advance"


def always(state: State) -> bool:
    return True


def nothing(turn: Turn) -> None:
    pass


@dataclass(frozen=True)
class Phase:
    """`enter` does the phase's own work: dealing, rolling, scoring.

    In a `countdown` phase the first forced move is made after the table's few seconds.
    """

    name: str
    title: str
    enter: Callable[[Turn], None] = nothing
    countdown: bool = False


@dataclass(frozen=True)
class Edge:
    """Taken by itself after any command, as soon as its pure guard holds. The first listed wins.

    With `same_question`, commands that were already on their way are not late.
    """

    source: str | tuple[str, ...]
    dest: str
    when: Callable[[State], bool]
    label: str
    same_question: bool = False


@dataclass(frozen=True)
class Forced:
    """A way for the director to move on, whoever is missing.

    `explain` says what it does to each straggler, from public knowledge only. `apply` does that.
    The machine then goes to `dest`, or with none, wherever its edges lead. A phase's first way that
    is available is also what its deadline does, and repeating first ways must make progress.
    """

    name: str
    source: str | tuple[str, ...]
    dest: str | None
    label: str
    explain: Callable[[State], Iterable[str]]
    apply: Callable[[Turn], None] = nothing
    when: Callable[[State], bool] = always
    same_question: bool = False


def _sources(link: Edge | Forced) -> tuple[str, ...]:
    return (link.source,) if isinstance(link.source, str) else link.source


class _Cursor:
    """`transitions` changes its model in place. Our state is immutable, so it gets this instead."""

    def __init__(self, phase: str) -> None:
        self.state = phase
        self.same_question = False


class Phases:
    """The first phase opens a scene. One machine serves every table, and keeps no model."""

    def __init__(
        self, phases: Sequence[Phase], edges: Sequence[Edge], forced: Sequence[Forced]
    ) -> None:
        self.phases = {phase.name: phase for phase in phases}
        self.first = phases[0]
        self.strip = tuple((phase.name, phase.title) for phase in phases)
        self._edges = {name: [e for e in edges if name in _sources(e)] for name in self.phases}
        self._forced = {name: [f for f in forced if name in _sources(f)] for name in self.phases}
        self._machine = Machine(
            model=None, states=[*self.phases, END], initial=self.first.name, auto_transitions=False
        )
        for edge in edges:
            self._add(ADVANCE, edge, edge.dest, edge.when)
        for way in forced:
            if way.dest is not None:
                self._add(way.name, way, way.dest, always)

    def _add(
        self, trigger: str, link: Edge | Forced, dest: str, guard: Callable[[State], bool]
    ) -> None:
        def holds(cursor: _Cursor, state: State) -> bool:
            cursor.same_question = link.same_question
            return guard(state)

        self._machine.add_transition(trigger, list(_sources(link)), dest, conditions=holds)

    def fire(self, trigger: str, state: State) -> tuple[str, bool] | None:
        """The phase that a trigger leads to, and whether the question stays. None if nowhere."""
        assert state.phase is not None
        # Most commands open no edge, and asking the guards costs far less than the machine.
        if trigger == ADVANCE and not any(edge.when(state) for edge in self._edges[state.phase]):
            return None
        cursor = _Cursor(state.phase)
        moved = self._machine.events[trigger].trigger(cursor, cursor, state)
        return (cursor.state, cursor.same_question) if moved else None

    def ways(self, state: State) -> list[Forced]:
        """What the director can force now."""
        return [way for way in self._forced.get(state.phase or "", ()) if way.when(state)]

    def diagram(self) -> str:
        """The machine in Mermaid, with the director's moves marked as forced."""
        rows = ["stateDiagram-v2", f"    [*] --> {self.first.name}"]
        for name, phase in self.phases.items():
            rows.append(f"    {name}: {phase.title}")
            links = [(edge.dest, edge.label) for edge in self._edges[name]]
            links += [(way.dest, f"forced ({way.label})") for way in self._forced[name] if way.dest]
            for dest in dict.fromkeys(dest for dest, _ in links):
                labels = "<br>".join(label for to, label in links if to == dest)
                rows.append(f"    {name} --> {'[*]' if dest == END else dest}: {labels}")
        return "\n".join(rows)
