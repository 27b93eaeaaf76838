"""How each temperament splits a pool."""

import random

from wirefu.client.seen import Seen
from wirefu.protocol import wushu as w
from wirefu.protocol.prompt import Split
from wirefu.protocol.view import Temperament

_YIN_SHARE = {"reckless": 0.0, "ruthless": 0.34, "cautious": 0.5}


def choose_split(
    seen: Seen, pool: w.PoolInfo, field: Split, temperament: Temperament, rng: random.Random
) -> dict[str, int]:
    places = [choice.value for choice in field.choices]
    targets = [place for place in places if place != w.YIN]
    if not targets or w.YIN not in places:
        return {places[0]: field.total}
    yin = int(field.total * _YIN_SHARE[temperament])
    return {w.YIN: yin, targets[0]: field.total - yin}
