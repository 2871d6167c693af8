"""How Morale swings, and what it does to the chance to hit."""

from tests.support.fights import effect
from tests.support.finisher import foe, free, hero, run, special, strike


def test_a_hit_lifts_the_attacker_by_its_level_and_lowers_the_target_by_its_share_of_hp():
    out = strike(special("s", 5))
    assert (out.a.morale, out.z.morale) == (20, -10)


def test_a_miss_moves_a_little_from_the_attacker_to_the_target():
    out = strike(special("s", 5), hit=[100])
    assert (out.a.morale, out.z.morale) == (-5, 5)


def test_a_hit_that_does_no_damage_moves_none():
    assert not strike(special("s", 5, "banish")).events("morale-changed")


def test_a_wound_that_leaves_little_hp_costs_more():
    assert [strike(special("s", 5), target={"hp_now": hp}).z.morale for hp in (111, 110)] == [-10, -30]


def test_a_fall_lowers_each_ally_who_stands():
    out = run(hero("a", "Use jab at z"), hero("b"), foe("y"), foe("z", hp_now=1), foe("x", arrives=5))
    assert (out.y.morale, out.x.morale, out.b.morale) == (-25, 0, 0)


def test_morale_stays_within_100_either_way():
    out = strike(special("s", 5, "psych quip"), user={"morale_now": 90}, target={"morale_now": -90})
    assert (out.a.morale, out.z.morale) == (100, -100)


def test_an_ordinary_attack_is_more_accurate_with_high_morale_and_less_with_low():
    found = [strike(free("f", 3, "quip"), user={"morale_now": morale}).chances for morale in (-80, 0, 80)]
    assert found == [[64], [80], [96]]


def test_passives_can_hearten_and_dishearten():
    effects = [effect("hearten", 30), effect("dishearten", 12, on="foes")]
    out = run(hero("a", "Skip", passives={"aura": {"when": "fight-start", "effects": effects}}), foe("z"))
    assert (out.a.morale, out.z.morale) == (30, -12)
