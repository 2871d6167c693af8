"""What attacks cost, and how Mana comes back."""

from tests.support.fights import effect
from tests.support.finisher import finisher, foe, free, hero, refused, run, sheets, special, start, strike


def costs(*attacks):
    return [sheet.mana for sheet in sheets(*attacks)]


def test_a_unit_starts_with_100_mana_and_no_morale():
    unit = start(hero("a"), foe("z")).result()["units"]["a"]
    assert (unit["mana"], unit["morale"]) == (100, 0)


def test_up_to_level_3_is_free_and_each_level_above_costs_6():
    assert costs(*(special(f"s{n}", n) for n in (0, 1, 3, 4, 5, 10))) == [0, 0, 0, 6, 12, 42]
    assert costs(finisher("a", 4), finisher("b", 15)) == [6, 72]


def test_a_free_attack_is_a_tenth_cheaper_rounded_down():
    assert costs(*(free(f"f{n}", n) for n in (3, 4, 5, 6, 7))) == [0, 5, 10, 16, 21]


def test_bind_break_adds_10_after_any_discount():
    attacks = special("a", 3, "bind-break"), special("b", 5, "bind-break"), free("c", 7, "bind-break")
    assert costs(*attacks) == [10, 22, 31]


def test_no_other_flag_changes_the_cost():
    attacks = (
        special("a", 6, "power power"),
        special("b", 6, "speed"),
        special("c", 6, "homing quip splash psych"),
    )
    assert costs(*attacks) == [18, 18, 18]


def test_the_cost_is_paid_on_a_miss_too_and_5_comes_back_as_the_turn_ends():
    assert strike(special("s", 8), hit=[100]).events("mana-changed", "change") == [-30, 5]


def test_a_skipped_turn_gives_mana_back_but_never_above_the_maximum():
    assert run(hero("a", "Skip", mana_now=50), foe("z")).a.mana == 55
    assert run(hero("a", "Skip", mana_now=98), foe("z")).a.mana == 100


def test_an_attack_needs_its_whole_cost_beforehand():
    assert "costs 12 Mana, and a has 11" in refused(hero("a", "Use jab at z", mana_now=11), foe("z"))
    assert run(hero("a", "Use jab at z", mana_now=12), foe("z")).a.mana == 5


def test_a_passive_can_give_mana():
    passives = {"well": {"when": "turn-start", "effects": [effect("mana", 7)]}}
    assert run(hero("a", "Skip", mana_now=0, passives=passives), foe("z")).a.mana == 12
