"""One record, and the five sheets that come of it."""

import pytest

from game.battle import Battle
from game.campaign.file.load import shipped_campaign
from game.campaign.heroes.party import points_left, ready_party, why_not_change
from game.campaign.heroes.sheets import bars_of, hero_unit, sheet_number
from game.campaign.heroes.staging import stage
from game.campaign.run.journey import start
from game.load.scenario import load_document
from tests.support.campaigns import FIGHTS, RULES, bars, begin, enter, fight, tiny, wound

GAINS = {
    "a level": {"exp": 400},
    "a weapon": {"weapon": "anvil"},
    "a suit": {"suit_level": 3},
    "a gift": {"worn": {"head-1": "hat"}},
    "a Toll": {"tolls": ["scar"]},
    "the truth": {"uncovered": True},
    "a Condition": {"conditions": ["limp"]},
}


@pytest.mark.parametrize("rules", RULES)
def test_a_wound_is_carried_into_each_rule_set_as_a_share(rules):
    journey = begin()
    for hero in journey.party:
        wound(journey, hero, hp=20, sp=25, mp=10, lp=3)
    unit = fight(journey, FIGHTS[rules])["units"]["hero-1"]
    others = {"zobo": {"hp": 20, "sp": 25}, "rows": {"mp": 10, "lp": 3}, "finisher": {"mana": 25}}
    wanted = {"hp": 40} | others.get(rules, {})
    assert {name: unit[name] for name in wanted} == wanted
    assert bars(journey, 0, "hp sp lp") == (20, 25, 3)


def test_a_wound_from_a_duel_is_carried_back_to_the_grid():
    rolls = {"initiative": [1, 20], "hit": [1], "damage": [10]}
    fight(journey := begin(), "dice", foe="Attack at hero-1", rolls=rolls, pa=30)
    assert (bars(journey), bars(journey, 1)) == ((35, 50), (50, 50))


@pytest.mark.parametrize("gain", GAINS)
def test_every_gain_counts_in_all_five_sheets(gain):
    before, after = begin().profile(0), begin(**GAINS[gain]).profile(0)
    assert [rules for rules in RULES if hero_unit(before, rules) == hero_unit(after, rules)] == []


@pytest.mark.parametrize("rules", RULES)
def test_the_shipped_formulas_weigh_levels_gear_and_stats_and_know_each_bars_real_size(rules):
    campaign = shipped_campaign()
    journey = start(campaign, 0)
    hero, sheets = journey.run.heroes[0], [hero_unit(journey.profile(0), rules)]
    gains = {"exp": 60 * journey.house.exp_a_level, "suit_level": 5, "tolls": list(journey.file.toll)}
    for key, value in gains.items():
        setattr(hero, key, value)
        assert hero_unit(journey.profile(0), rules) != sheets[-1], key
        sheets.append(hero_unit(journey.profile(0), rules))
    stop = next(key for key, each in journey.file.fight.items() if each.rules == rules)
    scenario = stage(campaign, stop, {0: hero}, 100)
    del scenario.document["unit"][0]["start"]
    with Battle(load_document(scenario.portable(), "x", "x"), advance=False) as battle:
        unit = battle.result()["units"]["hero-1"]
    assert all(unit[name] == sheet_number(sheets[-1], rules, name) for name in bars_of(rules).values())


def test_a_formula_is_exact_rounds_down_and_keeps_to_its_least():
    formulas = "pa = { base = 0, fortitude = 0.58 }\nma.prudence = 0.039\nhp = { base = -90, least = 7 }"
    unit = enter(begin(f"[sheet.highroll.hero]\n{formulas}"), "dice")["unit"][0]
    assert (unit["pa"], unit["ma"], unit["hp"]) == (29, 1, 7)


def test_a_made_hero_keeps_to_the_points_and_the_range():
    draft = ready_party(campaign := tiny())[0]
    draft.stats |= {"fortitude": 90, "prudence": 30}
    assert points_left(campaign, draft) == 0
    assert why_not_change(campaign, draft, "fortitude", 5) == "a stat starts at 90 or less"
    assert why_not_change(campaign, draft, "prudence", -5) == "a stat starts at 30 or more"
    assert why_not_change(campaign, draft, "justice", 5).startswith("no points are left")
    assert not why_not_change(campaign, draft, "justice", -5)
    assert bars(start(campaign, 0, party=[draft])) == (90, 30)
