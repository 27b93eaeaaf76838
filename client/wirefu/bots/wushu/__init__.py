"""A mind for Wushu."""

from wirefu.bots.wushu.mind import WushuMind

MIND = WushuMind
