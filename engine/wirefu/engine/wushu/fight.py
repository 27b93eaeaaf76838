"""Reading the fight off the state: who stands, which pools there are, and who has won."""

from typing import NamedTuple

from wirefu.engine.state import State
from wirefu.engine.wushu.state import Orders, Reach, Wushu
from wirefu.protocol.base import CharacterId
from wirefu.protocol.wushu import YIN, Side

TASK = "task"
"""The only target in a scene with no opposition, where one hit succeeds."""

LAYOUT = ("scene", "fighters", "stacks", "limit")
"""The topics that decide who fights whom, with which pools."""


class Pool(NamedTuple):
    """A hero has one. A nemesis has one `against` each hero it faces, or one that they share."""

    id: str
    who: CharacterId
    against: CharacterId | None
    limit: int

    def dice(self, game: Wushu) -> int:
        return min(self.limit, game.earned.get(self.id, 0))

    def total(self, game: Wushu) -> int:
        """Devil's Dice come on top of the limit."""
        return self.dice(game) + game.devil.get(self.who, 0)

    def name(self, state: State) -> str:
        against = f" against {state.name(self.against)}" if self.against else ""
        return state.name(self.who) + against


def side(state: State, *, heroes: bool) -> list[CharacterId]:
    characters = state.play.characters
    return [who for who in state.cast if characters[who].hero == heroes]


def standing(state: State, *, heroes: bool) -> list[CharacterId]:
    fighters = state.of(Wushu).fighters
    return [who for who in side(state, heroes=heroes) if not fighters[who].out]


def within(reach: Reach, heroes: list[CharacterId]) -> list[CharacterId]:
    return heroes if reach is None else [who for who in heroes if who in reach]


def pools(state: State) -> list[Pool]:
    game, heroes = state.of(Wushu), standing(state, heroes=True)
    limits = dict.fromkeys(heroes, game.limit)
    opposed = []
    for who in standing(state, heroes=False):
        faced = within(game.fighters[who].faces, heroes)
        if not game.fighters[who].shared:
            opposed += [Pool(f"{who}>{hero}", who, hero, game.limit) for hero in faced]
        elif faced:
            opposed.append(Pool(who, who, None, game.limit))
            share = max(1, game.limit // len(faced))
            limits |= {hero: min(limits[hero], share) for hero in faced}
    return [*(Pool(who, who, None, limit) for who, limit in limits.items()), *opposed]


def pool_with(state: State, key: str) -> Pool:
    return next(pool for pool in pools(state) if pool.id == key)


def unopposed(state: State) -> bool:
    return not state.of(Wushu).stacks and not side(state, heroes=False)


def slots(state: State, pool: Pool) -> dict[str, str]:
    """Where a pool's dice can go, with names: Yin, then its targets, the nearest first."""
    game, heroes = state.of(Wushu), standing(state, heroes=True)
    if not state.is_hero(pool.who):
        faced = [pool.against] if pool.against else within(game.fighters[pool.who].faces, heroes)
        return {YIN: "Yin"} | {who: state.name(who) for who in faced}
    if unopposed(state):
        return {TASK: "The task"}
    targets: list[tuple[Reach, str, str]] = [
        *((game.fighters[n].faces, n, state.name(n)) for n in standing(state, heroes=False)),
        *((() if s.goal else s.reach, key, s.name) for key, s in game.stacks.items() if s.open),
    ]
    targets.sort(key=lambda target: not within(target[0], [pool.who]))
    return {YIN: "Yin"} | {key: name for _, key, name in targets}


def fit(wanted: dict[str, int], total: int, places: list[str]) -> dict[str, int]:
    """Keep as much of a split as the dice and the targets that are left allow."""
    split = {}
    for place in places:
        split[place] = min(wanted.get(place, 0), total)
        total -= split[place]
    targets = [place for place in places if place != YIN]
    only_yin = YIN in places and any(wanted.values()) and wanted.get(YIN) == sum(wanted.values())
    spare = [YIN] if only_yin else [place for place in targets if wanted.get(place)] or targets
    split[(spare or places)[0]] += total
    return split


def usual_orders(state: State, pool: Pool, places: list[str]) -> Orders:
    """The last trait and split. At first: the best trait, one Yin, and the rest Yang."""
    game = state.of(Wushu)
    traits, habit = game.sheets[pool.who].usable(), game.habits.get(pool.id)
    trait = habit.trait if habit else max(traits, key=lambda key: traits[key].rating)
    wanted = habit.split if habit and any(habit.split.values()) else {YIN: 1, "": 1}
    return Orders(trait, fit(wanted, pool.total(game), places))


def stragglers(state: State) -> list[Pool]:
    orders = state.of(Wushu).orders
    return [pool for pool in pools(state) if pool.id not in orders]


def winner(state: State) -> Side | None:
    game = state.of(Wushu)
    if game.declared:
        return game.declared
    threats = [stack.open for stack in game.stacks.values() if not stack.goal]
    foes = threats + [not game.fighters[who].out for who in side(state, heroes=False)]
    if foes and not any(foes):
        return "heroes"
    if side(state, heroes=True) and not standing(state, heroes=True):
        return "opposition"
    if not foes and game.stacks and not any(goal.open for goal in game.stacks.values()):
        return "opposition" if any(goal.lost for goal in game.stacks.values()) else "heroes"
    return None
