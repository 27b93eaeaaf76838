"""The director's side of the fight: threats, side goals, nemeses, their reach and their exits."""

from collections.abc import Iterator

from msgspec.structs import replace

from wirefu.engine.game import power
from wirefu.engine.state import State
from wirefu.engine.table import cast, prep
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import listed
from wirefu.engine.wushu import events, fight, sheets
from wirefu.engine.wushu.fight import LAYOUT
from wirefu.engine.wushu.heroes import trait_rows, traits_from
from wirefu.engine.wushu.sheets import Goal, Nemesis, Sheet, Terms, Threat, Trait
from wirefu.engine.wushu.state import Fighter, Reach, Stack, Wushu
from wirefu.protocol import limits
from wirefu.protocol import wushu as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Choice, Number, Offer, Pick, PickMany, Text, Toggle
from wirefu.protocol.refusal import Refusal

_NAME = Text("name", "Name")


def _has_room(state: State) -> bool:
    held = len(state.of(Wushu).stacks) + len(fight.side(state, heroes=False))
    return held < limits.PIECES_PER_SCENE and cast.room_for(state)


def enter(turn: Turn, piece: Threat | Goal | Nemesis | Terms) -> None:
    if not isinstance(piece, Terms) and not _has_room(turn.state):
        raise Refusal("limit", f"A scene holds at most {limits.PIECES_PER_SCENE} things.")
    match piece:
        case Terms(limit, stakes):
            turn.record(events.TermsSet(limit, stakes))
        case Threat(name, size):
            turn.record(events.StackSet(turn.new_id("t"), Stack(name, size, size)))
        case Goal(name, size, rounds):
            goal = Stack(name, size, size, goal=True, rounds=rounds or None)
            turn.record(events.StackSet(turn.new_id("t"), goal))
        case Nemesis():
            _add_nemesis(turn, piece)
    turn.tell(f"{piece.describe().rstrip('.')}.", tone="enter")
    if turn.state.of(Wushu).declared and not isinstance(piece, Terms):
        turn.record(events.Declared(None))


def _add_nemesis(turn: Turn, nemesis: Nemesis, faces: Reach = None) -> None:
    who = cast.create(turn, nemesis.name)
    turn.record(events.SheetWritten(who, Sheet(nemesis.traits, nemesis.blurb)))
    turn.record(events.FighterSet(who, Fighter(nemesis.chi, faces=faces, shared=nemesis.shared)))
    cast.join(turn, who)


def _offer_threat(at: Sight) -> Iterator[Offer]:
    if into := prep.places(at, running=_has_room(at.state)):
        size = Number("size", "Size (15 to 20 for a party)", 1, sheets.LARGEST_THREAT, 15)
        yield Offer("Add a threat", (into, _NAME, size), hint="Mooks, or anything inanimate.")


def _place_threat(turn: Turn, command: c.AddThreat) -> None:
    prep.place(turn, command.into, Threat(command.name.strip(), command.size))


def _offer_goal(at: Sight) -> Iterator[Offer]:
    if into := prep.places(at, running=_has_room(at.state)):
        size = Number("size", "Size", 1, sheets.LARGEST_THREAT, 6)
        rounds = Number("rounds", "Rounds to do it in (0 for no limit)", 0, sheets.MOST_ROUNDS, 0)
        yield Offer("Add a side goal", (into, _NAME, size, rounds), hint="It scores no hits.")


def _place_goal(turn: Turn, command: c.AddGoal) -> None:
    prep.place(turn, command.into, Goal(command.name.strip(), command.size, command.rounds))


def _offer_nemesis(at: Sight) -> Iterator[Offer]:
    if into := prep.places(at, running=_has_room(at.state)):
        traits = trait_rows(sheets.MOST_TRAITS, [Trait("Villainy", 4)])
        chi = Number("chi", "Chi", 0, sheets.MOST_NEMESIS_CHI, 3)
        shared = Toggle("shared", "One pool only, and the heroes share one limit")
        yield Offer("Add a nemesis", (into, _NAME, traits, chi, shared))


def _place_nemesis(turn: Turn, command: c.AddNemesis) -> None:
    nemesis = Nemesis(
        command.name.strip(), traits_from(command.traits), command.chi, command.shared
    )
    prep.place(turn, command.into, nemesis)


def _offer_terms(at: Sight) -> Iterator[Offer]:
    if into := prep.places(at):
        game = at.state.of(Wushu)
        limit = Number(
            "limit", "Dice limit (4 to 10 is usual)", 1, sheets.HIGHEST_LIMIT, game.limit
        )
        stakes = Text("stakes", "At stake", "line", limits.LINE_LENGTH, True, game.stakes)
        yield Offer("Set the limit and the stakes", (into, limit, stakes))


