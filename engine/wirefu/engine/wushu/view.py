"""What the seats see of Wushu. Only the sealed splits are private."""

from collections.abc import Iterator

from wirefu.engine.game import Window
from wirefu.engine.turn import Sight
from wirefu.engine.words import counted, listed
from wirefu.engine.wushu import ending, fight
from wirefu.engine.wushu.fight import LAYOUT
from wirefu.engine.wushu.state import Wushu
from wirefu.protocol import wushu as v


def _sheets(at: Sight) -> v.SheetsPart:
    sheets = at.state.of(Wushu).sheets
    infos = tuple(
        v.SheetInfo(
            who,
            at.name(who),
            tuple(sheet.listing),
            sheet.blurb,
            sheet.power.name if sheet.power else "",
            sheet.power.dice if sheet.power else 0,
        )
        for who, sheet in sheets.items()
    )
    return v.SheetsPart(infos)


def _sheet_rows(at: Sight, part: v.SheetsPart) -> Iterator[str]:
    """In a scene the board has more to say, and the prompt lists the traits."""
    for who, sheet in () if at.state.cast else at.state.of(Wushu).sheets.items():
        yield f"{at.name(who)}: {sheet.describe()}"


def _board(at: Sight) -> v.BoardPart | None:
    state, game = at.state, at.state.of(Wushu)
    if state.scene is None:
        return None
    heroes, fighters = fight.standing(state, heroes=True), []
    for who in (*fight.side(state, heroes=True), *fight.side(state, heroes=False)):
        fighter, hero = game.fighters[who], state.is_hero(who)
        faces = () if hero else tuple(fight.within(fighter.faces, heroes))
        fighters.append(v.FighterInfo(who, at.name(who), hero, fighter.chi, fighter.out, faces))
    threats = tuple(
        v.ThreatInfo(
            key,
            stack.name,
            stack.size,
            stack.full,
            () if stack.goal else tuple(fight.within(stack.reach, heroes)),
            stack.goal,
            stack.rounds,
            stack.lost,
        )
        for key, stack in game.stacks.items()
    )
    return v.BoardPart(
        game.round,
        game.limit,
        tuple(fighters),
        threats,
        game.stakes,
        game.last.outcome.blows if game.last else (),
        tuple(ending.owed(state)),
        game.ended,
        fight.winner(state),
        tuple(game.flags),
        tuple(game.passes.items()),
    )


def _board_rows(at: Sight, board: v.BoardPart) -> Iterator[str]:
    game, fighters = at.state.of(Wushu), board.fighters
    when = f"Round {game.round}" if fight.winner(at.state) is None else "The fight is over"
    yield when + (f". At stake: {game.stakes}" if game.stakes else "")
    if fighters:
        yield "Chi: " + ", ".join(f"{f.name} {'out' if f.out else f.chi}" for f in fighters)
    for threat in board.threats:
        if threat.lost or not threat.size:
            fate = "lost" if threat.lost else "met" if threat.goal else "finished"
            yield f"{threat.name}: {fate}"
        elif threat.goal:
            left = f", {counted(threat.rounds, 'round')} left" if threat.rounds else ""
            yield f"{threat.name}: side goal {threat.size}{left}"
        else:
            yield f"{threat.name}: {threat.size}, on {listed(map(at.name, threat.reach))}"
    for to, by in game.passes.items():
        yield f"{at.name(by)} has passed a beat to {at.name(to)}"


def _pools(at: Sight) -> v.PoolsPart | None:
    game, infos = at.state.of(Wushu), []
    for pool in fight.pools(at.state):
        dice, devil, ready = pool.dice(game), game.devil.get(pool.who, 0), pool.id in game.orders
        infos.append(
            v.PoolInfo(pool.id, pool.who, pool.name, dice, pool.limit, pool.against, devil, ready)
        )
    return v.PoolsPart(tuple(infos)) if infos else None


def _pool_rows(at: Sight, part: v.PoolsPart) -> Iterator[str]:
    if at.state.phase != "coup_de_grace":
        yield "Dice: " + ", ".join(
            f"{p.name} {p.dice}/{p.limit}{f'+{p.devil}' if p.devil else ''}{' ready' * p.ready}"
            for p in part.pools
        )


def _sealed(at: Sight) -> v.SealedPart:
    game, infos = at.state.of(Wushu), []
    for pool in fight.pools(at.state):
        if (orders := game.orders.get(pool.id)) and at.holds(pool.who):
            split = fight.fit(orders.split, pool.total(game), pool.places)
            trait = game.sheets[pool.who].usable[orders.trait].name
            infos.append(v.SealedInfo(pool.id, trait, split, orders.keep_chi))
    return v.SealedPart(tuple(infos))


def _sealed_rows(at: Sight, part: v.SealedPart) -> Iterator[str]:
    for sealed in part.sealed:
        pool, split = fight.pool_with(at.state, sealed.pool), sealed.split
        used = [slot for slot in pool.slots if split[slot.value]]
        dice = [f"{split[s.value]} {'on ' * (s.value != v.YIN)}{s.label}" for s in used]
        yield f"Sealed for {pool.name}: {', '.join([sealed.trait, *dice])}"


_ENDING = ("last", "coups", "ended", "declared")
_BOARD = (*LAYOUT, *_ENDING, "scene", "round", "stakes", "flags", "passes")
_POOLS = (*LAYOUT, "phase", "earned", "devil", "orders")
_SEALED = (*LAYOUT, "sheets", "own.earned", "own.devil", "own.orders")

WINDOWS = (
    Window(v.SheetsPart, _sheets, _sheet_rows, reads=["cast", "sheets"]),
    Window(v.BoardPart, _board, _board_rows, reads=_BOARD),
    Window(v.PoolsPart, _pools, _pool_rows, reads=_POOLS),
    Window(v.SealedPart, _sealed, _sealed_rows, to=fight.sealers, reads=_SEALED),
)
