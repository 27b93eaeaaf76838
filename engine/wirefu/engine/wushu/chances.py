"""What a split is likely to do, from public knowledge only."""

from wirefu.engine.turn import Sight
from wirefu.engine.wushu import fight
from wirefu.engine.wushu.state import Wushu
from wirefu.protocol import wushu as c
from wirefu.protocol.prompt import Preview


def preview_split(at: Sight, command: c.Ready) -> Preview:
    pool = fight.pool_with(at.state, command.pool)
    rating = at.state.of(Wushu).sheets[pool.who].usable()[command.trait].rating
    return Preview((f"Each die hits {rating} times in 6.",))
