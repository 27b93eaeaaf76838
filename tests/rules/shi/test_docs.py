from pathlib import Path

from wirefu.engine.shi.game import GAME


def test_the_docs_show_the_machine_as_it_is():
    page = Path(__file__).parents[3] / "docs" / "shi.md"
    assert GAME.phases.diagram() in page.read_text(encoding="utf-8")
