from collections import Counter

from wirefu.engine.chance import RandomChance
from wirefu.server.entropy import BlockRandom


def test_each_byte_is_used_once_and_every_face_is_as_likely(monkeypatch):
    source = BlockRandom()
    monkeypatch.setattr(source, "randbytes", lambda count: bytes(range(256)) * (count // 256))
    # Two values in eight are thrown away, so three blocks give 1,152 dice.
    faces = Counter(RandomChance(source).die("any") for _ in range(1152))
    assert faces == dict.fromkeys(range(1, 7), 192)


def test_a_die_with_more_sides_than_a_byte_reaches_them_all():
    assert max(RandomChance(BlockRandom()).die("any", 1000) for _ in range(200)) > 256
