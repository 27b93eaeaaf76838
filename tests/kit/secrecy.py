"""Two nights that differ only in a secret must send the other seats the very same bytes."""

import contextlib
import random

from tests.kit import whim
from tests.kit.night import Night
from wirefu.protocol.refusal import Refusal


def assert_kept_secret(game, story, one, other):
    """`story(night, secret)` plays until just before the secret would show.

    It returns the chairs that know it. Every other seat is then compared: live, in refusals, on
    joining and catching up with the whole history, and after a rewind.
    """
    (first, insiders), (second, _) = (_run(game, story, secret) for secret in (one, other))
    assert first.keys() == second.keys()
    assert any(first[seat] != second[seat] for seat in insiders), "the secret made no difference"
    assert first.keys() - insiders, "nobody is left to keep it from"
    for seat in first.keys() - insiders:
        for ours, theirs in zip(first[seat], second[seat], strict=True):
            assert ours == theirs, f"{seat} can tell the secret"


def _run(game, story, secret):
    night = Night(game)
    night.join("Watcher", "spectator")
    insiders = {chair.id for chair in story(night, secret)}
    night.join("Latecomer")
    _pry(night, insiders)
    if night.director.offers("rewind"):
        night.director.do("rewind")
        _pry(night, insiders)
    return {seat: chair.heard for seat, chair in night.chairs.items()}, insiders


def _pry(night, insiders):
    rng = random.Random(0)
    for seat, chair in night.chairs.items():
        chair.reconnect()
        for offer in [] if seat in insiders else chair.seen.offers():
            with contextlib.suppress(whim.NoAnswer, Refusal):
                command = (
                    whim.answer(offer) if offer.unavailable else whim.fill(rng, offer, chair.seen)
                )
                if spoiled := whim.spoil(rng, offer, command):
                    chair.send(spoiled)
