"""Flag allotments, the Power and Speed flags, and the chance to hit."""

import pytest

from tests.support.finisher import finisher, free, sheets, special, strike

PLAIN = ["homing", "barrier-break", "exhausted", "cripple", "psych", "quip", "purify", "barrage"]


@pytest.mark.parametrize(
    ("tier", "speeds"),
    [
        (free, [3, 0, -8, -18, -30]),
        (special, [9, 6, 3, 0, -8, -18, -30]),
        (finisher, [15, 12, 9, 6, 3, 0, -8, -18, -30]),
    ],
)
def test_empty_slots_add_speed_and_flags_over_the_allotment_cost_more_and_more(tier, speeds):
    attacks = [tier(f"a{n}", 5, " ".join(PLAIN[:n])) for n in range(len(speeds))]
    assert [sheet.speed for sheet in sheets(*attacks)] == speeds


def stacked(flag):
    """One to four of a flag, on a level 10 Finisher with its allotment full."""
    return sheets(*(finisher(f"a{n}", 10, " ".join([flag] * n + PLAIN[: 5 - n])) for n in range(1, 5)))


def test_each_speed_flag_trades_less_level_for_less_speed():
    assert [(s.speed, s.effective_level) for s in stacked("speed")] == [
        (18, 8.5),
        (32, 7.4),
        (43, 6.6),
        (50, 6),
    ]


def test_each_power_flag_does_the_opposite():
    found = [(sheet.speed, sheet.effective_level) for sheet in stacked("power")]
    assert found == [(-18, 11.5), (-32, 12.6), (-43, 13.4), (-50, 14)]


def test_only_four_of_them_reach_a_speed_of_50_either_way():
    attacks = [finisher(f"{flag}{n}", 10, f"{flag} " * n) for flag in ("speed", "power") for n in (3, 4)]
    assert [sheet.speed for sheet in sheets(*attacks)] == [49, 50, -37, -50]


def test_a_tiers_cap_is_on_the_base_level_and_damage_follows_the_effective_one():
    assert strike(free("f", 7, "power")).blows == [85]
    assert strike(special("s", 10, "speed")).blows == [85]


def test_power_cannot_make_level_0_hurt_and_speed_cannot_make_level_1_harmless():
    assert strike(special("s", 0, "power")).blows == [0]
    assert strike(special("s", 1, "speed speed")).blows == [1]


def test_a_faster_attack_is_more_accurate():
    flags = ("power homing quip", "psych homing quip", "speed homing quip")
    assert [strike(special("s", 5, each)).chances for each in flags] == [[71], [80], [89]]


def test_a_roll_hits_at_or_under_the_chance():
    attack = free("f", 3, "quip")
    assert [strike(attack, hit=[roll]).z.hp for roll in (80, 81)] == [170, 200]


@pytest.mark.parametrize(("base", "chance", "roll", "hp"), [(0, 1, 1, 170), (500, 99, 100, 200)])
def test_a_1_always_hits_and_a_100_always_misses(base, chance, roll, hp):
    out = strike(free("f"), "dodge", house={"base_chance": base, "damage_a_level": 10}, hit=[roll])
    assert (out.chances, out.z.hp) == ([chance], hp)
