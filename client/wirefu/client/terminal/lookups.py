"""The client's own commands that ask the server for the whole story. Each gives a page."""

import re
from datetime import datetime
from itertools import groupby
from pathlib import Path

from wirefu.client import reading
from wirefu.client.client import Client
from wirefu.client.terminal.entries import Unreadable, path_in
from wirefu.client.terminal.ink import ink
from wirefu.client.terminal.pages import Page, heading
from wirefu.protocol.http import Found
from wirefu.protocol.story import Line, Passage


def matches(found: Found) -> Page:
    """Oldest first, under the day on which each was told."""
    page: Page = []
    if found.since:
        page.append([ink("faint", "These are the latest matches. Another word narrows them.")])
    for day, lines in groupby(found.lines, _day):
        page += [*heading(day), *(Passage(line, line.text) for line in lines)]
    return page or [[ink("faint", "Nothing in the story holds all of those words.")]]


def _day(line: Line) -> str:
    when = datetime.fromtimestamp(line.time / 1000)
    return f"{when.day} {when:%B %Y}"


async def _search(client: Client, words: str) -> Page:
    if not words:
        raise Unreadable("Give the words to look for, as in /search jade kettle")
    return matches(await reading.search(client.link, words))


async def _screenplay(client: Client, words: str) -> Page:
    name = "-".join(re.findall(r"\w+", client.seen.table.name)) or "screenplay"
    path = path_in(words or f"{name}.md")
    form: reading.Format = "html" if path.suffix.lower() in (".html", ".htm") else "md"
    text = await reading.screenplay(client.link, form)
    return [[ink("", f"The screenplay is in {_save(path, text)}")]]


def _save(path: Path, text: bytes) -> Path:
    try:
        with path.open("xb") as file:
            file.write(text)
    except FileExistsError:
        raise Unreadable(f"{path} exists. Give another name, as in /screenplay NAME.md") from None
    except OSError as error:
        raise Unreadable(f"Cannot write {path}: {error.strerror}.") from None
    return path.absolute()


LOOKUPS = {"search": _search, "screenplay": _screenplay}
