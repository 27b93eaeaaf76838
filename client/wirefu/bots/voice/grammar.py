"""The grammar: named lists of templates, read from `lines/`.

In a template, `{name}` is a word that the speaker supplies or one entry of the list of that name,
and `{name's}` is its possessive. ` | ` parts details that are told together.
"""

import random
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from wirefu.protocol.view import Style

_SLOT = re.compile(r"\{(\w+)('s)?\}")
_SHARED = ("fighting", "endings", "contests", "road")


class Template(NamedTuple):
    """`mark` is its longest fixed stretch, by which it can be recognised in a story."""

    parts: tuple[str, ...]
    slots: frozenset[str]
    mark: str


Grammar = Mapping[str, tuple[Template, ...]]


def _template(text: str) -> Template:
    fixed = re.split(r"\{[^}]*\}| \| ", text)
    slots = frozenset(name for name, _ in _SLOT.findall(text))
    return Template(tuple(text.split(" | ")), slots, max(fixed, key=len).strip().casefold())


@cache
def _read(name: str) -> Grammar:
    path = files("wirefu.bots.voice") / "lines" / f"{name}.toml"
    lists = tomllib.loads(path.read_text(encoding="utf-8"))
    return {symbol: tuple(map(_template, texts)) for symbol, texts in lists.items()}


@cache
def grammar_of(style: Style) -> tuple[Grammar, Grammar]:
    """A style's own lists, and those that all styles share."""
    shared = {symbol: texts for name in _SHARED for symbol, texts in _read(name).items()}
    return _read(style), shared


def expand(
    template: Template, style: Style, words: Mapping[str, str], rng: random.Random
) -> list[str]:
    """A slot keeps one value throughout. `words` are users' text, so they are never expanded."""
    own, shared = grammar_of(style)
    chosen = dict(words)

    def fill(slot: re.Match[str]) -> str:
        name, possessive = slot.groups()
        if name not in chosen:
            chosen[name] = _SLOT.sub(fill, rng.choice(own.get(name) or shared[name]).parts[0])
        word = chosen[name]
        return word + ("'" if word.endswith("s") else "'s") if possessive else word

    details = (_SLOT.sub(fill, part) for part in template.parts)
    return [detail[0].upper() + detail[1:] for detail in details]
