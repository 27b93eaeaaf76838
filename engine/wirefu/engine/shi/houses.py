"""Making a ninja, and the draft of the four Houses."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import cast as typed

from msgspec.structs import replace

from wirefu.engine.cards import JOKERS, SIGNS
from wirefu.engine.game import Move, for_each, power
from wirefu.engine.shi import decks, dojo, events
from wirefu.engine.shi.pieces import Hero
from wirefu.engine.shi.scoring import SUITS, value
from wirefu.engine.shi.state import Ninja, Shi
from wirefu.engine.state import State
from wirefu.engine.table import cast
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import listed
from wirefu.protocol import limits
from wirefu.protocol import shi as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Choice, Offer, Pick, Text
from wirefu.protocol.story import Cards

REALMS = {
    "S": "knowledge",
    "H": "social ties",
    "D": "prowess, speed, doing harm",
    "C": "strength, grit, recovery, facing fear",
}


@cache
def title(house: c.House) -> str:
    return f"{SIGNS[SUITS[house]]} House {house.capitalize()}"


CHOICES = tuple(Choice(house, title(house), REALMS[suit]) for house, suit in SUITS.items())


def recruit(turn: Turn, hero: Hero) -> None:
    who = cast.make_hero(turn, hero.name)
    turn.record(events.Enrolled(who, Ninja(blurb=hero.blurb)))
    cast.introduce(turn, who, hero.describe().removeprefix(f"{hero.name}: "))


def _offer_make(at: Sight) -> Iterator[Offer]:
    if cast.wants_hero(at):
        blurb = Text("blurb", "One line about them", longest=limits.LINE_LENGTH, optional=True)
        hint = "There is no character sheet. Houses are drafted when a scene begins."
        yield Offer("Make a ninja", (Text("name", "Your ninja's name"), blurb), hint=hint)


def _make(turn: Turn, command: c.MakeNinja) -> None:
    recruit(turn, Hero(command.name, command.blurb.strip()))


def undrawn(state: State) -> list[CharacterId]:
    return [who for who in dojo.houseless(state) if who not in state.of(Shi).draft]


def open_draft(turn: Turn) -> None:
    if not (newcomers := undrawn(turn.state)):
        return
    drawn: dict[CharacterId, list[str]] = {who: [] for who in newcomers}
    order = _rank(turn, newcomers, drawn)
    turn.record(events.Drafted(tuple(order)))
    shows = [Cards(turn.name(who), tuple(drawn[who])) for who in order]
    names = ", then ".join(map(turn.name, order))
    turn.tell(f"The draft. To choose a House: {names}.", "result", shows=shows)


def _rank(
    turn: Turn, rivals: list[CharacterId], drawn: dict[CharacterId, list[str]]
) -> list[CharacterId]:
    """From the highest card down. Those who tie draw again, among themselves."""
    values = {}
    for who in rivals:
        drawn[who].append(decks.turn_up(turn, who, "draft"))
        while drawn[who][-1] in JOKERS:
            drawn[who].append(decks.turn_up(turn, who, "draft"))
        values[who] = value(drawn[who][-1])
    order = []
    for _, group in groupby(sorted(rivals, key=lambda who: -values[who]), values.get):
        level = list(group)
        order += level if len(level) == 1 else _rank(turn, level, drawn)
    return order


def _open_houses(state: State) -> list[c.House]:
    """A House takes another hero only when no other has fewer."""
    taken = [ninja.house for who, ninja in state.of(Shi).ninja.items() if state.is_hero(who)]
    fewest = min(map(taken.count, SUITS))
    return [house for house in SUITS if taken.count(house) == fewest]


def _enlist(turn: Turn, who: CharacterId, house: c.House) -> None:
    turn.record(events.NinjaSet(who, replace(turn.state.of(Shi).ninja[who], house=house)))
    turn.tell(f"{turn.name(who)} joins {title(house)}.")


@for_each(lambda state: dojo.houseless(state)[:1])
def _offer_choose(state: State, who: CharacterId) -> Iterator[Offer]:
    free = _open_houses(state)
    full = f"That House is taken. Choose {listed(map(title, free), 'or')}."
    houses = tuple(h if h.value in free else replace(h, unavailable=full) for h in CHOICES)
    hint = "In actions of your House's suit you may add two cards, and jokers are wild."
    fields = (Pick("house", "House", houses),)
    yield Offer(f"Choose a House: {state.name(who)}", fields, {"who": who}, hint, due=True)


def _choose(turn: Turn, command: c.ChooseHouse) -> None:
    turn.mark(f"Before {turn.name(command.who)} chose a House")
    _enlist(turn, command.who, typed(c.House, command.house))
    if len(_open_houses(turn.state)) == 1:
        choose_for_next(turn)


def choose_for_next(turn: Turn) -> None:
    for who in dojo.houseless(turn.state)[:1]:
        _enlist(turn, who, _open_houses(turn.state)[0])


def choose_for_all(turn: Turn) -> None:
    for _ in dojo.houseless(turn.state):
        choose_for_next(turn)


def _offer_assign(at: Sight) -> Iterator[Offer]:
    game = at.state.of(Shi)
    if ninja := [who for who in game.ninja if who != game.narrator]:
        fields = (Pick("who", "Ninja", at.state.choices(ninja)), Pick("house", "House", CHOICES))
        yield Offer("Assign a House", fields)


def _assign(turn: Turn, command: c.AssignHouse) -> None:
    turn.announce(f"chooses a House for {turn.name(command.who)}", "play")
    _enlist(turn, command.who, typed(c.House, command.house))


MAKE = Move(c.MakeNinja, _offer_make, _make, "hero", asks=False, reads=["characters"])
CHOOSE = Move(c.ChooseHouse, _offer_choose, _choose, phases=["draft"], reads=dojo.ROSTER)
ASSIGN = power(c.AssignHouse, _offer_assign, _assign, "adjust", reads=["ninja", "narrator"])
