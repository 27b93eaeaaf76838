from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.kit")


def pytest_addoption(parser):
    cases = Path(__file__).parent / "rules" / "cases"
    parser.addoption("--cases", type=Path, default=cases, help="a folder of GAME.jsonl rule cases")
