"""What a win gives back, and healing between fights."""

import pytest

from game.campaign.heroes.wounds import points, share_of
from game.campaign.model.state import WHOLE
from tests.support.campaigns import aid, bars, begin, do, enter, fight, gain, steps, visit, weapon, wound

HITS = {"hit": [50] * 4}


def starts(journey, names="hp mp"):
    start = enter(journey, "line")["unit"][0]["start"]
    return {name: start[name] for name in names.split()}


@pytest.mark.parametrize("share", [1, 499, 12_345, 50_500, 96_000, WHOLE])
def test_recovery_on_a_win_is_what_the_row_rules_give(share):
    journey = begin("race.folk.sheet.rows.attributes = [{ recover_hp = 2, recover_mp = 1, hp = 13 }]")
    journey.run.heroes[0].shares |= {"hp": share, "mp": share}
    result = fight(journey, "line", "Attack at foe", rolls=HITS)
    assert starts(journey) == result["rewards"]["recovery"]["hero-1"]


def test_nothing_is_recovered_without_a_win():
    wound(journey := begin(), hp=10, mp=10, sp=10)
    fight(journey, "grid", "Escape", "Escape")
    assert bars(journey, 0, "hp mp sp") == (10, 10, 10)


def test_a_win_in_any_rule_set_recovers_and_calms():
    wound(journey := begin(), hp=10, mp=10, sp=10)
    fight(journey, "grid", "Attack Right", dice=[100])
    assert (bars(journey, 0, "sp"), starts(journey)) == ((25,), {"hp": 27, "mp": 13})


@pytest.mark.parametrize(("die", "conditions"), [(40, ["limp"]), (41, [])])
def test_the_dazed_come_back_with_1_hp_and_sometimes_a_condition(die, conditions):
    wound(journey := begin(), hp=5, mp=0)
    result = fight(journey, "line", "Skip", ["Skip", "Attack at foe"], "Attack at hero-1", HITS, [die])
    assert (result["units"]["hero-1"]["state"], steps(journey)) == ("dazed", ["Told", "Crossroads"])
    assert (bars(journey, 0, "hp"), journey.run.heroes[0].conditions) == ((1,), conditions)
    assert starts(journey) == result["rewards"]["recovery"]["hero-1"] == {"hp": 1, "mp": 3}


def test_a_hero_who_ends_a_won_fight_insane_is_talked_down():
    wound(journey := begin(), sp=5)
    fight(journey, "grid", "Attack Right", foe="Attack Left", dice=[100, 100], weapon=weapon("white", 5))
    assert (bars(journey), steps(journey)) == ((50, 13), ["Told", "Crossroads"])


def test_a_condition_counts_until_it_is_cured():
    journey = begin(conditions=["limp"], items=["salts"])
    assert fight(journey, "grid", "Escape", "Escape")["units"]["hero-1"]["hp"] == 40
    do(journey, "onward")
    journey.choose(aid(journey, 0)["use:salts:0"])
    assert (bars(journey), journey.run.heroes[0].items) == ((50, 50), [])


def test_field_healing_is_flat_whatever_the_gear_and_costs_the_casters_mp():
    wound(journey := begin(weapon="anvil", worn={"head-1": "cap"}), 1, hp=10)
    journey.choose(aid(journey, 1)["field:0.0:1"])
    assert (bars(journey, 1, "hp mp"), bars(journey, 0, "mp")) == ((22, 40), (35,))


def test_a_field_heal_for_everyone_comes_with_its_level():
    journey = begin()
    for hero in journey.party:
        wound(journey, hero, hp=10)
    assert "field:0.1:0" not in aid(journey, 0)
    gain(journey, 20)
    journey.choose(aid(journey, 0)["field:0.1:0"])
    assert (bars(journey, 0, "hp mp"), bars(journey, 1, "hp")) == ((16, 31), (16,))


def test_endurance_turns_lp_into_hp():
    wound(journey := begin(), hp=10, lp=1)
    journey.choose(aid(journey, 0)["endure:0"])
    assert bars(journey, 0, "hp lp") == (18, 0)
    assert starts(journey, "lp") == {"lp": 0}


def test_healing_is_refused_without_the_means_or_the_need():
    wound(journey := begin(items=["tonic"]), hp=10, lp=0, mp=4)
    refusals = {key: option.refusal for hero in (0, 1) for key, option in aid(journey, hero).items()}
    assert refusals["endure:0"] == "Ann has no LP"
    assert refusals["field:0.0:0"] == "Ann needs 5 MP"
    assert refusals["endure:1"] == "Bo has full HP"
    assert refusals["use:tonic:1"] == "it would do nothing now"


def test_an_item_can_be_handed_over_or_used_on_a_friend():
    wound(journey := begin(items=["tonic", "tonic"]), 1, hp=10)
    for option in ("use:tonic:1", "carry:tonic:1"):
        journey.choose(aid(journey, 1)[option])
    assert (bars(journey, 1), [hero.items for hero in journey.run.heroes]) == ((30, 50), [[], ["tonic"]])


def test_there_is_no_field_healing_in_a_fight():
    enter(journey := begin(), "line")
    assert not aid(journey, 0)


def test_a_rest_heals_and_cures_and_an_event_never_kills():
    visit(journey := begin("event.well.choices = [{ label = 'x', then = { hurt = 100 } }]"), "well")
    do(journey, "choose:0", "onward")
    assert bars(journey) == (1, 50)
    journey.run.heroes[0].conditions = ["limp"]
    visit(journey, "camp")
    do(journey, "choose:0")
    assert (bars(journey), journey.run.heroes[0].conditions) == ((25, 50), [])


@pytest.mark.parametrize("maximum", [1, 3, 97, 1000])
def test_points_survive_being_kept_as_a_share(maximum):
    kept = [points(share_of(value, maximum), maximum) for value in range(maximum + 1)]
    assert repr(kept) == repr(list(range(maximum + 1)))
