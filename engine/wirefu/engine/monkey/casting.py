"""Making Immortals and opposing forces, helpful conditions, and the figures."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wirefu.engine import opposed
from wirefu.engine.game import Move, power
from wirefu.engine.monkey import drama, events, sheets, stage
from wirefu.engine.monkey.scoring import OUT
from wirefu.engine.monkey.sheets import HIGHEST_RANK, Force, Immortal, Showdown
from wirefu.engine.monkey.state import Condition, Drama, Monkey
from wirefu.engine.state import State
from wirefu.engine.table import cast, prep
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import limits
from wirefu.protocol import monkey as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Choice, Dial, Number, Offer, Pick, Rows, Text, Toggle
from wirefu.protocol.refusal import Refusal

_COLOURS = (Choice("yang", "Yang", "red: active"), Choice("yin", "Yin", "black: passive"))
_ATTITUDE = (Text("name", "Attitude"), Pick("colour", "Colour", _COLOURS, "yang"))
_ATTITUDES = Rows("attitudes", "Attitudes", _ATTITUDE, 0, sheets.MOST_ATTITUDES)
_SKILL = (Text("name", "Skill"), Number("rank", "Rank", 1, HIGHEST_RANK, 3))


def _tidy(attitudes: Sequence[c.Attitude]) -> tuple[c.Attitude, ...]:
    return tuple(c.Attitude(each.name.strip(), each.colour) for each in attitudes)


def recruit(turn: Turn, hero: Immortal) -> None:
    who = cast.make_hero(turn, hero.name)
    turn.record(events.SheetWritten(who, hero.sheet))
    cast.introduce(turn, who, hero.sheet.describe())


def _offer_make(at: Sight) -> Iterator[Offer]:
    if cast.wants_hero(at):
        ranks = tuple({"name": "", "rank": rank} for rank in (4, 3, 2))
        pair = tuple({"name": "", "colour": each.value} for each in _COLOURS)
        fields = (
            Text("name", "Your Immortal's name"),
            Rows("skills", "Skills", _SKILL, 1, sheets.MOST_SKILLS, ranks),
            replace(_ATTITUDES, default=pair),
        )
        yield Offer("Make an Immortal", fields, hint="A skill's rank is how many cards it draws.")


def _make(turn: Turn, command: c.MakeImmortal) -> None:
    skills = tuple(c.Skill(each.name.strip(), each.rank) for each in command.skills)
    recruit(turn, Immortal(command.name, skills, _tidy(command.attitudes)))


def enter(turn: Turn, piece: Force | Showdown) -> None:
    if isinstance(piece, Showdown):
        running = turn.state.of(Monkey).drama or Drama()
        turn.record(events.DramaSet(replace(running, stakes=piece.stakes, final=piece.final)))
    elif opposed.room_for_foe(turn.state):
        who = cast.create(turn, piece.name)
        turn.record(events.SheetWritten(who, piece.sheet))
        for name in piece.conditions:
            turn.record(events.ConditionSet(turn.new_id("h"), Condition(who, name, lasting=True)))
        cast.join(turn, who)
    else:
        raise Refusal("limit", f"A scene holds at most {limits.PIECES_PER_SCENE} forces.")
    turn.tell(f"{piece.describe().rstrip('.')}.", tone="enter")


def _offer_force(at: Sight) -> Iterator[Offer]:
    if into := prep.places(at, running=opposed.room_for_foe(at.state)):
        resistance = Number("resistance", "Resistance", 1, HIGHEST_RANK, 3)
        fields = (into, Text("name", "Name"), resistance, _ATTITUDES)
        yield Offer("Add an opposing force", fields, hint="A demon, a mountain, a locked gate.")


def _place_force(turn: Turn, command: c.AddForce) -> None:
    force = Force(command.name.strip(), command.resistance, attitudes=_tidy(command.attitudes))
    prep.place(turn, command.into, force)


def _offer_condition(at: Sight) -> Iterator[Offer]:
    game = at.state.of(Monkey)
    if whom := [w for w in at.state.cast if len(game.helping(w)) < sheets.MOST_CONDITIONS]:
        fields = (
            Pick("who", "It helps", at.state.choices(whom)),
            Text("name", "Condition"),
            Toggle("lasting", "For the whole scene"),
        )
        yield Offer("Name a helpful condition", fields, hint="It adds one card to their next draw.")


def _name_condition(turn: Turn, command: c.NameCondition) -> None:
    condition = Condition(command.who, command.name.strip(), command.lasting)
    turn.record(events.ConditionSet(turn.new_id("h"), condition))
    span = "every draw" if command.lasting else "their next Action"
    turn.tell(f"{condition.name}: one more card for {turn.name(command.who)}, in {span}.")


def _offer_lift(at: Sight) -> Iterator[Offer]:
    conditions = at.state.of(Monkey).conditions.items()
    if choices := tuple(Choice(key, each.name, at.name(each.who)) for key, each in conditions):
        yield Offer("End a condition", (Pick("condition", "Condition", choices),))


def _lift(turn: Turn, command: c.LiftCondition) -> None:
    condition = turn.state.of(Monkey).conditions[command.condition]
    turn.record(events.ConditionSet(command.condition, None))
    turn.tell(f"{condition.name} no longer helps {turn.name(condition.who)}.")


def figures(state: State) -> Iterator[Dial]:
    game = state.of(Monkey)
    for who in stage.participants(state):
        assert game.drama
        yield Dial(
            f"strikes:{who}", state.name(who), "Strikes", game.drama.strikes.get(who, 0), 0, OUT
        )
    yield from _ranks(state)


@derived(["sheets"])
def _ranks(state: State) -> list[Dial]:
    return [
        Dial(f"{index}:{who}", state.name(who), skill.name, skill.rank, 1, HIGHEST_RANK)
        for who, sheet in state.of(Monkey).sheets.items()
        for index, skill in enumerate(sheet.skills)
    ]


def set_figure(turn: Turn, figure: str, value: int) -> None:
    what, _, key = figure.partition(":")
    who = CharacterId(key)
    if what == "strikes":
        drama.set_strikes(turn, who, value)
        return
    sheet = turn.state.of(Monkey).sheets[who]
    skills = [*sheet.skills]
    skills[int(what)] = replace(skills[int(what)], rank=value)
    turn.record(events.SheetWritten(who, replace(sheet, skills=tuple(skills))))


MOVES = (
    Move(c.MakeImmortal, _offer_make, _make, "hero", asks=False, reads=["characters"]),
    power(
        c.NameCondition, _offer_condition, _name_condition, "scene", reads=["cast", "conditions"]
    ),
    power(c.LiftCondition, _offer_lift, _lift, "adjust", reads=["conditions"]),
    power(c.AddForce, _offer_force, _place_force, "prepare", reads=["scene", "characters"]),
)
