"""`wirefu story`, run in the test's own loop."""

import argparse

import pytest

from wirefu.cli import story
from wirefu.cli.main import Failure
from wirefu.protocol.refusal import Refusal
from wirefu.server.story import search


@pytest.fixture
async def night(open_venue, capsysbinary):
    night = await open_venue()
    night.dana, night.ann = await night.table("Ann")
    for title in ("Dawn", "Dusk"):
        await night.dana.do("improvise", title=title)
        await night.dana.do("describe", text=f"Bells & drums at {title}")
        await night.dana.do("end_scene")
    story.add_arguments(parser := argparse.ArgumentParser())

    async def printed(*flags, link=night.ann.link):
        capsysbinary.readouterr()
        await story.run(parser.parse_args([str(link), *flags]))
        return capsysbinary.readouterr().out.decode()

    night.printed = printed
    return night


async def test_it_prints_the_screenplay_or_one_scene(night):
    whole = await night.printed()
    assert "## Scene 1: Dawn" in whole and "## Scene 2: Dusk" in whole
    second = await night.printed("--scene", "2", "--format", "html")
    assert second.endswith("</html>\n") and "drums at Dusk" in second and "Dawn" not in second


async def test_a_search_goes_back_past_stretches_with_no_match(night, monkeypatch):
    monkeypatch.setattr(search, "MOST_ENTRIES", 2)
    found = await night.printed("--search", "& dawn")
    assert "┃ Dana: Bells & drums at Dawn" in found and "Dusk" not in found
    assert "Nothing in the story" in await night.printed("--search", "noon")


async def test_it_names_what_is_wrong(night, capsysbinary):
    with pytest.raises(Failure, match="no scene 3: the table has played 2"):
        await night.printed("--scene", "3")
    with pytest.raises(Failure, match="do not go with --search"):
        await night.printed("--scene", "1", "--search", "dawn")
    with pytest.raises(Refusal, match="words to search for"):
        await night.printed("--search", "")
    with pytest.raises(Refusal) as refused:
        await night.printed(link=f"{night.ann.link}x")
    assert refused.value.code == "unauthorized"
    with pytest.raises(SystemExit):
        await night.printed(link=night.founded.invite_link)
    assert b"that is an invite" in capsysbinary.readouterr().err
