import json

import pytest

from tests.kit.process import wirefu


def test_the_duel_in_json():
    done = wirefu("odds", "duel", "--limit", 4, "--hero", "3/3", "--nemesis", "5/2", "--json")
    result = json.loads(done.stdout)
    assert result["nemesis_wins"] == pytest.approx(0.8570, abs=0.0001)
    assert result["nemesis"] == [{"yin": 3, "yang": 1, "share": 1}]


def test_the_duel_in_words():
    done = wirefu("odds", "duel", "--hero", "4/3", "--nemesis", "4/3")
    assert "the nemesis wins 41.21%" in done.stdout
    assert "2 Yin, 4 Yang: always" in done.stdout


@pytest.mark.parametrize(
    ("flag", "value", "words"), [("--hero", "6/3", "from 1 to 5"), ("--limit", "1000", "1 to 20")]
)
def test_bad_figures_are_named(flag, value, words):
    done = wirefu("odds", "duel", "--hero", "4/3", "--nemesis", "4/3", flag, value)
    assert done.returncode == 2
    assert f"argument {flag}" in done.stderr and words in done.stderr
