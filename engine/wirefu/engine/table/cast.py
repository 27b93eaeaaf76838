"""Characters: making them, who is in the scene, and who controls each."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from typing import Any, TypeVar, cast, get_args

from wirefu.engine import events
from wirefu.engine.game import Game, Move, power
from wirefu.engine.scenefile import samples
from wirefu.engine.state import Character, Piece, State
from wirefu.engine.table import seats
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import listed
from wirefu.protocol import limits
from wirefu.protocol import table as c
from wirefu.protocol.base import CharacterId, SeatId
from wirefu.protocol.prompt import Choice, Offer, Pick
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.view import Persona, Style, Temperament

OPPOSITION = "opposition"

_P = TypeVar("_P", bound=Piece)


def room_for(state: State, more: int = 1) -> bool:
    return len(state.characters) + more <= limits.CHARACTERS


def create(turn: Turn, name: str, *, hero: bool = False) -> CharacterId:
    """A new character, outside the scene as yet. A twin gets a number, to be told apart."""
    if not room_for(turn.state):
        raise Refusal("limit", f"A table holds at most {limits.CHARACTERS} characters.")
    name, taken = " ".join(name.split()), {each.name for each in turn.state.roster()}
    if name in taken:
        name = next(twin for n in count(2) if (twin := f"{name} {n}") not in taken)
    who = CharacterId(turn.new_id("c"))
    turn.record(events.Created(Character(who, turn.game.name, name, hero)))
    return who


def join(turn: Turn, who: CharacterId, *, playing: bool = True) -> None:
    """Put a character into the running scene, or take one out. Its sheet must be recorded first."""
    turn.record(events.Cast(who, playing))
    turn.game.recast(turn, who)


def wants_hero(at: Sight) -> bool:
    """A player has one hero in each game. A director may make more, for others to take."""
    return room_for(at.state) and (at.directs or at.seat.id not in _seats_with_heroes(at.state))


@derived(["characters"])
def _seats_with_heroes(state: State) -> set[SeatId]:
    return {seat for who in state.heroes() for seat in state.holders(who)}


def make_hero(turn: Turn, name: str) -> CharacterId:
    """The acting seat's new hero. Record its sheet, then call `introduce`."""
    who = create(turn, name, hero=True)
    if owner := turn.seat.acting_for if turn.directs else turn.seat.id:
        turn.record(events.Handed(who, owner))
    return who


def introduce(turn: Turn, who: CharacterId, traits: str) -> None:
    """Nobody waits for the slowest: a hero made during a scene walks straight into it."""
    turn.tell(f"{turn.seat.name} plays {turn.name(who)}: {traits}.")
    if turn.state.scene:
        join(turn, who)


def shelf(at: Sight, *kinds: type[_P]) -> dict[str, _P]:
    """What the director has loaded of some kinds of stock, then the samples, by id."""
    return _of_kinds(at.state.table.shelf, kinds) | _sample_stock(at.game, frozenset(kinds))


@cache
def _sample_stock(game: Game[Any], kinds: frozenset[type[Piece]]) -> dict[str, Any]:
    return _of_kinds(samples(game).stock, tuple(kinds))


def _of_kinds(stock: Mapping[str, Piece], kinds: tuple[type[_P], ...]) -> dict[str, _P]:
    return {key: piece for key, piece in stock.items() if isinstance(piece, kinds)}


def shelf_choices(at: Sight, kind: type[Piece]) -> tuple[Choice, ...]:
    return (*_as_choices(at.state.table.shelf, kind), *_sample_choices(at.game)[kind])


@cache
def _sample_choices(game: Game[Any]) -> dict[type[Piece], tuple[Choice, ...]]:
    return {kind: tuple(_as_choices(samples(game).stock, kind)) for kind in game.stock.values()}


def _as_choices(stock: Mapping[str, Piece], kind: type[Piece]) -> Iterator[Choice]:
    for key, piece in stock.items():
        if isinstance(piece, kind):
            name, _, figures = piece.describe().partition(": ")
            yield Choice(key, name, figures)


def _offer_pick(at: Sight) -> Iterator[Offer]:
    if "hero" in at.game.stock and wants_hero(at):
        taken = {each.name for each in at.state.roster()}
        ready = shelf_choices(at, at.game.stock["hero"])
        free = tuple(each for each in ready if each.label not in taken) or ready
        yield Offer("Take a ready-made hero", (Pick("hero", "Hero", free),), due=not at.directs)


def _pick(turn: Turn, command: c.PickHero) -> None:
    turn.game.recruit(turn, shelf(turn, turn.game.stock["hero"])[command.hero])


def _offer_retire(at: Sight) -> Iterator[Offer]:
    heroes = at.state.heroes()
    if mine := heroes if at.directs else at.held(heroes):
        fields = (Pick("who", "Hero", at.state.choices(mine)),)
        yield Offer("Retire a hero", fields, hint="The hero is gone for good.", confirm=True)


