"""The figures that a director can overrule."""

from collections.abc import Iterator

from msgspec.structs import replace

from wirefu.engine.game import power
from wirefu.engine.state import State
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.wushu import events, fight, heroes
from wirefu.engine.wushu.sheets import HERO_CHI, HIGHEST_LIMIT, LARGEST_THREAT, MOST_ROUNDS
from wirefu.engine.wushu.state import Wushu
from wirefu.protocol import wushu as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Dial, Offer

READS = (*fight.LAYOUT, "scene", "sheets")
_MOST_CHI = 20


def figures(state: State) -> Iterator[Dial]:
    game = state.of(Wushu)
    if state.scene:
        yield Dial("limit:", "The scene", "dice limit", game.limit, 1, HIGHEST_LIMIT)
    for key, stack in game.stacks.items():
        yield Dial(f"size:{key}", stack.name, "size", stack.size, 0, LARGEST_THREAT)
        if stack.rounds is not None:
            yield Dial(f"rounds:{key}", stack.name, "rounds left", stack.rounds, 0, MOST_ROUNDS)
    for who, sheet in game.sheets.items():
        name = state.name(who)
        if who in state.cast:
            fighter = game.fighters[who]
            yield Dial(f"chi:{who}", name, "Chi", fighter.chi, 0, max(_MOST_CHI, fighter.chi))
            yield Dial(f"standing:{who}", name, "standing (1) or out (0)", 1 - fighter.out, 0, 1)
        for index, trait in enumerate(sheet.traits):
            yield Dial(f"{index}:{who}", name, trait.name or "unnamed trait", trait.rating, 1, 5)


def set_figure(turn: Turn, figure: str, value: int) -> None:
    game = turn.state.of(Wushu)
    what, _, key = figure.partition(":")
    who = CharacterId(key)
    match what:
        case "limit":
            turn.record(events.TermsSet(value, game.stakes))
        case "size":
            stack = game.stacks[key]
            turn.record(
                events.StackSet(key, replace(stack, size=value, full=max(value, stack.full)))
            )
        case "rounds":
            turn.record(events.StackSet(key, replace(game.stacks[key], rounds=value)))
        case "chi":
            turn.record(events.FighterSet(who, replace(game.fighters[who], chi=value)))
        case "standing":
            turn.record(events.FighterSet(who, replace(game.fighters[who], out=not value)))
        case index:
            heroes.rewrite(turn, who, int(index), rating=value)


def _offer_reset(at: Sight) -> Iterator[Offer]:
    if fight.side(at.state, heroes=True):
        yield Offer("Reset the heroes' Chi")


def _reset(turn: Turn, command: c.ResetChi) -> None:
    for who in fight.side(turn.state, heroes=True):
        set_figure(turn, f"chi:{who}", HERO_CHI)
    turn.announce(f"gives every hero {HERO_CHI} Chi again", "play")


MOVES = (power(c.ResetChi, _offer_reset, _reset, "adjust", reads=["cast"]),)
