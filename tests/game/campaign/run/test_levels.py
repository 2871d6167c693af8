import pytest

from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.sheets import hero_unit
from game.campaign.run.journey import start
from tests.support.campaigns import begin, do, enter, fight, gain, offered, steps

HITS = {"hit": [50] * 4}


def test_a_win_gives_the_foes_exp_and_gold_and_the_fights_own():
    fight(journey := begin(), "line", "Attack at foe", rolls=HITS)
    assert ([hero.exp for hero in journey.run.heroes], journey.run.gold) == ([4, 4], 6)


@pytest.mark.parametrize(("die", "items"), [(25, ["tonic"]), (26, [])])
def test_a_row_foe_sometimes_drops_an_item(die, items):
    drops = [{"item": "tonic", "chance": 25}]
    fight(journey := begin(), "line", "Attack at foe", rolls=HITS | {"drop": [die]}, drops=drops)
    assert journey.run.heroes[0].items == items


def test_levels_come_with_exp_up_to_the_top():
    journey, levels = begin(), []
    for exp in (9, 1, 970, 5000):
        gain(journey, exp)
        levels.append(journey.profile(1).level)
    assert levels == [1, 2, 99, 99]


@pytest.mark.parametrize(("exp", "left"), [(9, 99), (10, 79)])
def test_a_level_brings_a_skill_that_bends_the_rules(exp, left):
    notes = gain(journey := begin(), exp)
    rolls = {"initiative": [20, 1], "hit": [11], "damage": [10]}
    assert fight(journey, "dice", "Attack at foe", rolls=rolls, hp=99)["units"]["foe"]["hp"] == left
    assert ("Learns Accuracy" in notes) == (exp == 10)


@pytest.mark.parametrize(("level", "count"), [(1, 1), (24, 1), (25, 2), (49, 2), (50, 3), (74, 3), (75, 4)])
def test_racial_abilities_come_at_levels_1_25_50_and_75(level, count):
    abilities = enter(begin(exp=(level - 1) * 10), "dice")["unit"][0]["abilities"]
    assert [each["id"] for each in abilities] == ["haymaker", "second-wind", "triple-time", "groundbreaker"][
        :count
    ]


def test_each_shipped_race_has_its_four_abilities_at_those_levels():
    journey = start(shipped_campaign(), 0)
    hero = journey.run.heroes[0]
    for hero.race in journey.file.race:
        known = []
        for level in (1, 24, 25, 49, 50, 74, 75):
            hero.exp = (level - 1) * journey.house.exp_a_level
            racial = [each for each in journey.profile(0).race.learn if each.level <= level]
            names = [name for each in racial for name in each.sheet.get("highroll", {}).get("abilities", ())]
            assert all(name in hero_unit(journey.profile(0), "highroll")["abilities"] for name in names)
            known.append(len(names))
        assert known == [1, 1, 2, 2, 3, 3, 4], hero.race


def learn(how):
    gain(journey := begin(), 40)
    do(journey, how, "leave")
    return journey


def test_a_new_finisher_is_offered_to_each_hero_at_its_level_and_once():
    gain(journey := begin(), 39)
    assert steps(journey) == ["Crossroads"]
    gain(journey, 1)
    gain(journey, 10)
    assert steps(journey) == ["NewFinisher", "NewFinisher", "Crossroads"]


def test_a_demoted_finisher_is_a_special_that_needs_no_morale_and_costs_more():
    before = fight(begin(), "show")["units"]["hero-1"]["attacks"]["finisher-1"]["mana"]
    hero = fight(learn("demote:0"), "show", "Use finisher-1 at foe", rolls={"hit": [100]})["units"]["hero-1"]
    assert hero["attacks"]["finisher-1"]["mana"] > before == 54
    assert hero["attacks"]["finisher-2"]["mana"] == 60
    assert hero["mana"] < 50


def test_a_lowered_finisher_costs_what_its_new_level_does():
    assert fight(learn("lower:0"), "show")["units"]["hero-1"]["attacks"]["finisher-1"]["mana"] == 30


def test_a_hero_may_keep_the_old_finisher():
    assert [each["name"] for each in enter(learn("leave"), "show")["unit"][0]["attacks"]] == ["First"]


def test_a_finisher_that_is_low_already_cannot_be_lowered():
    pair = (
        "{ level = 1, name = 'A', attack = { level = 8 } }, { level = 2, name = 'B', attack = { level = 9 } }"
    )
    gain(journey := begin(f"class.knight.finishers = [{pair}]"), 10)
    assert offered(journey)["lower:0"] == "A is no higher than level 8"
