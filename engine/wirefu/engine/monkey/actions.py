"""Up to the draw: Quick Actions, and beginning, answering or taking back a Simple Action."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wirefu.engine import opposed
from wirefu.engine.evolve import put
from wirefu.engine.game import Move, for_each
from wirefu.engine.monkey import events, scoring, stage
from wirefu.engine.monkey.sheets import UNSKILLED, Sheet
from wirefu.engine.monkey.state import Action, Monkey, Side
from wirefu.engine.odds.monkey import Draw, chance_to_win
from wirefu.engine.state import State
from wirefu.engine.table import posts
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import counted
from wirefu.protocol import monkey as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Choice, Offer, Pick, Preview

_MEETING = posts.story_text("How do you meet it?", optional=True)


def parties(state: State) -> tuple[CharacterId, ...]:
    action = state.of(Monkey).action
    return action.parties if action else ()


def running(state: State) -> Action:
    action = state.of(Monkey).action
    assert action
    return action


def rated(skill: c.Skill) -> str:
    return "no fitting skill" if skill == UNSKILLED else f"{skill.name} {skill.rank}"


@derived(["sheets"])
def _skills(state: State) -> dict[CharacterId, Pick]:
    return {who: _skill_pick(sheet) for who, sheet in state.of(Monkey).sheets.items()}


def _skill_pick(sheet: Sheet) -> Pick:
    choices = [Choice(str(index), rated(skill)) for index, skill in enumerate(sheet.skills)]
    return Pick("skill", "Skill", (*choices, Choice(c.NO_SKILL, UNSKILLED.name)), sheet.best())


def note_acted(turn: Turn, who: CharacterId) -> None:
    if who not in turn.state.of(Monkey).acted:
        turn.record(events.Acted(who))


@for_each(lambda state: filter(state.is_hero, state.cast))
def _offer_quick(state: State, who: CharacterId) -> Iterator[Offer]:
    hint = "No cards. The narrator tells how well it goes, by your rank."
    fields = (opposed.ATTEMPT, _skills(state)[who])
    due = who in stage.yet_to_act(state) and not stage.opponents(state, who)
    yield Offer(f"Quick Action: {state.name(who)}", fields, {"who": who}, hint, due=due)


def _preview_quick(at: Sight, command: c.Quick) -> Preview:
    skill = at.state.of(Monkey).sheets[command.who].skill(command.skill)
    return Preview((f"With {rated(skill)}, it {scoring.manner(skill.rank)}.",))


def _quick(turn: Turn, command: c.Quick) -> None:
    game, who = turn.state.of(Monkey), command.who
    skill = game.sheets[who].skill(command.skill)
    turn.post(who, command.text, note="Quick Action")
    turn.tell(f"{turn.name(who)} uses {rated(skill)}: it {scoring.manner(skill.rank)}.")
    turn.record(events.QuicksOwed(put(game.untold, who, skill)))
    note_acted(turn, who)


def _free_to_act(state: State) -> Sequence[CharacterId]:
    if state.of(Monkey).drama is None:
        return state.cast
    return [who] if (who := stage.whose_turn(state)) else []


@for_each(_free_to_act)
def _offer_act(state: State, who: CharacterId) -> Iterator[Offer]:
    if others := stage.opponents(state, who):
        drama = state.of(Monkey).drama is not None
        against = Pick("against", "Against", state.choices(others), others[0])
        label = f"{'Your turn' if drama else 'Simple Action'}: {state.name(who)}"
        hint = "Whoever loses takes a Strike." if drama else "One draw settles it."
        fields = (opposed.ATTEMPT, _skills(state)[who], against)
        yield Offer(label, fields, {"who": who}, hint, due=drama or who in stage.yet_to_act(state))


def _draw_of(state: State, who: CharacterId, skill: c.Skill) -> Draw:
    game = state.of(Monkey)
    colours = frozenset(each.colour for each in game.sheets[who].attitudes)
    return Draw(skill.rank + len(game.helping(who)), colours)


def _preview(at: Sight, who: CharacterId, key: str, other: CharacterId, theirs: c.Skill) -> Preview:
    mine = _draw_of(at.state, who, at.state.of(Monkey).sheets[who].skill(key))
    against = _draw_of(at.state, other, theirs)
    chance = chance_to_win(mine, against)
    text = (
        f"{counted(mine.cards, 'card')} against {against.cards} ({rated(theirs)}): "
        f"about {chance:.0%} to win, from a full deck and with every Attitude that fits."
    )
    return Preview((text,), figures={"win": chance})


def _preview_act(at: Sight, command: c.Act) -> Preview:
    sheet = at.state.of(Monkey).sheets[command.against]
    return _preview(at, command.who, command.skill, command.against, sheet.skill(sheet.best()))


def begin(turn: Turn, who: CharacterId, key: str, against: CharacterId, text: str = "") -> None:
    game = turn.state.of(Monkey)
    skill, theirs = game.sheets[who].skill(key), game.sheets[against].skills
    line = opposed.take_on(turn, who, against, text)
    # A force that has only its resistance has nothing to choose.
    resistance = theirs[0] if len(theirs) == 1 and not turn.state.is_hero(against) else None
    turn.record(events.ActionSet(Action(Side(who, skill), Side(against, resistance), line)))
    if game.last:
        turn.record(events.Shown(None))
    turn.tell(f"{turn.name(who)} takes on {turn.name(against)}, with {rated(skill)}.")


def _act(turn: Turn, command: c.Act) -> None:
    begin(turn, command.who, command.skill, command.against, command.text)


def act_by_default(turn: Turn) -> None:
    who = stage.whose_turn(turn.state)
    assert who
    begin(turn, who, turn.state.of(Monkey).sheets[who].best(), stage.opponents(turn.state, who)[0])


@for_each(lambda state: parties(state)[1:])
def _offer_answer(state: State, who: CharacterId) -> Iterator[Offer]:
    label = f"Answer {state.name(running(state).actor.who)}: {state.name(who)}"
    yield Offer(label, (_MEETING, _skills(state)[who]), {"who": who}, due=True)


def _preview_answer(at: Sight, command: c.Answer) -> Preview:
    actor = running(at.state).actor
    return _preview(at, command.who, command.skill, actor.who, actor.skill or UNSKILLED)


def _answer(turn: Turn, command: c.Answer) -> None:
    skill = turn.state.of(Monkey).sheets[command.who].skill(command.skill)
    turn.post(command.who, command.text)
    turn.record(events.ActionSet(replace(running(turn.state), opponent=Side(command.who, skill))))
    turn.tell(f"{turn.name(command.who)} answers with {rated(skill)}.")


def answer_by_default(turn: Turn) -> None:
    who = running(turn.state).opponent.who
    _answer(turn, c.Answer(who, turn.state.of(Monkey).sheets[who].best()))


def close(turn: Turn) -> None:
    """Clear the Action away, whatever point it has reached."""
    game = turn.state.of(Monkey)
    if game.deck.out:
        turn.record(events.Gathered())
    if game.action:
        turn.record(events.ActionSet(None))


def drop_if_in(turn: Turn, who: CharacterId) -> None:
    action = turn.state.of(Monkey).action
    if action and who in action.parties and action.tellers is None:
        turn.tell(f"Without {turn.name(who)}, the Action comes to nothing.")
        close(turn)


@for_each(parties)
def _offer_take_back(state: State, who: CharacterId) -> Iterator[Offer]:
    action = running(state)
    if action.side(who).card:
        yield Offer(f"Take the card back: {state.name(who)}", (), {"who": who})
    elif who == action.actor.who and not action.again and not action.actor.hand:
        yield opposed.offer_to_take_back(who)


def _take_back(turn: Turn, command: c.TakeBack) -> None:
    action = running(turn.state)
    if (side := action.side(command.who)).card:
        turn.record(events.ActionSet(action.with_side(replace(side, card=None, attitude=""))))
        return
    opposed.take_back(turn, command.who, action.line)
    close(turn)


_READS = (*stage.LAYOUT, "sheets", "acted")

MOVES = (
    Move(c.Act, _offer_act, _act, phases=["story"], preview=_preview_act, reads=_READS),
    Move(c.Quick, _offer_quick, _quick, phases=["story"], preview=_preview_quick, reads=_READS),
    Move(
        c.Answer, _offer_answer, _answer,
        phases=["answer"], preview=_preview_answer, reads=["action", "sheets"],
    ),
    Move(
        c.TakeBack, _offer_take_back, _take_back,
        phases=["answer", "draw", "play"], reads=["action"],
    ),
)  # fmt: skip