def _place_terms(turn: Turn, command: c.SetTerms) -> None:
    prep.place(turn, command.into, Terms(command.limit, command.stakes.strip()), replaces=True)


def _threats(state: State) -> dict[str, Stack]:
    return {key: s for key, s in state.of(Wushu).stacks.items() if s.open and not s.goal}


def _foes(state: State) -> dict[str, tuple[str, Reach]]:
    fighters = state.of(Wushu).fighters
    foes = {key: (stack.name, stack.reach) for key, stack in _threats(state).items()}
    nemeses = fight.standing(state, heroes=False)
    return foes | {who: (state.name(who), fighters[who].faces) for who in nemeses}


def _offer_reach(at: Sight) -> Iterator[Offer]:
    if heroes := fight.side(at.state, heroes=True):
        for key, (name, reach) in _foes(at.state).items():
            now = tuple(fight.within(reach, heroes))
            field = PickMany(
                "heroes", "Within reach", at.state.choices(heroes), 0, len(heroes), now
            )
            yield Offer(f"Set the reach of {name}", (field,), {"foe": key})


def _change_foe(turn: Turn, foe: str, stack: dict[str, object], fighter: dict[str, object]) -> None:
    game, who = turn.state.of(Wushu), CharacterId(foe)
    if foe in game.stacks:
        turn.record(events.StackSet(foe, replace(game.stacks[foe], **stack)))
    else:
        turn.record(events.FighterSet(who, replace(game.fighters[who], **fighter)))


def _set_reach(turn: Turn, command: c.SetReach) -> None:
    everyone = len(command.heroes) == len(fight.side(turn.state, heroes=True))
    reach = None if everyone else command.heroes
    name, _ = _foes(turn.state)[command.foe]
    turn.announce(f"sets {name} on {listed(map(turn.name, command.heroes))}", "play")
    _change_foe(turn, command.foe, {"reach": reach}, {"faces": reach})


def _offer_retreat(at: Sight) -> Iterator[Offer]:
    if foes := tuple(Choice(key, name) for key, (name, _) in _foes(at.state).items()):
        yield Offer("Call a retreat", (Pick("foe", "Who", foes),))


def _retreat(turn: Turn, command: c.Retreat) -> None:
    name, _ = _foes(turn.state)[command.foe]
    turn.mark(f"Round {turn.state.of(Wushu).round}, before {name} retreated")
    turn.announce(f"calls a retreat for {name}", "play")
    _change_foe(turn, command.foe, {"size": 0}, {"out": True})


def _offer_last_mook(at: Sight) -> Iterator[Offer]:
    threats = tuple(Choice(key, stack.name) for key, stack in _threats(at.state).items())
    if threats and _has_room(at.state):
        fields = (
            Pick("threat", "Threat", threats, threats[0].value),
            _NAME,
            Text("trait", "Their trait"),
            Number("rating", "Its rating", 1, 5, 4),
        )
        hint = f"What is left of the threat becomes their Chi, up to {sheets.MOST_NEMESIS_CHI}."
        yield Offer("Last mook standing", fields, hint=hint)


def _last_mook(turn: Turn, command: c.LastMook) -> None:
    stack = _threats(turn.state)[command.threat]
    traits = (Trait(command.trait.strip(), command.rating),)
    nemesis = Nemesis(command.name.strip(), traits, min(stack.size, sheets.MOST_NEMESIS_CHI))
    turn.record(events.StackSet(command.threat, replace(stack, size=0)))
    _add_nemesis(turn, nemesis, stack.reach)
    turn.tell(f"Of {stack.name}, one is left standing. {nemesis.describe()}.", tone="enter")


_ROOM = ("scene", "cast", "characters", "stacks")

MOVES = (
    power(c.AddThreat, _offer_threat, _place_threat, "prepare", reads=_ROOM),
    power(c.AddNemesis, _offer_nemesis, _place_nemesis, "prepare", reads=_ROOM),
    power(c.AddGoal, _offer_goal, _place_goal, "prepare", reads=_ROOM),
    power(c.SetTerms, _offer_terms, _place_terms, "prepare", reads=["scene", "limit", "stakes"]),
    power(c.SetReach, _offer_reach, _set_reach, "adjust", reads=LAYOUT),
    power(c.Retreat, _offer_retreat, _retreat, "adjust", reads=LAYOUT),
    power(c.LastMook, _offer_last_mook, _last_mook, "adjust", reads=_ROOM),
)
