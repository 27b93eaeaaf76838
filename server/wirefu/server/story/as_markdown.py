"""The screenplay in Markdown. What a seat wrote is always quoted, so it passes for nothing else."""

import re

from wirefu.protocol.story import Cards, Line, Show
from wirefu.server.story.reader import Scene
from wirefu.server.story.screenplay import Cover, card_name, day, faces_of, printable

CONTENT_TYPE = "text/markdown"

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<>&#|~$@^{}]      # anywhere, in CommonMark or a common dialect
    | ^[-=:] | ^\+(?!\d)        # lists, rules and headings
    | :(?=//) | (?<=www)\.      # addresses that turn into links by themselves
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _row(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return _NUMBERED.sub(r"\1\\\2", escaped)


def _quoted(text: str) -> str:
    """Two spaces at the end of a row keep its line break."""
    paragraphs = re.split(r"\n\s*\n", printable(text).strip())
    rows = ("  \n".join(f"> {_row(row)}" for row in each.split("\n")) for each in paragraphs)
    return "\n>\n".join(rows) + "\n\n"


def _remark(*notes: str) -> str:
    text = _row(", ".join(filter(None, notes)))
    return f" *({text})*" if text else ""


def cover(cover: Cover) -> str:
    blocks = [
        f"# {_row(cover.title)}",
        _row(cover.subtitle),
        f"Directed by {_row(cover.directors)}. This copy is for {_row(cover.reader)}.",
        "\n".join(
            f"- {_row(name)}" + (f" as **{_row(heroes)}**" if heroes else "")
            for name, heroes in cover.players
        ),
        "\n".join(f"{scene.number}. {_row(scene.title)}" for scene in cover.scenes),
    ]
    return "".join(f"{block}\n\n" for block in blocks if block)


def opening(scene: Scene) -> str:
    line = scene.opening
    heading = f"## Scene {scene.number}: {_row(scene.title)}\n\n*{day(line)}*\n\n"
    return heading + (_quoted(line.text) if line.text else "")


def closing(line: Line) -> str:
    return f"**CUT.** {_row(line.text)}\n\n---\n\n"


def speech(line: Line) -> str:
    return f"**{_row(line.speaker.upper())}**{_remark(line.note)}\n\n{_quoted(line.text)}"


def aside(line: Line) -> str:
    return f"{_row(line.speaker)}{_remark(line.note or 'table talk')}\n\n{_quoted(line.text)}"


def _shown(show: Show) -> str:
    if isinstance(show, Cards):
        things = [_row(card_name(card)) for card in show.cards]
    else:
        things = [f"**{face}**" if hit else face for face, hit in faces_of(show)]
    return f"  \n{_row(show.label)}: {' '.join(things)}"


def report(line: Line) -> str:
    text = _row(line.text)
    remark = _remark(line.note, "private" * line.private)
    return f"{text and f'*{text}*'}{remark}{''.join(map(_shown, line.shows))}".strip() + "\n\n"


def end() -> str:
    return ""
