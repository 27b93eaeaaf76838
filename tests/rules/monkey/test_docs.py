from pathlib import Path

from wirefu.engine.monkey.game import GAME


def test_the_docs_show_the_machine_as_it_is():
    page = Path(__file__).parents[3] / "docs" / "monkey.md"
    assert GAME.phases.diagram() in page.read_text(encoding="utf-8")