def _retire(turn: Turn, command: c.Retire) -> None:
    turn.announce(f"retires {turn.name(command.who)}", "play")
    turn.game.retire(turn, command.who)
    turn.record(events.Retired(command.who))


def _offer_sit_out(at: Sight) -> Iterator[Offer]:
    if at.state.cast:
        yield Offer(
            "Sit a character out", (Pick("who", "Character", at.state.choices(at.state.cast)),)
        )


def _sit_out(turn: Turn, command: c.SitOut) -> None:
    turn.announce(f"sits {turn.name(command.who)} out", "play")
    join(turn, command.who, playing=False)


def _offer_bring_in(at: Sight) -> Iterator[Offer]:
    waiting = [each.id for each in at.state.roster() if each.id not in at.state.cast]
    if at.state.scene and waiting:
        yield Offer("Bring a character in", (Pick("who", "Character", at.state.choices(waiting)),))


def _bring_in(turn: Turn, command: c.BringIn) -> None:
    turn.announce(f"brings {turn.name(command.who)} in", "play")
    join(turn, command.who)


def _offer_hand_over(at: Sight) -> Iterator[Offer]:
    if characters := [each.id for each in at.state.roster()]:
        takers = [seat for seat in at.state.table.seats.values() if seat.role != "spectator"]
        fields = (
            Pick("who", "Character", at.state.choices(characters)),
            seats.seat_pick("to", "To", takers),
        )
        yield Offer("Hand over a character", fields, hint="Choose yourself to take one back.")


def _hand_over(turn: Turn, command: c.HandOver) -> None:
    taker = turn.state.table.seats[command.to]
    name = turn.name(command.who)
    turn.announce(f"takes {name}" if taker.id == turn.seat.id else f"hands {name} to {taker.name}")
    _give(turn, [command.who], None if taker.id == turn.seat.id else taker.id)


def _give(turn: Turn, characters: list[CharacterId], to: SeatId | None) -> None:
    for who in characters:
        seats.hand(turn, who, to)
    dismiss_idle_bots(turn)


def dismiss_idle_bots(turn: Turn) -> None:
    """A bot that the server runs leaves when it has nobody left to play."""
    busy = set(turn.state.table.controllers.values())
    for seat in turn.state.table.seats.values():
        if seat.persona and seat.id not in busy:
            seats.dismiss(turn, seat.id)


def _opposition(state: State) -> list[CharacterId]:
    return [each.id for each in state.roster() if not each.hero]


def _offer_add_bot(at: Sight) -> Iterator[Offer]:
    state = at.state
    if not state.roster() or len(state.table.seats) >= limits.SEATS:
        return
    foes = _opposition(state)
    whom = at.state.choices([*foes, *state.heroes()])
    if len(foes) > 1:
        whom = (Choice(OPPOSITION, "All of the opposition"), *whom)
    tempers = tuple(Choice(each, each.capitalize()) for each in get_args(Temperament))
    styles = tuple(Choice(each, each.capitalize()) for each in get_args(Style))
    fields = (
        Pick("who", "To play", whom, whom[0].value),
        Pick("temperament", "Temperament", tempers, "ruthless"),
        Pick("style", "Style", (Choice("", "To suit the character"), *styles), ""),
    )
    yield Offer("Add a bot", fields)


def _add_bot(turn: Turn, command: c.AddBot) -> None:
    whole_side = command.who == OPPOSITION
    characters = _opposition(turn.state) if whole_side else [CharacterId(command.who)]
    villains = [style for style in get_args(Style) if style != "hero"]
    suited = villains[sum(turn.name(characters[0]).encode()) % len(villains)]
    style = command.style or ("hero" if turn.state.is_hero(characters[0]) else suited)
    persona = Persona(cast(Temperament, command.temperament), cast(Style, style))
    names = (f"{command.temperament.capitalize()} bot{f' {n}' * (n > 1)}" for n in count(1))
    name = next(each for each in names if not seats.name_taken(turn.state, each))
    # No secret opens this seat: the server that runs the bot lets it in.
    seat = seats.add_seat(turn, name, "bot", "", persona)
    turn.announce(f"hands {listed(map(turn.name, characters))} to {name}")
    _give(turn, characters, seat.id)


_CAST = ("cast", "characters")

HERO_MOVES = (
    Move(c.PickHero, _offer_pick, _pick, "hero", asks=False, reads=["characters"]),
    Move(c.Retire, _offer_retire, _retire, "hero", phases=[None], asks=False, reads=_CAST),
)

MOVES = (
    power(c.AddBot, _offer_add_bot, _add_bot, "scene", reads=["characters"]),
    power(c.HandOver, _offer_hand_over, _hand_over, "adjust", reads=["characters"]),
    power(c.SitOut, _offer_sit_out, _sit_out, "adjust", reads=_CAST),
    power(c.BringIn, _offer_bring_in, _bring_in, "adjust", reads=["scene", *_CAST]),
)
