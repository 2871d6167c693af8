"""Each shipped ability, by a unit with 40 PA and 60 MA on foes with no affinities."""

import tomllib

import pytest

from tests.support.files import ROOT
from tests.support.highroll import hero, monster, run, status
from tests.support.turns import on

RACES = tomllib.loads((ROOT / "assets/catalogs/highroll/races.toml").read_text("utf-8"))["race"]
RACE_OF = {name: race for race, entry in RACES.items() for name in entry["abilities"]}
ATTACK = "Attack at m"


def using(order, *later, user=(), ally=(), foe=(), **keys):
    name = order.split()[0]
    sheet = {"race": RACE_OF[name], "level": 75, "abilities": [name], "pa": 40, "ma": 60, "start": {"hp": 50}}
    units = hero("a", f"Use {order}", *later, **sheet, **dict(user)), hero("b", **dict(ally))
    return run(*units, monster("m", hp=500, **dict(foe)), monster("n"), **keys)


def having(name):
    return {"passives": on("fight-start", status(name, 9))}


# The order, the highest face of each d20 that hits, the damage of each normal hit, and its element.
BLOWS = [
    ("haymaker at m", [7], [30], "physical"),
    ("triple-time at m", [10] * 3, [10] * 3, "physical"),
    ("groundbreaker", [], [8, 8], "earth"),
    ("sure-spark at m", [], [19], "magical"),
    ("lantern-rain", [10, 10], [21, 21], "light"),
    ("nip at m", [10], [21], "ice"),
    ("hailstorm", [10, 10], [18, 18], "ice"),
    ("brand at m", [10], [15], "fire"),
    ("crack-open at m", [], [7], "physical"),
    ("eruption", [], [18, 18], "fire"),
    ("latch at m", [14], [16], "physical"),
    ("gorge at m", [10, 10], [16, 16], "physical"),
    ("long-odds at m", [5], [66], "magical"),
    ("deal-round", [10, 10], [15, 15], "magical"),
    ("call-the-debt at m", [], [25], "dark"),
]


@pytest.mark.parametrize(("order", "chances", "blows", "element"), BLOWS, ids=[row[0] for row in BLOWS])
def test_a_damaging_ability_rolls_and_deals_what_its_text_says(order, chances, blows, element):
    out = using(order)
    assert (out.chances, out.dice()) == (chances, [20, 10] * len(chances))
    assert [event["amount"] for event in out.events("damaged") if event["damage"] == element] == blows


@pytest.mark.parametrize("race", RACES)
def test_a_race_has_four_abilities_some_with_dice_and_some_without(race):
    names = RACES[race]["abilities"]
    out = run(hero("a", "", race=race, level=75, abilities=names), monster("m"))
    abilities = out.battle.observe(None).units["a"].sheet.abilities
    assert (len(abilities), {ability.dice for ability in abilities}) == (4, {True, False})


def test_second_wind_heals_cleanses_and_sharpens():
    out = using("second-wind", *[ATTACK] * 3, user=having("fogged"))
    assert (out.a.hp, out.chances) == (68, [13, 13, 10])


def test_mend_heals_by_two_d10_and_cleanses():
    out = using("mend at b", ally={"start": {"hp": 10}, **having("poisoned")}, rolls={"amount": [3, 9]})
    assert (out.b.hp, out.b.statuses) == (40, [])


def test_clear_sight_sharpens_the_whole_team():
    assert using("clear-sight", ATTACK, ally={"script": [ATTACK] * 3}).chances == [13, 13, 13, 10]


def test_nip_spoils_its_targets_aim():
    assert using("nip at m", foe={"script": ["Attack at b"] * 3}).chances == [10, 7, 7, 10]


def test_mirror_ice_turns_blows_aside_and_cuts_those_who_land_one():
    out = using("mirror-ice at b", foe={"script": ["Attack at b"] * 2})
    assert (out.chances, out.blows) == ([5, 10], [15, 6, 15])


@pytest.mark.parametrize(("face", "lost"), [(15, 2), (16, 0)])
def test_deep_freeze_takes_two_turns_if_it_hits(face, lost):
    out = using("deep-freeze at m", foe={"script": ["Attack at b"]}, hit=[face])
    assert out.events("passed", "unit").count("m") == lost


def test_brand_burns_for_two_turns():
    assert using("brand at m", "", "", "").blows == [15, 6, 6]


def test_stoke_costs_hp_and_strengthens_three_turns():
    assert using("stoke", ATTACK, "Cast air at m", ATTACK, ATTACK).blows == [4, 40, 50, 40, 20]


def test_crack_open_adds_half_to_the_blows_that_follow():
    assert using("crack-open at m", ATTACK, ATTACK).blows == [7, 30, 20]


@pytest.mark.parametrize(("order", "hp"), [("eruption", 38), ("latch at m", 58), ("gorge at m", 66)])
def test_eruption_costs_hp_and_the_bites_drain(order, hp):
    assert using(order).a.hp == hp


def test_foul_water_poisons_for_four_turns():
    assert using("foul-water at m", *[""] * 5).blows == [6] * 4


def test_marsh_fog_spoils_the_aim_of_every_foe():
    out = using("marsh-fog", foe={"script": ["Attack at b"] * 2})
    assert (out.events("status-gained", "unit"), out.chances) == (["m", "n"], [7, 7])


def test_loaded_dice_hit_more_and_are_critical_from_8():
    out = using("load-the-dice", ATTACK, ATTACK, damage=[7, 8])
    assert (out.chances, out.blows) == ([14, 14], [20, 40])


def test_call_the_debt_strips_boons():
    assert using("call-the-debt at m", foe=having("keen")).m.statuses == []
