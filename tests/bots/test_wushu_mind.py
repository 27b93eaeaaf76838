import pytest

from tests.kit.minds import play_out
from tests.kit.night import Night


def party(scene, heroes=2, seed=0, **bot):
    night = Night("wushu", seed)
    for n in range(heroes):
        night.join(f"Player {n}").do("pick_hero", hero=f"sample{n + 1}")
    night.director.do("start", scene=scene)
    if bot:
        night.director.do("add_bot", **bot)
    return night


@pytest.mark.parametrize("scene", ["sample1", "sample2", "sample3"])
def test_minds_play_a_sample_scene_to_its_end(scene):
    night = party(scene)
    assert "The heroes" in play_out(night)
    assert {"narration", "roll", "coup_de_grace"} <= set(night.phases)
