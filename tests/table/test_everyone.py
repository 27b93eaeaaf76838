"""What everyone at a table can do."""

import pytest

from tests.kit.wushu import HIT, Fight


@pytest.fixture
def fight():
    return Fight("Ann", "Bo", threats={"Mooks": 20}, countdown=3)


def test_talk_reaches_everyone_and_is_no_post(fight):
    fight.ann.do("talk", text="Is the pizza here yet?")
    line = fight.bo.seen.lines[-1]
    assert (line.kind, line.speaker, line.text) == ("talk", "Ann", "Is the pizza here yet?")


def test_a_whisper_reaches_one_seat_only(fight):
    fight.ann.do("whisper", to=fight.bo.id, text="Go left")
    assert fight.bo.was_told("Go left") and fight.ann.was_told("Go left")
    assert not fight.told("Go left")


def test_plain_dice_are_rolled_in_the_open_and_a_million_are_refused(fight):
    fight.chance.next(17, 4)
    fight.ann.do("roll_dice", count=2, sides=20)
    assert fight.bo.was_told("Ann rolls 2d20: 21.") and fight.ann.dice == 0
    assert fight.ann.refused("roll_dice", count=1_000_000).code == "invalid"


def test_a_rewritten_post_is_counted_again_and_a_withdrawn_one_earns_nothing(fight):
    fight.ann.says("I bow")
    post = fight.ann.says("I jab / I hook")
    fight.ann.do("edit", line=post, text="I jab / I hook / I grin")
    assert fight.ann.dice == 4 and fight.bo.was_told("I grin")
    fight.ann.do("withdraw", line=post)
    assert fight.ann.dice == 1 and not fight.bo.was_told("I jab")


def test_a_post_is_its_authors_to_change_and_only_until_the_roll(fight):
    post = fight.ann.says("I jab")
    assert fight.bo.refused("edit", line=post, text="I trip").code == "forbidden"
    assert fight.bo.refused("withdraw", line=post).code == "forbidden"
    fight.bo.says("I watch")
    fight.director.do("force", way="roll")
    assert fight.ann.refused("edit", line=post, text="I win").code == "invalid"
    assert fight.ann.refused("withdraw", line=post).code == "invalid"


def test_ready_can_be_taken_back_until_the_countdown_ends(fight):
    fight.ann.rolls(Mooks=[HIT])
    fight.bo.rolls(Mooks=[HIT])
    fight.wait(2)
    fight.bo.do("unready")
    fight.wait(5)
    assert (fight.phase, fight.size("Mooks")) == ("narration", 20)
    fight.bo.do("ready")
    fight.wait(3)
    assert fight.size("Mooks") == 18
    assert fight.bo.refused("unready", pool=fight.bo.who).code == "unavailable"


def test_five_who_are_ready_at_the_same_instant_roll_once():
    fight = Fight(*"ABCDE", threats={"Mooks": 50})
    fight.director.do("fill_everyone")
    chairs = [getattr(fight, name).chair for name in "abcde"]
    taps = [(chair, chair.command("ready"), chair.seen.question) for chair in chairs]
    for chair, command, question in taps:
        chair.send(command, question)
    assert fight.board.round == 2


def test_a_spectator_sees_the_story_and_talks_but_does_not_play(fight):
    fight.ann.says("I bow to the gallery")
    watcher = fight.join("Wu", "spectator")
    watcher.do("talk", text="Bravo")
    assert watcher.was_told("I bow to the gallery") and fight.told("Bravo")
    assert watcher.refused("pick_hero", hero="sample1").code == "forbidden"
    assert "Wu" not in watcher.seen.status.text


def test_a_latecomer_walks_straight_into_the_scene(fight):
    fight.director.do("fill_everyone")
    cy = fight.hero("Cy")
    assert (cy.chi, cy.seen.awaited) == (3, [cy.who])
