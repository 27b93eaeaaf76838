from itertools import cycle

import pytest

from wirefu.engine.forecast import MOST_RUNS, Run, forecast


def summary(runs, budget):
    runs = cycle(runs)
    return forecast(lambda rng: next(runs), budget=budget, length="round", cost="Chi spent")


def test_runs_become_figures_and_charts():
    runs = [Run(True, 2, 0, 1), Run(True, 2, 1, 1), Run(False, 3, 3, 1), Run(None, 5, 0, 1)]
    preview = summary(runs, 400)
    assert preview.text[0] == "The heroes win 50% of 400 simulated scenes (give or take 5 points)."
    assert preview.text[1] == "On average: 3 rounds; Chi spent: 1.0."
    outcome, rounds, chi = preview.charts
    assert dict(outcome.bars) == {"Heroes win": 0.5, "Heroes lose": 0.25, "Still going": 0.25}
    assert dict(rounds.bars) == {"2": 0.5, "3": 0.25, "4": 0, "5": 0.25}
    assert (rounds.title, chi.title) == ("Rounds", "Chi spent")


def test_work_bounds_the_runs():
    assert summary([Run(True, 1, 0, 30)], 100).figures["runs"] == 4
    assert summary([Run(True, 1, 0, 0)], 10**9).figures["runs"] == MOST_RUNS


def test_a_chart_stays_small_and_loses_no_run():
    preview = summary([Run(True, n, 0, 1) for n in [*range(1, 100), 5000]], 100)
    bars = preview.charts[1].bars
    assert (len(bars), bars[0][0], bars[-1][0]) == (8, "1–13", "92+")
    assert sum(share for _, share in bars) == pytest.approx(1)
    assert preview.figures["margin"] > 0
