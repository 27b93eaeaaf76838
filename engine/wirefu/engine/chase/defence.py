"""Out of turn: answering an action, standing orders, and taking an action back."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from wirefu.engine.chase import actions, chances, events, road, shots
from wirefu.engine.chase.state import Chase
from wirefu.engine.game import Move
from wirefu.engine.odds.chase import percent
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import listed
from wirefu.protocol import chase as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Choice, Offer, Pick

EVERYONE = "all"
_ORDERS = (Choice("ask", "Ask me"), Choice("always", "Always"), Choice("never", "Never"))
READS = (*actions.READS, "action")


def _offer_react(at: Sight) -> Iterator[Offer]:
    game = at.state.of(Chase)
    for threat in chances.threats(at.state):
        if not at.holds(threat.who):
            continue
        assert game.action is not None
        volley = len(road.members(game, game.action.who)) > 1
        bare, guarded = (
            f"Expect {hits:.1f} of their rolls to succeed."
            if volley or game.sheets[threat.who].mooks
            else f"Their chance is {percent(hits)}."
            for hits in (threat.hits, threat.hits_defended)
        )
        name, left = at.name(threat.who), shots.clock(game, threat.who).shot
        cost = "1 shot" if left else "1 shot of the next sequence"
        defend, take = ({"who": threat.who, "answer": answer} for answer in ("defend", "take_it"))
        yield Offer(f"Defend: {name}", (), defend, guarded, cost, due=True)
        yield Offer(f"Take it: {name}", (), take, bare, due=True)


def _react(turn: Turn, command: c.React) -> None:
    action = turn.state.of(Chase).action
    assert action is not None
    answers = action.answers | {command.who: command.answer == "defend"}
    turn.record(events.Declared(replace(action, answers=answers)))


def _offer_take_back(at: Sight) -> Iterator[Offer]:
    action = at.state.of(Chase).action
    if action and at.holds(action.who):
        yield Offer("Take the action back", hint="Free, until the dice are rolled.")


def call_off(turn: Turn) -> None:
    if turn.state.of(Chase).action:
        turn.record(events.Declared(None))


def _take_back(turn: Turn, command: c.TakeBack) -> None:
    turn.announce("takes the action back", "play")
    call_off(turn)


def _offer_order(at: Sight) -> Iterator[Offer]:
    game = at.state.of(Chase)
    mine: dict[str, str] = {who: at.name(who) for who in at.held(game.sheets)}
    whom = {EVERYONE: "everyone I play", **mine} if len(mine) > 1 else mine
    for who, name in whom.items():
        order = Pick("order", "Defend?", _ORDERS, road.order(game, CharacterId(who)))
        hint = "A defence costs 1 shot, and adds 3 to the Difficulty of one action."
        yield Offer(f"Standing order: {name}", (order,), {"who": who}, hint)


def _set_order(turn: Turn, command: c.SetOrder) -> None:
    mine = turn.held(turn.state.of(Chase).sheets)
    whom = [who for who in mine if command.who in (who, EVERYONE)]
    for who in whom:
        turn.record(events.Ordered(who, cast(c.Order, command.order)))
    rule = "ask before each defence" if command.order == "ask" else f"{command.order} defend"
    turn.tell(f"Standing order for {listed(map(turn.name, whom))}: {rule}.", "play")


MOVES = (
    Move(c.React, _offer_react, _react, phases=["reaction"], reads=READS),
    Move(c.TakeBack, _offer_take_back, _take_back, phases=["reaction"], reads=["action"]),
    Move(c.SetOrder, _offer_order, _set_order, "hero", asks=False, reads=["sheets", "orders"]),
)
