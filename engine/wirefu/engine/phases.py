"""A game's phases as a table, run by `transitions`.

Only this machine chooses a phase. A game declares it once; the phase strip, the director's forced
moves, the deadlines and the diagram in the docs all come from that declaration.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from transitions import EventData, Machine, Transition

from wirefu.engine.state import State

if TYPE_CHECKING:
    from wirefu.engine.turn import Turn

END = "end"
"""Entering this closes the scene."""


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


@dataclass(frozen=True, eq=False)
class Edge:
    """Taken by itself after any command, as soon as its pure guard holds. The first listed wins.

    With `same_question`, commands that were already on their way are not late.
    """

    source: str | tuple[str, ...]
    dest: str
    when: Callable[[State], bool]
    label: str
    same_question: bool = False


@dataclass(frozen=True, eq=False)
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

    __slots__ = ("state",)

    def __init__(self, phase: str) -> None:
        self.state = phase


class _Step(Transition):
    """We give the machine no callbacks, and looking for them is most of what a step would cost."""

    def execute(self, event_data: EventData) -> bool:
        assert self.dest
        event_data.machine.set_state(self.dest, event_data.model)
        return True


class _Machine(Machine):
    transition_cls = _Step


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
        self._machine = _Machine(
            model=None, states=[*self.phases, END], initial=self.first.name, auto_transitions=False
        )
        links: list[Edge | Forced] = [*edges, *forced]
        # A trigger each, since the machine pays several times a guard's cost to find it shut.
        self._triggers = {link: f"{number}: {link.label}" for number, link in enumerate(links)}
        for link, trigger in self._triggers.items():
            if link.dest is not None:
                self._machine.add_transition(trigger, [*_sources(link)], link.dest)

    def open_edge(self, state: State) -> Edge | None:
        for edge in self._edges[state.phase] if state.phase else ():
            if edge.when(state):
                return edge
        return None

    def fire(self, link: Edge | Forced, phase: str) -> str:
        """The phase that a link leads to. The machine raises if it does not start from this one."""
        cursor = _Cursor(phase)
        self._machine.events[self._triggers[link]].trigger(cursor)
        return cursor.state

    def waiting(self) -> list[Phase]:
        """The phases in which a scene can wait for someone, for as long as they take."""
        return [p for name, p in self.phases.items() if self._forced[name] and not p.countdown]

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
