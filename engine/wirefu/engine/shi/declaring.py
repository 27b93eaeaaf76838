"""The start of an action: declaring it, taking it back, correcting it, and the draw."""

from collections.abc import Iterator

from msgspec.structs import replace

from wirefu.engine import opposed
from wirefu.engine.cards import SIGNS
from wirefu.engine.game import Move, for_each, power
from wirefu.engine.shi import decks, dojo, events
from wirefu.engine.shi.houses import REALMS
from wirefu.engine.shi.scoring import NOTHING, SUITS
from wirefu.engine.shi.state import Action, Shi, Side
from wirefu.engine.state import State
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import counted
from wirefu.protocol import shi as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Choice, Field, Offer, Pick, Toggle

SUIT_CHOICES = tuple(
    Choice(suit, f"{SIGNS[suit]} {house.capitalize()}", REALMS[suit])
    for house, suit in SUITS.items()
)
_COMBAT = "Combat: the winner injures or frustrates"


def own_suit(state: State, who: CharacterId) -> str:
    house = state.of(Shi).ninja[who].house
    return SUITS[house] if house else "D"


def headline(at: Sight, action: Action) -> str:
    actor, opponent = map(at.name, action.parties)
    verb = "fights" if action.combat else "acts against"
    return f"{actor} {verb} {opponent}, in {SIGNS[action.suit]}"


def open_action(turn: Turn, action: Action, text: str = "") -> None:
    line = opposed.take_on(turn, *action.parties, text)
    turn.record(events.ActionSet(replace(action, line=line)))
    turn.tell(f"{headline(turn, action)}.")


def close_action(turn: Turn) -> None:
    """Whatever point it has reached. Nobody leaves it with more cards than they may hold."""
    if action := turn.state.of(Shi).action:
        for who in action.parties:
            decks.keep(turn, who)
        turn.record(events.ActionSet(None))


@derived(dojo.STANDINGS)
def _forms(state: State) -> dict[CharacterId, tuple[Field, ...]]:
    """What each ninja fills in to declare an action, if there is anyone to act against."""
    everyone = [Choice(who, state.name(who)) for who in state.cast]
    forms: dict[CharacterId, tuple[Field, ...]] = {}
    for who in dojo.able(state):
        if others := tuple([each for each in everyone if each.value != who]):
            enemies = [] if state.of(Shi).tournament else dojo.enemies(state, who)
            forms[who] = (
                opposed.ATTEMPT,
                Pick("suit", "Suit", SUIT_CHOICES, own_suit(state, who)),
                Pick("against", "Against", others, enemies[0] if enemies else others[0].value),
                Toggle("combat", _COMBAT, bool(enemies)),
            )
    return forms


@for_each(lambda state: () if state.of(Shi).action else dojo.present(state))
def _offer_declare(state: State, who: CharacterId) -> Iterator[Offer]:
    game, name = state.of(Shi), state.name(who)
    label = f"Declare an action: {name}"
    if fields := _forms(state).get(who):
        awaited = game.tournament is None and who == dojo.spotlight(state)
        yield Offer(label, fields, {"who": who}, due=awaited)
    elif game.ninja[who].down:
        why = f"{name} has three injuries, and cannot act without rest or care."
        yield Offer(label, (), {"who": who}, unavailable=why)


def _declare(turn: Turn, command: c.Declare) -> None:
    action = Action(command.suit, Side(command.who), Side(command.against), command.combat)
    open_action(turn, action, command.text)


def default_attack(state: State) -> Action | None:
    """What whoever is awaited does when the director moves the scene on."""
    who = dojo.spotlight(state)
    if who is None or not (enemies := dojo.enemies(state, who)):
        return None
    return Action(own_suit(state, who), Side(who), Side(enemies[0]), combat=True)


@for_each(lambda state: decks.parties(state)[:1])
def _offer_take_back(state: State, who: CharacterId) -> Iterator[Offer]:
    if (action := state.of(Shi).action) and not action.again:
        yield opposed.offer_to_take_back(who)


def _take_back(turn: Turn, command: c.TakeBack) -> None:
    action = turn.state.of(Shi).action
    assert action
    opposed.take_back(turn, command.who, action.line)
    close_action(turn)


def _offer_correct(at: Sight) -> Iterator[Offer]:
    action = at.state.of(Shi).action
    if action and not any(side.cards for side in action.sides):
        suit = Pick("suit", "Suit", SUIT_CHOICES, action.suit)
        yield Offer("Correct the action", (suit, Toggle("combat", _COMBAT, action.combat)))


def _correct(turn: Turn, command: c.CorrectAction) -> None:
    action = turn.state.of(Shi).action
    assert action
    action = replace(action, suit=command.suit, combat=command.combat)
    turn.record(events.ActionSet(action))
    turn.announce(f"corrects the action: {headline(turn, action)}", "play")
    # A card that was chosen for the old suit must not land in the new one.
    turn.ask()


def deal(turn: Turn) -> None:
    action = turn.state.of(Shi).action
    assert action
    turn.close_posts()
    told = []
    for who in action.parties:
        ninja, held = turn.state.of(Shi).ninja[who], len(turn.state.of(Shi).hand(who))
        if action.match and ninja.down:
            ninja = replace(ninja, injuries=0)
            turn.tell(f"{turn.name(who)} is treated before the match.")
        drawn = len(decks.draw(turn, who, ninja.draws, "draw"))
        if (rested := replace(ninja, edge=False)) != turn.state.of(Shi).ninja[who]:
            turn.record(events.NinjaSet(who, rested))
        if not drawn + held:
            action = action.with_side(Side(who, NOTHING))
        holding = f", holding {held}" if held else ""
        told.append(f"{turn.name(who)} draws {counted(drawn, 'card')}{holding}.")
    turn.record(events.ActionSet(replace(action, dealt=True)))
    turn.record(events.Acted(action.actor.who))
    turn.tell(" ".join(told), tone="quiet")


DECLARE = Move(
    c.Declare, _offer_declare, _declare,
    phases=["declare", "challenge"], reads=[*dojo.STANDINGS, "acted", "action"],
)  # fmt: skip
TAKE_BACK = Move(
    c.TakeBack, _offer_take_back, _take_back, phases=["challenge", "draw"], reads=["action"]
)
CORRECT = power(
    c.CorrectAction, _offer_correct, _correct, "scene",
    phases=["challenge", "draw", "play"], reads=["action"],
)  # fmt: skip
