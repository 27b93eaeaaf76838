"""Random play, with everything that must hold of any game checked after every step.

A game plugs in with `play_at_random(game, seed, invariant=..., disguise=..., setup=...)`.
A failure names the seed and the last commands, and the same seed repeats it.
"""

import random

import msgspec
import pytest

from tests.kit import whim
from tests.kit.night import Night
from wirefu.engine import referee, stored
from wirefu.engine.games import GAMES
from wirefu.engine.mirror import Mirror
from wirefu.engine.turn import World
from wirefu.protocol.catalog import PARTS, read_command
from wirefu.protocol.codec import MSGPACK
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.table import EndScene, Force

# Left at full weight, these would keep a scene from ever getting anywhere.
RARE = {"end_scene", "abandon", "remove_seat", "set_role", "choose_game", "retire", "pause"}


def play_at_random(game, seed, steps=150, *, invariant=None, disguise=None, setup=None):
    """`invariant(state)` asserts the game's own facts.

    `disguise(state, seat, rng)` returns the state with everything that the seat may not know
    changed. The seat must then be shown, told and refused exactly the same.
    """
    rng, trail = random.Random(seed), []
    night = Night(game, seed, countdown=seed % 2)
    for name, role in [("Ann", "player"), ("Bo", "player"), ("Robo", "bot"), ("Sam", "spectator")]:
        night.join(name, role)
    if setup:
        setup(night)
    replayed, snapshot = _replay(referee.BLANK, night.entries), night.state
    try:
        for step in range(steps):
            before = night.state
            _step(night, rng, trail, game, disguise)
            fresh = night.entries[before.position :]
            replayed = _replay(replayed, fresh)
            snapshot = _replay(stored.read_state(stored.write(snapshot)), fresh)
            assert replayed == night.state, "the log does not rebuild the state"
            assert snapshot == night.state, "a snapshot does not rebuild the state"
            _views_are_current(night)
            if invariant:
                invariant(night.state)
            if step % 15 == 0:
                _director_can_finish(night, rng)
    except BaseException as error:
        error.add_note(f"{game}, seed {seed}; last: " + "\n".join(map(str, trail[-8:])))
        raise
    return night


def force_to_the_end(game, seed, setup):
    """Make only default moves, as deadlines would. Returns the scene's last line."""
    night = Night(game, seed)
    night.join("Ann")
    night.join("Bo")
    setup(night)
    for _ in range(300):
        if night.phase:
            night.director.do("force")
    assert night.phase is None
    return night.director.story[-1]


def _replay(state, entries):
    for entry in entries:
        state = referee.replay(
            state, entry.position, stored.read_events(stored.write(entry.events))
        )
    return state


def _weight(offer):
    if offer.command in RARE:
        return 0.1
    if offer.command == "force":
        return 0.7
    return 25 if offer.due else 4 if offer.group == "move" else 0.7


def _step(night, rng, trail, game, disguise):
    if night.state.due and rng.random() < 0.4:
        trail.append("a deadline passes")
        night.wait((night.state.due - night.now) / 1000 + 1)
        return
    chairs = [night.chair(seat) for seat in night.state.table.seats]
    offered = [(chair, offer) for chair in chairs for offer in chair.seen.offers()]
    [(chair, offer)] = rng.choices(offered, [_weight(offer) for _, offer in offered])
    if offer.unavailable:
        with pytest.raises(Refusal):
            chair.send(whim.answer(offer))
        return
    try:
        command = whim.fill(rng, offer, chair.seen)
    except whim.NoAnswer:
        return
    if offer.command == "choose_game":
        command["game"] = game
    trail.append((chair.seen.me.name, command))
    other = rng.choice(chairs)
    if disguise:
        for seat in dict.fromkeys([chair.id, other.id]):
            _cannot_tell(night.state, disguise(night.state, seat, rng), seat, command)
    _illegal_is_refused(night, rng, chair, other, offer, command)
    try:
        if offer.preview and not referee.previews_slowly(night.state, read_command(command)):
            referee.preview(night.state, chair.id, read_command(command))
        chair.send(command)
    except Refusal as refusal:
        assert offer.rule or refusal.code == "limit", f"offered, and refused: {refusal}"


def _illegal_is_refused(night, rng, chair, other, offer, command):
    attempts = [(chair, whim.spoil(rng, offer, command))]
    if not any(each.fixed == offer.fixed for each in other.seen.offers(offer.command)):
        attempts.append((other, command))
    before = stored.write(night.state)
    for sender, illegal in attempts:
        if illegal:
            with pytest.raises(Refusal):
                sender.send(illegal)
    assert stored.write(night.state) == before, "a refusal changed the state"


def _views_are_current(night):
    """What a seat has pieced together from updates is what it would get by joining afresh."""
    # A copy, so that nothing which was derived from an earlier state is taken on trust.
    mirror = Mirror(stored.read_state(stored.write(night.state)))
    for seat, chair in night.chairs.items():
        welcome = MSGPACK.from_server(MSGPACK.encode(mirror.welcome(seat, 0, 0, [])))
        for name in welcome.view | chair.seen.view:
            held, fresh = chair.seen.view.get(name), welcome.view.get(name)
            # Typed, since a string at its default may or may not be left out on the wire.
            if held != fresh:
                kind = PARTS[name] | None
                assert msgspec.convert(held, kind) == msgspec.convert(fresh, kind), (
                    f"{name} is stale"
                )
        for name in welcome.prompt | chair.seen.prompt:
            assert chair.seen.prompt.get(name) == welcome.prompt.get(name), f"{name} reads more"
        assert chair.seen.question == welcome.question


def _cannot_tell(state, disguised, seat, command):
    def shown(state):
        typed = read_command(msgspec.to_builtins(command))
        try:
            slow = referee.previews_slowly(state, typed)
            reply = None if slow else referee.preview(state, seat, typed)
        except Refusal as refusal:
            reply = refusal.code, refusal.message
        return MSGPACK.encode(Mirror(state).welcome(seat, 0, 0, [])), reply

    assert shown(state) == shown(disguised), f"{seat} can tell a secret"


def _director_can_finish(night, rng):
    """With everyone else gone: by ending the scene, and by forced moves alone."""
    state, director = night.state, night.state.directors()[0]
    world = World(night.now, type(night.chance)(rng.random()))

    def direct(state, command):
        question = state.question_for(state.table.seats[director])
        return referee.decide(state, director, command, question, world).state

    if state.scene:
        assert direct(state, EndScene()).scene is None
    for _ in range(3000):
        if state.scene is None:
            return
        ways = GAMES[state.table.game].phases.ways(state)
        assert ways, f"nothing can be forced in {state.phase}"
        state = direct(state, Force(rng.choice(ways).name))
    raise AssertionError("forced moves never reach the scene's end")
