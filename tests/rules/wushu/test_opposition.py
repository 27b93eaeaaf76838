from tests.kit.wushu import HIT, MISS, Fight


def test_w10_a_threat_loses_one_a_hit_and_scores_even_as_it_ends():
    fight = Fight("Ann", threats={"Mooks": 3})
    fight.ann.rolls(Mooks=[HIT, MISS, HIT])
    assert (fight.size("Mooks"), fight.ann.chi) == (1, 2)
    fight.ann.rolls(Mooks=[HIT, HIT])
    assert (fight.size("Mooks"), fight.ann.chi) == (0, 1)


def test_w10_each_threat_scores_on_those_in_its_reach_and_anyone_may_attack_it():
    fight = Fight("Ann", "Bo", threats={"Mooks": 9, "Fire": 9})
    fight.director.do("set_reach", foe=fight.key("Fire"), heroes=[fight.ann.who])
    fight.ann.rolls(Mooks=[HIT])
    fight.bo.rolls(Fire=[HIT])
    assert (fight.ann.chi, fight.bo.chi, fight.size("Fire")) == (1, 2, 8)


def test_w11_a_side_goal_scores_nothing_and_is_lost_after_its_rounds():
    fight = Fight("Ann", threats={"Mooks": 9})
    fight.director.do("add_goal", name="Bomb", size=3, rounds=2)
    fight.ann.rolls(yin=[HIT], Bomb=[HIT])
    assert (fight.ann.chi, fight.stack("Bomb").rounds) == (3, 1)
    fight.ann.rolls(yin=[HIT], Bomb=[HIT])
    assert fight.stack("Bomb").lost and fight.phase == "narration"
    assert fight.ann.refused("ready", split={fight.key("Bomb"): 0}).code == "invalid"


def test_w11_a_goal_can_be_met_in_its_last_round():
    fight = Fight("Ann", threats={"Mooks": 9})
    fight.director.do("add_goal", name="Bomb", size=1, rounds=1)
    fight.ann.rolls(Bomb=[HIT])
    assert fight.told("Bomb: 1 hit, met") and not fight.stack("Bomb").lost


def test_w12_a_nemesis_earns_and_rolls_as_a_hero_does_and_its_chi_never_resets():
    fight = Fight("Ann", nemeses={"Boss": 2})
    fight.boss.says("He cracks his knuckles / and the floor")
    assert fight.boss.dice == 2
    fight.boss.rolls(yin=[4], Ann=[4, 5])
    fight.ann.rolls(Boss=[HIT, HIT])
    assert (fight.ann.chi, fight.boss.chi) == (2, 1)
    fight.director.do("reset_chi")
    assert (fight.ann.chi, fight.boss.chi) == (3, 1)
    assert fight.director.refused("add_nemesis", name="Titan", chi=6).code == "invalid"


def test_w13_a_pool_for_each_hero_blocks_that_hero_only_and_chi_is_one_stock():
    fight = Fight("Ann", "Bo", nemeses={"Boss": 5})
    ann, bo, boss = fight.ann, fight.bo, fight.boss
    boss.says("one / two")
    boss.says("only for you", against=bo.who)
    assert (boss.pool(ann).dice, boss.pool(bo).dice) == (2, 3)
    boss.rolls(against=ann, yin=[HIT] * 6)
    boss.rolls(against=bo, yin=[HIT])
    ann.rolls(Boss=[HIT])
    bo.rolls(Boss=[HIT] * 3)
    assert boss.chi == 3


def test_w13_heroes_who_share_a_limit_get_an_even_part_rounded_down_and_at_least_one():
    fight = Fight("Ann", "Bo", "Cy", nemeses={"Boss": 3}, shared=True)
    fight.director.do("set_terms", limit=8)
    assert (fight.ann.pool().limit, fight.boss.pool().limit) == (2, 8)
    fight.director.do("set_terms", limit=2)
    assert fight.cy.pool().limit == 1


def test_w14_the_last_mook_has_what_was_left_as_chi_five_at_most():
    fight = Fight("Ann", threats={"Mooks": 3, "Guards": 9})
    for threat, name, chi in (("Mooks", "Tiny", 3), ("Guards", "Captain", 5)):
        fight.director.do("last_mook", threat=fight.key(threat), name=name, trait="Grudge")
        assert (fight.hand(fight.director, name).chi, fight.size(threat)) == (chi, 0)
    assert fight.phase == "freeform"


def test_w14_opposition_may_retreat_or_arrive_at_any_time():
    fight = Fight("Ann", threats={"Mooks": 9})
    fight.director.do("retreat", foe=fight.key("Mooks"))
    assert (fight.phase, fight.board.winner) == ("coup_de_grace", "heroes")
    fight.director.do("add_threat", name="More mooks", size=4)
    fight.ann.do("coup", text="And stay out.")
    assert (fight.phase, fight.board.winner) == ("narration", None)


def test_w15_with_no_opposition_one_hit_succeeds():
    fight = Fight("Ann")
    fight.ann.rolls(task=[MISS, MISS])
    assert (fight.phase, fight.ann.chi) == ("narration", 3)
    fight.ann.rolls(task=[MISS, HIT])
    assert (fight.phase, fight.board.winner) == ("coup_de_grace", "heroes")
