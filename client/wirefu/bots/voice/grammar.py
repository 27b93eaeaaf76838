"""The grammar: named lists of templates, read from `lines/`.

In a template, `{name}` is a word that the speaker supplies or one entry of the list of that name,
and `{name's}` is its possessive. ` | ` parts details that are told together.
"""

import random
import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from wirefu.protocol.view import Style

_SLOT = re.compile(r"\{(\w+)('s)?\}")
_SHARED = ("fighting", "crowds", "endings", "contests", "attitudes", "road")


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
def _read(name: str) -> dict[str, Any]:
    path = files("wirefu.bots.voice") / "lines" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _grammar(lists: Mapping[str, list[str]]) -> Grammar:
    return {symbol: tuple(map(_template, texts)) for symbol, texts in lists.items()}


@cache
def shared_lines() -> Grammar:
    return _grammar({symbol: texts for name in _SHARED for symbol, texts in _read(name).items()})


@cache
def own_lines(style: Style, arms: tuple[str, ...] = ()) -> Grammar:
    """A style's lists, with the lines of some ways of fighting added."""
    lists = dict(_read(style))
    for name in arms:
        for symbol, texts in _read("arms")[name].items():
            lists[symbol] = lists.get(symbol, []) + texts
    return _grammar(lists)


def arms_in(traits: Iterable[str]) -> tuple[str, ...]:
    """The ways of fighting that some traits name: "A pistol in each hand" means guns."""
    words = set(re.findall(r"\w+", " ".join(traits).casefold()))
    return tuple(name for name, lists in _read("arms").items() if words & set(lists["signs"]))


def expand(
    template: Template, own: Grammar, words: Mapping[str, str], rng: random.Random
) -> list[str]:
    """A slot keeps one value throughout. `words` are users' text, so they are never expanded."""
    chosen = dict(words)

    def fill(slot: re.Match[str]) -> str:
        name, possessive = slot.groups()
        if name not in chosen:
            entry = rng.choice(own.get(name) or shared_lines()[name])
            chosen[name] = _SLOT.sub(fill, entry.parts[0])
        word = chosen[name]
        return word + ("'" if word.endswith("s") else "'s") if possessive else word

    details = (_SLOT.sub(fill, part) for part in template.parts)
    return [detail[0].upper() + detail[1:] for detail in details]
