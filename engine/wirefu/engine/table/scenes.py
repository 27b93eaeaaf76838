"""Starting a scene, forcing it on, and ending it."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from wirefu.engine import events, flow
from wirefu.engine.game import Game, Move, power
from wirefu.engine.phases import Forced
from wirefu.engine.state import Plan
from wirefu.engine.table import cast, prep
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import table as c
from wirefu.protocol.prompt import Choice, Offer, Pick, Preview


def _offer_choose_game(at: Sight) -> Iterator[Offer]:
    games = tuple(Choice(game.name, game.title) for game in at.games.values())
    yield Offer("Choose the game", (Pick("game", "Game", games, at.game.name),))


def _choose_game(turn: Turn, command: c.ChooseGame) -> None:
    turn.record(events.GameChosen(command.game))
    turn.announce(f"sets the table for {turn.game.title}")


def _offer_start(at: Sight) -> Iterator[Offer]:
    yield Offer("Start a scene", (Pick("scene", "Scene", prep.plan_choices(at)),), due=True)


def _start(turn: Turn, command: c.Start) -> None:
    open_scene(turn, prep.plans(turn)[command.scene])


def _preview_start(at: Sight, command: c.Start) -> Preview:
    plan = prep.plans(at)[command.scene]
    if at.game.forecast:
        return at.game.forecast(at, plan)
    return Preview(tuple(piece.describe() for piece in plan.pieces))


def _offer_improvise(at: Sight) -> Iterator[Offer]:
    yield Offer("Improvise a scene", prep.TITLE_AND_OPENING)


def _improvise(turn: Turn, command: c.Improvise) -> None:
    open_scene(turn, Plan(turn.game.name, command.title.strip(), command.opening.strip()))


def open_scene(turn: Turn, plan: Plan) -> None:
    game, first = turn.game, turn.game.phases.first
    turn.record(events.SceneOpened(plan.title, first.name, turn.next_line, plan.props))
    cast.dismiss_idle_bots(turn)
    # The first mark holds the heroes as they came, for abandoning the scene.
    turn.mark("")
    turn.tell(plan.opening, "scene", speaker=plan.title, tone="open")
    heroes = [each.id for each in turn.state.roster()]
    game.begin(turn)
    for piece in plan.pieces:
        game.enter(turn, piece)
    for who in heroes:
        cast.join(turn, who)
    first.enter(turn)
    turn.mark("The start of the scene")


def _way(at: Sight, name: str) -> Forced:
    return next(way for way in at.game.phases.ways(at.state) if way.name == name)


def _offer_force(at: Sight) -> Iterator[Offer]:
    return map(_offer_way, at.game.phases.ways(at.state))


@cache
def _offer_way(way: Forced) -> Offer:
    return Offer(way.label, fixed={"way": way.name}, confirm=True)


def _preview_force(at: Sight, command: c.Force) -> Preview:
    way = _way(at, command.way)
    return Preview(tuple(way.explain(at.state)) or ("Nobody is left behind.",), way.label)


def _force(turn: Turn, command: c.Force) -> None:
    way = _way(turn, command.way)
    turn.announce(f"forces the scene on: {way.label[0].lower()}{way.label[1:]}", "play")
    flow.force(turn, way)


def _offer_end(at: Sight) -> Iterator[Offer]:
    if at.state.scene:
        yield Offer("End the scene", hint="It ends where it stands.", confirm=True)


def _end(turn: Turn, command: c.EndScene) -> None:
    turn.mark("Just before the end")
    turn.announce("ends the scene", "play")
    flow.close_scene(turn)


def moves(game: Game[Any]) -> tuple[Move[Any], ...]:
    ways = None if game.forced_reads is None else ["phase", *game.forced_reads]
    return (
        power(
            c.Start,
            _offer_start,
            _start,
            "scene",
            phases=[None],
            asks=True,
            preview=_preview_start,
            slow=True,
            reads=(),
        ),
        power(
            c.Improvise, _offer_improvise, _improvise, "scene", phases=[None], asks=True, reads=()
        ),
        power(c.ChooseGame, _offer_choose_game, _choose_game, "scene", phases=[None], reads=()),
        power(
            c.Force, _offer_force, _force, "scene", asks=True, preview=_preview_force, reads=ways
        ),
        power(c.EndScene, _offer_end, _end, "adjust", asks=True, reads=["scene"]),
    )
