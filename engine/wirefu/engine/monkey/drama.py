"""Dramatic Actions: beginning one, turns, Strikes and conceding."""

from collections.abc import Iterator

from msgspec.structs import replace

from wirefu.engine.evolve import put
from wirefu.engine.game import Move, for_each, power
from wirefu.engine.monkey import actions, events, stage
from wirefu.engine.monkey.scoring import OUT
from wirefu.engine.monkey.state import Drama, Monkey
from wirefu.engine.state import State
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import counted, listed
from wirefu.protocol import limits
from wirefu.protocol import monkey as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Offer, PickMany, Text, Toggle
from wirefu.protocol.refusal import Refusal


def _running(state: State) -> Drama:
    drama = state.of(Monkey).drama
    assert drama
    return drama


def can_begin(state: State) -> bool:
    return state.of(Monkey).drama is None and stage.both_sides(state, state.cast)


def _offer_begin(at: Sight) -> Iterator[Offer]:
    if can_begin(at.state):
        cast = at.state.cast
        fields = (
            PickMany("who", "Who takes part", at.state.choices(cast), 2, len(cast), cast),
            Text("stakes", "At stake", longest=limits.LINE_LENGTH, optional=True),
            Toggle("final", "The scene ends with it"),
        )
        hint = "Every Action lost is a Strike, and three put a participant out."
        yield Offer("Begin a Dramatic Action", fields, hint=hint, rule=_TWO_SIDES)


_TWO_SIDES = "A Dramatic Action needs at least one Immortal and one opposing force."


def _vet_begin(at: Sight, command: c.BeginDrama) -> None:
    if not stage.both_sides(at.state, command.who):
        raise Refusal("rule", _TWO_SIDES)


def begin(turn: Turn, command: c.BeginDrama) -> None:
    turn.mark("Before the Dramatic Action")
    bystanders = tuple(who for who in turn.state.cast if who not in command.who)
    stakes = command.stakes.strip()
    turn.record(events.DramaSet(Drama(stakes, command.final, bystanders)))
    heroes = listed(turn.name(who) for who in command.who if turn.state.is_hero(who))
    foes = listed(turn.name(who) for who in command.who if not turn.state.is_hero(who))
    at_stake = f" At stake: {stakes.rstrip('.')}." if stakes else ""
    turn.tell(f"A Dramatic Action: {heroes} against {foes}.{at_stake}", tone="enter")
    turn.ask()


def end_turn(turn: Turn, who: CharacterId) -> None:
    """A turn by someone who has had one already is the first of a new round."""
    drama = _running(turn.state)
    gone = (who,) if who in drama.gone else (*drama.gone, who)
    turn.record(events.DramaSet(replace(drama, gone=gone)))


def set_strikes(turn: Turn, who: CharacterId, strikes: int) -> None:
    drama = _running(turn.state)
    turn.record(events.DramaSet(replace(drama, strikes=put(drama.strikes, who, strikes))))
    if strikes >= OUT:
        actions.drop_if_in(turn, who)


def strike(turn: Turn, who: CharacterId) -> None:
    strikes = min(OUT, _running(turn.state).strikes.get(who, 0) + 1)
    set_strikes(turn, who, strikes)
    out = ", and is out" * (strikes == OUT)
    turn.tell(f"{turn.name(who)} has {counted(strikes, 'Strike')}{out}.", tone="out" if out else "")


def close(turn: Turn) -> None:
    """Strikes end with the Action."""
    if outcome := stage.outcome(turn.state):
        turn.tell(f"The Dramatic Action is over. {outcome}")
    turn.record(events.DramaSet(None))


@for_each(stage.standing)
def _offer_concede(state: State, who: CharacterId) -> Iterator[Offer]:
    name = state.name(who)
    hint = f"{name} is out of this Dramatic Action."
    yield Offer(f"Concede: {name}", (), {"who": who}, hint, confirm=True)


def _concede(turn: Turn, command: c.Concede) -> None:
    turn.mark(f"Before {turn.name(command.who)} conceded")
    turn.tell(f"{turn.name(command.who)} concedes.", tone="out")
    set_strikes(turn, command.who, OUT)


CONCEDE = Move(
    c.Concede, _offer_concede, _concede,
    phases=["story", "answer", "draw", "play", "resolve"], reads=stage.LAYOUT,
)  # fmt: skip
BEGIN = power(
    c.BeginDrama, _offer_begin, begin, "scene",
    phases=["story"], asks=True, vet=_vet_begin, reads=stage.LAYOUT,
)  # fmt: skip
