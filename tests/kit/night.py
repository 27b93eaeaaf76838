"""A game night with no sockets: the real engine, the real frames, and scripted chance.

night = Night("wushu")
ann = night.join("Ann")
ann.do("pick_hero", hero="sample1")
night.director.do("start", scene="sample1")
assert ann.refused("force", way="begin").code == "forbidden"
"""

import random
from collections import defaultdict, deque

import msgspec
import pytest

from wirefu.client.seen import Seen, answer
from wirefu.engine import referee
from wirefu.engine.chance import RandomChance
from wirefu.engine.mirror import Mirror
from wirefu.engine.table import host
from wirefu.engine.turn import World
from wirefu.protocol.catalog import COMMANDS, read_command
from wirefu.protocol.codec import MSGPACK
from wirefu.protocol.frames import Refused
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.view import CastPart


class Script(RandomChance):
    """Chance that gives what a test has queued, by purpose or for any, and is seeded otherwise."""

    def __init__(self, seed=0):
        super().__init__(random.Random(seed))
        self.queued = defaultdict(deque)

    def next(self, *outcomes, purpose=None):
        self.queued[purpose].extend(outcomes)

    @property
    def unused(self):
        return {purpose: list(left) for purpose, left in self.queued.items() if left}

    def _take(self, purpose):
        queue = self.queued[purpose] or self.queued[None]
        return queue.popleft() if queue else None

    def die(self, purpose, sides=6):
        seeded = super().die(purpose, sides)
        return self._take(purpose) or seeded

    def card(self, purpose, remaining):
        card = self._take(purpose) or super().card(purpose, remaining)
        assert card in remaining, f"{card} is not in the deck for {purpose}"
        return card


class Chair:
    """One seat. It knows only what its frames told it; `heard` keeps every one of them."""

    def __init__(self, night, seat):
        self.night, self.id = night, seat
        self.seen, self.heard = Seen(), []
        self.reconnect()

    def hear(self, frame):
        data = MSGPACK.encode(frame)
        self.heard.append(data)
        if not isinstance(frame, Refused):
            self.seen.apply(MSGPACK.from_server(data))

    def reconnect(self):
        night = self.night
        self.hear(night.mirror.welcome(self.id, night.now, 0, night.tellings))

    def command(self, name, /, **values):
        """Fill a command in from the first offer that agrees with `values`, as a client would."""
        name = name if name in COMMANDS else f"{self.night.state.table.game}.{name}"
        for offer in self.seen.offers(name):
            if all(values.get(key, value) == value for key, value in offer.fixed.items()):
                return answer(offer, **values)
        return {"type": name, **values}

    def send(self, command, question=None):
        """Send a whole command: a struct, or its plain form."""
        question = self.seen.question if question is None else question
        try:
            typed = read_command(msgspec.to_builtins(command))
            return self.night.decide(self.id, typed, question)
        except Refusal as refusal:
            self.hear(Refused(refusal.code, refusal.message))
            raise

    def do(self, name, /, **values):
        return self.send(self.command(name, **values))

    def refused(self, name, /, question=None, **values):
        before = self.night.state
        with pytest.raises(Refusal) as caught:
            self.send(self.command(name, **values), question)
        assert self.night.state is before
        return caught.value

    def preview(self, name, /, **values):
        command = read_command(msgspec.to_builtins(self.command(name, **values)))
        return referee.preview(self.night.state, self.id, command)

    def offers(self, name):
        return self.seen.offers(self.command(name)["type"])

    def part(self, kind):
        return self.seen.part(kind)

    @property
    def hero(self):
        return next(c.id for c in self.part(CastPart).characters if c.seat == self.id)

    @property
    def story(self):
        """The text of every line that stands."""
        return [p.text for p in self.seen.story if not p.discarded and p.fate in ("", "edited")]

    @property
    def last_post(self):
        return [
            line.id for line in self.seen.lines if line.seat == self.id and line.kind != "amend"
        ][-1]

    def was_told(self, words):
        return any(words in text for text in self.story)


class Night:
    def __init__(self, game="wushu", seed=0, countdown=0):
        self.chance, self.now = Script(seed), 1_700_000_000_000
        self.state, self.mirror = referee.BLANK, Mirror(referee.BLANK)
        self.entries, self.tellings, self.chairs, self.phases = [], [], {}, []
        self.obey(host.Found("Friday", "Dana", game))
        self.director = self.chair(self.state.directors()[0])
        self.director.do("set_countdown", seconds=countdown)

    @property
    def phase(self):
        return self.state.phase

    def chair(self, seat):
        if seat not in self.chairs:
            self.chairs[seat] = Chair(self, seat)
        return self.chairs[seat]

    def join(self, name, role="player"):
        self.obey(host.Admit(self.state.table.invite, name, role))
        return self.chair(list(self.state.table.seats)[-1])

    def who(self, name):
        return next(c.id for c in self.state.roster() if c.name == name)

    def wait(self, seconds):
        """Let time pass, and a deadline with it if one is due."""
        self.now += int(1000 * seconds)
        if self.state.due is not None and self.state.due <= self.now:
            self.obey(host.Expire(self.state.due))

    def obey(self, order):
        return self._commit(referee.obey(self.state, order, World(self.now, self.chance)))

    def decide(self, seat, command, question):
        at = referee.cites(command)
        cited = self.tellings[at - 1] if at and 0 < at <= len(self.tellings) else None
        world = World(self.now, self.chance, cited, ("discord.com",))
        offered = self.mirror.prompts
        return self._commit(referee.decide(self.state, seat, command, question, world, offered))

    def _commit(self, decision):
        entry, self.state = decision.entry, decision.state
        self.entries.append(entry)
        self.tellings.append(entry.telling)
        for index, old in enumerate(self.entries if entry.erases else ()):
            if entry.erases in (old.position, old.rewrites):
                self.tellings[index] = msgspec.structs.replace(old.telling, prose=None)
        news = self.mirror.advance(self.state, entry.events, entry.telling)
        self.chairs = {k: chair for k, chair in self.chairs.items() if k in self.state.table.seats}
        for seat, chair in self.chairs.items():
            chair.hear(news.extras[seat].added_to(news.common))
        self.phases += news.common.entered
        return decision
