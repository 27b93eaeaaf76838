"""Wushu's machine: freeform → narration → roll → narration again, or the coup de grace.

- A roll empties every pool and takes every Ready back, which is what leads out of `roll`.
- An open flag holds the automatic roll, never a forced one.
- The scene ends only from the coup de grace, so a victory is always narrated or waived.
"""

from collections.abc import Iterator
from functools import partial

from wirefu.engine.game import Wait
from wirefu.engine.phases import END, Edge, Forced, Phase, Phases
from wirefu.engine.state import State
from wirefu.engine.stragglers import says
from wirefu.engine.turn import Turn
from wirefu.engine.words import counted
from wirefu.engine.wushu import ending, events, fight, roll
from wirefu.engine.wushu.ending import FIGHTING
from wirefu.engine.wushu.splits import unseal_all
from wirefu.engine.wushu.state import Wushu
from wirefu.protocol.base import DIRECTOR


def _all_engaged(state: State) -> bool:
    heroes = fight.standing(state, heroes=True)
    return bool(heroes) and set(heroes) <= set(state.of(Wushu).engaged)


def _all_ready(state: State) -> bool:
    game = state.of(Wushu)
    if game.flags or not game.orders:
        return False
    return _has_pools(state) and not fight.stragglers(state)


def _has_pools(state: State) -> bool:
    return bool(fight.pools(state))


def _decided(state: State) -> bool:
    return fight.winner(state) is not None


def _coup_due(state: State) -> bool:
    return bool(state.of(Wushu).coups and ending.owed(state)) or fight.winner(state) is not None


def _some_absent(state: State) -> bool:
    return 0 < len(fight.sealers(state)) < len(fight.pools_by_character(state))


def _count_down(turn: Turn) -> None:
    if not turn.state.table.countdown and _all_ready(turn.state):
        roll.roll_everyone(turn)


def _who_has_not_spoken(state: State) -> Iterator[str]:
    for who in fight.standing(state, heroes=True):
        if who not in state.of(Wushu).engaged:
            yield f"{state.name(who)} is in the fight, with no dice yet."


def _how_stragglers_roll(state: State, *, resting: bool = False) -> Iterator[str]:
    game, absent = state.of(Wushu), roll.absentees(state) if resting else set()
    for who in state.cast:
        if who in absent:
            yield f"{state.name(who)} sits this round out, unharmed."
    for pool in fight.stragglers(state):
        if not {pool.who, pool.against} & absent:
            usual = pool.id in game.habits
            how = (
                "their last trait and split"
                if usual
                else "their best trait, one Yin, the rest Yang"
            )
            yield f"{pool.name} rolls {counted(pool.total(game), 'die', 'dice')}: {how}."
    if game.flags:
        yield "The flagged posts stand."


def _who_is_silenced(state: State) -> Iterator[str]:
    for who in ending.owed(state):
        yield f"{state.name(who)} does not narrate the coup de grace."


def _reopen(turn: Turn) -> None:
    turn.record(events.Engaged(()))


PHASES = Phases(
    [
        Phase("freeform", "Freeform"),
        Phase("narration", "Narration"),
        Phase("roll", "Roll", _count_down, countdown=True),
        Phase("coup_de_grace", "Coup de grace", ending.open_coup),
    ],
    [
        Edge(FIGHTING, "coup_de_grace", _coup_due, "something is ended"),
        Edge("freeform", "narration", _all_engaged, "every hero has spoken", same_question=True),
        Edge("narration", "roll", _all_ready, "all are ready"),
        Edge("roll", "narration", lambda s: not _all_ready(s), "rolled, or Ready taken back"),
        Edge("coup_de_grace", END, lambda s: not ending.owed(s) and _decided(s), "a side has won"),
        Edge("coup_de_grace", "narration", lambda s: not ending.owed(s), "both sides stand"),
    ],
    [
        Forced(
            "begin", "freeform", "narration", "Begin the first round",
            _who_has_not_spoken, same_question=True,
        ),
        Forced(
            "roll", "narration", "roll", "Roll now",
            _how_stragglers_roll, roll.roll_everyone, _has_pools,
        ),
        Forced(
            "roll_without", "narration", "roll", "Roll without the absent",
            partial(_how_stragglers_roll, resting=True), roll.roll_the_ready, _some_absent,
        ),
        Forced("hurry", "roll", None, "Roll at once", _how_stragglers_roll, roll.roll_everyone),
        Forced(
            "finish", "coup_de_grace", END, "Close the scene",
            _who_is_silenced, ending.waive_coups, _decided,
        ),
        Forced(
            "fight_on", "coup_de_grace", "narration", "Fight on",
            _who_is_silenced, ending.waive_coups, lambda s: not _decided(s),
        ),
        Forced(
            "reopen", "narration", "freeform", "Back to freeform",
            says("Everyone keeps their dice, and says again what they are doing."), _reopen,
        ),
        Forced(
            "heroes_win", FIGHTING, "coup_de_grace", "Call it for the heroes",
            says("Nobody rolls this round."), partial(ending.declare, winner="heroes"),
        ),
        Forced(
            "heroes_lose", FIGHTING, "coup_de_grace", "Call it for the opposition",
            says("Nobody rolls this round."), partial(ending.declare, winner="opposition"),
        ),
        Forced(
            "hold", "roll", "narration", "Back to narration",
            says("Everyone's Ready is taken back."), unseal_all,
        ),
    ],
)  # fmt: skip

WAITS = (*fight.LAYOUT, "engaged", "orders", "flags", "coups")


def awaited(state: State) -> list[Wait]:
    game = state.of(Wushu)
    if state.phase == "coup_de_grace":
        return [Wait(who, "narrate the coup de grace") for who in ending.owed(state)]
    if not _has_pools(state):
        return [Wait(DIRECTOR, "bring in a hero, once someone has one")]
    if state.phase == "freeform":
        silent = [who for who in fight.standing(state, heroes=True) if who not in game.engaged]
        return [Wait(who, "say what they do") for who in silent]
    late = {pool.who: None for pool in fight.stragglers(state)}
    waits = [Wait(who, "narrate and get ready") for who in late]
    return [*waits, Wait(DIRECTOR, "rule on a flagged post")] if game.flags else waits
