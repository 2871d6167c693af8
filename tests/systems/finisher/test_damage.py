"""Levels, types, and what a Free attack cannot do."""

from tests.support.finisher import finisher, foe, free, hero, run, special, strike

USER, TARGET = {"power": 30, "magic": 10}, {"vigor": 20, "spirit": 40}


def test_damage_rises_with_the_level_and_level_0_does_none():
    assert [strike(special("s", level)).blows for level in (0, 1, 3, 10)] == [[0], [10], [30], [100]]


def test_a_physical_attack_sets_power_against_vigor():
    assert strike(special("s", 5), user=USER, target=TARGET).blows == [75]


def test_a_magical_attack_sets_magic_against_spirit_and_is_rounded_down():
    assert strike(special("s", 5, type="magical"), user=USER, target=TARGET).blows == [12]


def test_reach_changes_neither_damage_nor_chance():
    melee, ranged = (strike(special("s", reach=reach)) for reach in ("melee", "ranged"))
    assert (melee.blows, melee.chances) == (ranged.blows, ranged.chances) == ([50], [84])


def test_a_hit_above_level_0_does_at_least_1():
    assert strike(special("s", 1), target={"vigor": 9999}).blows == [1]


def test_a_free_attack_leaves_1_hp_whether_preset_or_improvised():
    assert strike(free("f", 7), target={"hp_now": 70}).z.hp == 1
    out = run(hero("a", *["Improvise level 7 at z"] * 2), foe("z", hp_now=5))
    assert (out.blows, out.z.hp, out.winner) == ([4, 0], 1, None)


def test_a_special_or_a_finisher_can_ko():
    for attack in (special("s", 1), finisher("f", 4)):
        out = strike(attack, user={"morale_now": 100}, target={"hp_now": 10})
        assert (out.z.state, out.winner) == ("dead", "player")


def test_the_log_shows_the_whole_sum():
    log = strike(special("s", 5, "power"), "brace", user=USER).log
    assert (
        "65 (Effective level 6.5 × 10) × 1.5 (Power 30 against Vigor 20) × 0.6 (Brace) = 58.5, "
        "which counts as 58" in log
    )
