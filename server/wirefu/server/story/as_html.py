"""The screenplay as one page that needs no other file, and runs no script."""

from html import escape
from importlib.resources import files

from wirefu.protocol.story import Cards, Line, Show
from wirefu.server.story.reader import Scene
from wirefu.server.story.screenplay import Cover, card_name, day, faces_of, printable

CONTENT_TYPE = "text/html"

_STYLE = (files(__package__) / "screenplay.css").read_text("utf-8")
_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""
_SWITCHES = """<nav class="switches" aria-label="What to show and print">
<label><input type="checkbox" id="working" checked> Dice, cards and rulings</label>
<label><input type="checkbox" id="talk" checked> Table talk</label>
</nav>
"""
_SUN = """<svg class="sun" viewBox="0 0 100 100" aria-hidden="true"><circle cx="50" cy="50" r="50"/>
<path d="M0 73 100 40v1L0 75zM0 86 100 53v2L0 89zM0 99 100 66v3L0 103z"/></svg>
"""


def _text(text: str) -> str:
    return escape(printable(text))


def _tag(name: str, kind: str, text: str) -> str:
    return f'<{name} class="{kind}" dir="auto">{_text(text)}</{name}>' if text else ""


def cover(cover: Cover) -> str:
    start = f"{_HEAD}<title>{_text(cover.title)}</title>\n<style>{_STYLE}</style>\n{_SWITCHES}"
    credit = f"Directed by {cover.directors}"
    copy = _tag("p", "copy", f"This copy is for {cover.reader}")
    if cover.one_scene:
        banner = _tag("p", "eyebrow", f"{cover.subtitle} · {credit}")
        return f'{start}<main>\n<header class="banner">{banner}{copy}</header>\n'
    players = "".join(
        f"<li>{_tag('b', 'player', name)}{_tag('span', 'role', heroes and f'as {heroes}')}</li>"
        for name, heroes in cover.players
    )
    contents = "".join(
        f'<li><a href="#scene-{scene.id}"><bdi>{_text(scene.title)}</bdi></a></li>'
        for scene in cover.scenes
    )
    return (
        f'{start}<main>\n<header class="cover">{_SUN}'
        f'<p class="eyebrow">A Wirefu picture</p>{_tag("h1", "title", cover.title)}'
        f"{_tag('p', 'credit', credit)}{_tag('p', 'dates', cover.subtitle)}"
        f'<ul class="players">{players}</ul><ol class="contents">{contents}</ol>{copy}</header>\n'
    )


def opening(scene: Scene) -> str:
    return (
        f'<header class="slug" id="scene-{scene.id}">'
        f'<p class="eyebrow">Scene {scene.number} <time>{day(scene.opening)}</time></p>'
        f"{_tag('h2', 'title', scene.title)}</header>{_tag('p', 'action', scene.opening.text)}\n"
    )


def closing(line: Line) -> str:
    return f'<footer class="cut">{_tag("p", "outcome", line.text)}<b>Cut.</b></footer>\n'


def speech(line: Line) -> str:
    cue = _tag("b", "speaker", line.speaker) + _tag("span", "note", line.note)
    words = _tag("p", "words", line.text)
    return f'<div class="speech" data-tone="{_text(line.tone)}"><p>{cue}</p>{words}</div>\n'


def aside(line: Line) -> str:
    who = _tag("b", "who", f"{line.speaker}, {line.note or 'at the table'}")
    return f"<aside>{who}{_tag('p', 'words', line.text)}</aside>\n"


def _shown(show: Show) -> str:
    if isinstance(show, Cards):
        things = [
            _tag("i", "card red" if card.endswith(tuple("DHR")) else "card", card_name(card))
            for card in show.cards
        ]
    else:
        things = [_tag("i", "die hit" if hit else "die", face) for face, hit in faces_of(show)]
    label = _tag("small", "label", show.label)
    return f'<span class="show" data-tone="{_text(show.tone)}">{label}{"".join(things)}</span>'


def report(line: Line) -> str:
    notes = _tag("span", "note", ", ".join(filter(None, (line.note, "private" * line.private))))
    shows = f'<span class="shows">{"".join(map(_shown, line.shows))}</span>' * bool(line.shows)
    return (
        f'<p class="report" data-tone="{_text(line.tone)}">'
        f"<span>{_text(line.text)} {notes}</span>{shows}</p>\n"
    )


def end() -> str:
    return "</main>\n</html>\n"
