"""A Finisher that has become a Special, in both ways."""

import pytest

from components.finisher import Attack
from game.scenario.finisher.format import house_of
from systems.finisher import attacks
from tests.support.finisher import finisher, foe, hero, run, sheets, special

FIVE = "homing barrier-break psych quip purify"


def test_unchanged_it_pays_extra_for_each_level_above_10():
    found = sheets(*(special(f"s{level}", level, demoted=True) for level in (9, 10, 11, 13)))
    assert [sheet.mana for sheet in found] == [36, 42, 54, 78]


def test_it_keeps_its_allotment_of_five():
    found = sheets(
        special("a", 9, FIVE, demoted=True),
        special("b", 9, FIVE),
        special("c", 9, "speed " * 4, demoted=True),
    )
    assert [sheet.speed for sheet in found] == [0, -18, 50]


@pytest.mark.parametrize("tier", [special, finisher])
def test_it_needs_no_morale_resets_none_is_never_banned_and_earns_no_answer(tier):
    old = tier("old", 11, demoted=True, threshold=80)
    out = run(hero("a", "Use old at z", "Use old at z", attacks=[old], mana=200), foe("z", hp=500))
    assert (out.blows, out.a.morale, out.ways, out.events("answer-earned")) == ([110, 110], 64, [], [])
    assert out.a.attacks["old"]["threshold"] is None


@pytest.mark.parametrize(("level", "kept", "lowered"), [(13, (13, 78), (10, 42)), (8, (8, 30), (7, 24))])
def test_demoting_keeps_the_level_at_a_price_or_lowers_it_and_the_cost(level, kept, lowered):
    house = house_of({"demoted_mana_a_level": 6})
    old = Attack(id="old", name="Old", tier="finisher", level=level, flags=("homing", "power"))
    both = [attacks.demote(old, way) for way in (False, True)]
    assert [(each.level, attacks.mana(each, house)) for each in both] == [kept, lowered]
    assert {(each.tier, each.flags, *attacks.problems(each)) for each in both} == {("special", old.flags)}
