"""Narration that follows the cards: its colour, and the Attitude that it must show."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wirefu.engine.game import Move
from wirefu.engine.monkey import drama, events, scoring, stage
from wirefu.engine.monkey.state import Monkey
from wirefu.engine.state import State
from wirefu.engine.table.posts import story_text
from wirefu.engine.topics import derived
from wirefu.engine.turn import Sight, Turn
from wirefu.protocol import monkey as c
from wirefu.protocol.base import DIRECTOR, CharacterId
from wirefu.protocol.prompt import Offer

_MANNERS = {
    "yang": "Yang is active: bold, direct, hot, loud.",
    "yin": "Yin is passive: yielding, sidelong, cool, quiet.",
}


class Cue(NamedTuple):
    """Narration that is owed, as in "to narrate". `note` and `tone` mark the post."""

    who: CharacterId
    to: str
    ask: str
    hint: str
    note: str
    tone: str = ""


def _deed_cue(deed: c.Deed, won: bool) -> Cue:
    note = f"{deed.colour.capitalize()} {'victory' if won else 'defeat'}"
    showing = f", showing {deed.attitude}" if deed.attitude else ""
    ask = f"Tell a {note}{showing}"
    return Cue(deed.who, "narrate", ask, _MANNERS[deed.colour], note + showing, deed.colour)


_CUES = (*stage.LAYOUT, "phase", "action", "last", "untold")


@derived(Monkey, _CUES)
def cues(state: State) -> list[Cue]:
    return list(_owed(state))


def _owed(state: State) -> Iterator[Cue]:
    game = state.of(Monkey)
    if game.action and game.action.tellers and game.last:
        for deed in (game.last.actor, game.last.opponent):
            if deed.who in game.action.tellers and deed.who in state.cast:
                yield _deed_cue(deed, deed.who == game.last.winner)
    elif state.phase == "finale" and game.drama and not game.drama.told:
        if who := stage.victor(state):
            hint = f"At stake: {game.drama.stakes}" if game.drama.stakes else "Your side has won."
            yield Cue(who, "tell how it ends", "Tell how it ends", hint, "the last word")
    elif state.phase == "story" and game.untold:
        how = (f"{state.name(w)}: it {scoring.manner(s.rank)}." for w, s in game.untold.items())
        yield Cue(DIRECTOR, "tell how it goes", "Tell how it goes", " ".join(how), "Quick Action")


def _offer(at: Sight) -> Iterator[Offer]:
    for cue in cues(at.state):
        if at.holds(cue.who):
            label = cue.ask if cue.who == DIRECTOR else f"{cue.ask}: {at.name(cue.who)}"
            fields = (story_text(cue.ask, optional=True),)
            yield Offer(label, fields, {"who": cue.who}, cue.hint, due=True)


def _narrate(turn: Turn, command: c.Narrate) -> None:
    cue = next(each for each in cues(turn.state) if each.who == command.who)
    if turn.state.phase == "finale":
        turn.mark("Before the last word")
    if command.text.strip():
        turn.post(cue.who, command.text, note=cue.note, tone=cue.tone)
    _discharge(turn, cue)


def _discharge(turn: Turn, cue: Cue) -> None:
    game = turn.state.of(Monkey)
    if cue.who == DIRECTOR:
        turn.record(events.QuicksOwed({}))
    elif game.action:
        tellers = tuple(who for who in game.action.tellers or () if who != cue.who)
        turn.record(events.ActionSet(replace(game.action, tellers=tellers)))
    elif game.drama and game.drama.final:
        turn.record(events.DramaSet(replace(game.drama, told=True)))
    else:
        drama.close(turn)


def waive(turn: Turn) -> None:
    for cue in cues(turn.state):
        _discharge(turn, cue)


NARRATE = Move(c.Narrate, _offer, _narrate, phases=["story", "resolve", "finale"], reads=_CUES)
