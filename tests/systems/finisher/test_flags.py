"""Each flag that is not about Speed or a reaction."""

import pytest

from tests.support.fights import effect
from tests.support.finisher import foe, free, hero, refused, run, special, strike

DARK = {"darkness": True}
JABS = ["Improvise level 3 at a"] * 4
SWEEP = [special("sweep", 6, "splash")]


def test_banish_does_more_to_the_darkness_and_nothing_to_anyone_else():
    attack = special("s", 5, "banish")
    assert (strike(attack, target=DARK).blows, strike(attack).blows) == ([75], [0])


def test_purify_does_more_to_the_darkness_and_plain_damage_to_anyone_else():
    attack = special("s", 5, "purify")
    assert (strike(attack, target=DARK).blows, strike(attack).blows) == ([60], [50])
    assert strike(special("s", 5), target=DARK).blows == [50]


@pytest.mark.parametrize(("face", "damage"), [(1, 55), (10, 100), (20, 150)])
def test_a_barrage_varies_with_its_d20(face, damage):
    assert strike(special("s", 10, "barrage"), rolls={"barrage": [face]}).blows == [damage]


def test_a_barrage_that_misses_rolls_no_d20():
    assert strike(special("s", 5, "barrage"), hit=[100]).events("rolled", "purpose") == ["hit"]


def test_exhausted_lowers_power_and_magic_for_three_turns():
    lines = [JABS[0], "Improvise level 3 magical at a", *JABS[:2]]
    out = run(hero("a", "Improvise level 0 exhausted at z"), foe("z", *lines))
    assert (out.blows, out.z.statuses) == ([0, 24, 24, 24, 30], [])


@pytest.mark.parametrize(("roll", "blows"), [(41, [24, 24, 30]), (40, [15, 15, 30])])
def test_cripple_always_gives_the_small_debuff_and_sometimes_the_large_one_instead(roll, blows):
    out = run(hero("a", "Improvise level 0 cripple at z"), foe("z", *JABS[:3]), rolls={"chance": [roll]})
    assert out.blows[1:] == blows


def test_the_best_bonus_and_the_worst_debuff_both_count():
    passives = {"keen": {"force": 50}, "brisk": {"force": 10}}
    assert (
        run(hero("a", "Improvise level 0 exhausted at z"), foe("z", JABS[0], passives=passives)).blows[1]
        == 36
    )


def test_a_miss_gives_no_debuff_and_no_psych_or_quip():
    out = strike(special("s", 5, "exhausted cripple psych quip"), hit=[100])
    assert (out.z.statuses, out.events("morale-changed", "label")) == ([], ["A miss", "Unscathed"])


def test_psych_lifts_the_user_and_quip_lowers_the_target_even_with_no_damage():
    psych, quip = (strike(free("f", 0, flag)) for flag in ("psych", "quip"))
    assert (psych.a.morale, psych.z.morale, quip.a.morale, quip.z.morale) == (15, 0, 0, -20)


def test_a_brace_does_not_keep_off_a_quip():
    assert strike(free("f", 0, "quip"), "brace").z.morale == -20


@pytest.mark.parametrize(("roll", "blows"), [(1, [50]), (100, [])])
def test_bind_break_clears_every_debuff_before_the_roll_and_keeps_good_statuses(roll, blows):
    effects = [effect("status", status=name, duration=9) for name in ("exhausted", "crippled", "glad")]
    user = {"passives": {"cursed": {"when": "fight-start", "effects": effects}}}
    out = strike(special("s", 5, "bind-break"), user=user, hit=[roll], status={"glad": {"harmful": False}})
    assert (out.blows, out.a.statuses) == (blows, ["glad"])


def test_a_splash_is_paid_once_and_each_target_has_its_own_reaction_and_roll():
    line = "Use sweep at x and y and z react brace react dodge"
    out = run(hero("a", line, attacks=SWEEP), foe("x"), foe("y"), foe("z"), hit=[1, 100, 1])
    assert out.events("reacted", "reaction") == ["brace", "dodge", "accept"]
    assert (out.x.hp, out.y.hp, out.z.hp, out.a.mana) == (182, 200, 170, 87)


def test_a_splash_on_one_target_does_its_full_damage():
    assert strike(SWEEP[0]).blows == [60]


def test_a_splash_shares_the_morale_of_a_hit_and_aims_with_the_morale_that_it_began_with():
    out = run(hero("a", "Use sweep at y and z", attacks=SWEEP), foe("y"), foe("z"))
    assert (out.chances, out.a.morale) == ([83, 83], 22)


def test_only_a_splash_has_more_targets_and_three_at_most():
    foes = [foe(name) for name in "wxyz"]
    assert "only an attack with the splash flag" in refused(hero("a", "Use jab at y and z"), *foes)
    assert "at most 3 targets" in refused(hero("a", "Use sweep at w and x and y and z", attacks=SWEEP), *foes)
    assert "named once" in refused(hero("a", "Use sweep at z and z", attacks=SWEEP), *foes)
