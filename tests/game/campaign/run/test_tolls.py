import pytest

from game.campaign.model.state import Revival
from tests.support.campaigns import (
    bars,
    begin,
    do,
    fight,
    find,
    gain,
    offered,
    slay_ann,
    steps,
    visit,
    weapon,
    wound,
)

HIT = {"hit": [50] * 4}


def test_a_death_offers_a_body_toll_and_resist_tolls_by_colour_and_by_source():
    slay_ann(journey := begin())
    assert list(offered(journey)) == ["toll:scar:0", "toll:callus:0", "toll:houndproof:0"]


def test_a_heavy_blow_offers_a_skill_toll_and_one_of_each_kind_comes_first():
    slay_ann(journey := begin(), damage=18)
    assert list(offered(journey)) == ["toll:scar:0", "toll:callus:0", "toll:shove:0"]


def test_another_colour_from_another_monster_pays_none_of_them():
    slay_ann(journey := begin(), "pale", 17, figure="moth")
    assert list(offered(journey)) == ["onward"]


def test_a_hero_who_is_insane_when_the_fight_is_lost_dies_of_madness():
    wound(journey := begin(), sp=5)
    fight(journey, "grid", foe="Attack Left", weapon=weapon("white", 5), figure="moth")
    do(journey, "onward")
    assert list(offered(journey)) == ["toll:calm:0"]


def test_a_death_in_another_rule_set_is_told_by_its_own_causes():
    journey = begin("fight.dice.boss = true")
    fight(
        journey,
        "dice",
        foe="Attack at hero-1",
        rolls={"initiative": [1, 20], "hit": [1], "damage": [10]},
        pa=100,
    )
    causes = next(step.causes for step in journey.run.steps if isinstance(step, Revival))
    assert set(causes) == {"highroll", "physical", "heavy", "boss", "duel", "rout", "any"}


def test_each_toll_is_paid_once_to_each_hero():
    journey = begin()
    for toll in ("scar", "callus", "houndproof"):
        slay_ann(journey, damage=1)
        do(journey, f"toll:{toll}:0")
    slay_ann(journey, damage=1)
    assert list(offered(journey)) == ["onward"]
    journey.run.steps[0].hero = 1
    assert len(offered(journey)) == 3


def test_revival_brings_back_a_share_of_each_bar_and_ends_conditions():
    slay_ann(journey := begin(conditions=["limp"]))
    do(journey, "toll:scar:0")
    assert (bars(journey), journey.run.heroes[0].conditions, steps(journey)) == ((36, 50), [], ["Crossroads"])


def test_a_body_toll_counts_in_a_fight():
    assert fight(begin(tolls=["scar"]), "grid", foe="Attack Left")["units"]["hero-1"]["hp"] == 50


@pytest.mark.parametrize(
    ("toll", "color", "figure", "taken"),
    [
        ("callus", "red", "moth", 5),
        ("callus", "pale", "moth", 10),
        ("houndproof", "pale", "hound", 2),
        ("houndproof", "pale", "moth", 10),
    ],
)
def test_a_resist_toll_lessens_only_its_colour_or_its_source(toll, color, figure, taken):
    journey = begin(f'fight.grid.unit = [{{ id = "foe", figure = "{figure}", at = [1, 0] }}]', tolls=[toll])
    fight(journey, "grid", foe="Attack Left", weapon=weapon(color, 10))
    assert bars(journey) == (50 - taken, 50)


@pytest.mark.parametrize(("stop", "order"), [("grid", "Use shove Right"), ("line", "Use shove at foe")])
def test_a_skill_toll_is_a_new_action(stop, order):
    result = fight(begin(tolls=["shove"]), stop, order, rolls=HIT if stop == "line" else None)
    assert result["units"]["foe"]["hp"] == 3


def test_the_unique_toll_is_there_from_the_start_and_is_upgraded_by_the_truth():
    visit(journey := begin("event.well.choices = [{ label = 'Look', then = { uncovers = true } }]"), "well")
    assert journey.profile(1).base("justice") == 55
    do(journey, "choose:0", "onward", dice=[2])
    assert (journey.step.text, journey.step.hero) == ("It was a ladder.", 1)
    assert [journey.profile(hero).base("justice") for hero in journey.party] == [55, 65]


def test_the_next_truth_goes_to_a_hero_who_lacks_it_and_then_to_nobody():
    journey = begin("event.well.choices = [{ label = 'Look', then = { uncovers = true } }]", uncovered=True)
    visit(journey, "well")
    do(journey, "choose:0", "onward", "onward")
    visit(journey, "well")
    do(journey, "choose:0")
    assert (journey.run.heroes[1].uncovered, steps(journey)) == (True, ["Crossroads"])


def test_only_tolls_raise_base_stats():
    journey = begin()
    for thing in ("hat", "anvil", "mail"):
        find(journey, thing)
        do(journey, "equip:0")
    gain(journey, 900)
    profile = journey.profile(0)
    assert (profile.base("fortitude"), profile.stat("fortitude")) == (50, 60)
    profile.hero.tolls.append("scar")
    assert (profile.base("fortitude"), profile.stat("fortitude")) == (60, 70)
