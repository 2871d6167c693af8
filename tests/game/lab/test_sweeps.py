import json
from functools import cache

import pytest

from game.api import ScenarioError, load_scenario
from game.lab.batches import Players
from game.lab.sweeps import Sweep
from game.lab.values import read_values
from tests.support.files import duel, save

shipped = cache(load_scenario)
CATALOG = """
[weapon.club]
color = "red"
damage = 10
[weapon.pike]
from = "club"
range = 2
[monster.ogre]
hp = 80
weapon = "club"
"""
IMP = '[[unit]]\nid = "mr. imp"\nside = "enemy"\nat = [3, 0]\nweapon = "club"\n'


@pytest.fixture(scope="module")
def fight(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweeps")
    save(folder, CATALOG, "own.toml")
    return load_scenario(save(folder, duel('catalogs = ["own.toml"]', monster='from = "ogre"', end=IMP)))


def documents(scenario, *variations):
    return [json.loads(each.document) for each in Sweep(scenario, Players(), variations).matchups()]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("150:300:50", [150, 200, 250, 300]),
        ("3:1", [3, 2, 1]),
        ("0.1:0.35:0.1", [0.1, 0.2, 0.3]),
        (" 5, 1:2 ,5,-1", [5, 1, 2, -1]),
        ("90%:110%:10%", ["90%", "100%", "110%"]),
        ('True,once,1d6+2,"a,b"', [True, "once", "1d6+2", "a,b"]),
        ("[1,2],{a=1,b=2}", [[1, 2], {"a": 1, "b": 2}]),
    ],
)
def test_values_are_lists_and_ranges(text, values):
    assert read_values(text) == values


def test_several_fields_give_every_combination_whether_inherited_or_left_to_a_default(fight):
    rows = [d["unit"][1] for d in documents(fight, "ABNO.hp=10,20", "abno.resist.red=0.5:1:0.5")]
    assert [(row["hp"], row["resist"]["red"]) for row in rows] == [(10, 0.5), (10, 1), (20, 0.5), (20, 1)]
    assert fight.document["unit"][1]["hp"] == 80


def test_a_star_stands_for_every_unit_whose_id_starts_so():
    (document,) = documents(shipped("kennels"), "hound*.hp=7")
    assert [unit["id"] for unit in document["unit"] if unit.get("hp") == 7] == [
        "hound-1",
        "hound-2",
        "hound-3",
    ]
    with pytest.raises(ScenarioError, match=r"for them all, write 'hound\*\.hp'"):
        documents(shipped("kennels"), "hound.hp=7")


def test_a_units_weapon_changes_alone_and_a_catalog_entry_wherever_it_is_used(fight):
    def damage(variation):
        return [unit["weapon"]["damage"] for unit in documents(fight, variation)[0]["unit"][1:]]

    assert damage("mr. imp.weapon.damage=3") == [10, 3]
    assert damage("weapon.club.damage=3") == [3, 3]


def test_a_percentage_scales_each_unit_of_a_side(fight):
    assert [unit.get("hp") for unit in documents(fight, "enemy.hp=125%")[0]["unit"]] == [None, 100, 63]


def test_a_name_may_be_an_entry_that_the_fight_does_not_use_yet(fight):
    assert documents(fight, "bob.weapon=pike")[0]["unit"][0]["weapon"]["range"] == 2


@pytest.mark.parametrize(
    ("rules", "variation", "expected"),
    [
        ("zobo", "options.black_counts=once", '"options": {"black_counts": "once"}'),
        ("rows", "ability.lunge.mp=77", '"mp": 77'),
        ("highroll", "initiative=listed", '"initiative": "listed"'),
        ("finisher", "house.dodge_chance=13", '"dodge_chance": 13'),
        ("tempo", "house.chart.fire.thunder=7", '"thunder": 7'),
    ],
)
def test_every_rule_set_has_fields_and_options_to_vary(rules, variation, expected):
    assert expected in json.dumps(documents(shipped(f"even-{rules}"), variation))


@pytest.mark.parametrize(
    ("variations", "message"),
    [
        (["abno.hp"], "write FIELD=VALUES"),
        (["abno.hp="], "a value is missing"),
        (["abnu.hp=1"], "did you mean 'abno'?"),
        (["sexton.hp=1"], "use one of: bob, abno, mr. imp, player, enemy, "),
        (["abno.hpp=1"], "did you mean 'abno.hp'?"),
        (["abno.damage=1"], "did you mean 'abno.weapon.damage'?"),
        (["black_counts=once"], "did you mean 'options.black_counts'?"),
        (["options.black_counts=onse"], "did you mean 'once'?"),
        (["weapon.clob.damage=1"], "did you mean 'weapon.club'?"),
        (["bob.weapon=pyke"], "did you mean 'pike'?"),
        (["enemy.fortitude=20"], "enemy has no 'fortitude'"),
        (["abno=1"], "name a field of abno"),
        (["options=1"], "name a field of options"),
        (["seed=1,2"], "--seed"),
        (["abno.hp=10,0"], "with abno.hp=0: unit 'abno': hp is 0, under the limit"),
        (["abno.hp=150-300"], "did you mean 150:300?"),
        (["abno.hp=1:9:0"], "the step"),
        (["abno.hp=1:x"], "not a range"),
        (["abno.hp=50%:90"], "mixes percentages"),
        (["abno.sp=50%"], "it is not set"),
        (["abno.size=[1"], "brackets"),
        (["abno.size[1]=2"], "give it whole"),
        (["abno.hp=1:5000"], "over the limit of 1000"),
        (["abno.hp=1:100", "bob.justice=10:100"], "9100 combinations"),
        (["enemy.hp=5", "abno.hp=6"], "enemy.hp changes this already"),
    ],
)
def test_a_bad_variation_is_refused_with_its_cause(fight, variations, message):
    with pytest.raises(ScenarioError) as caught:
        documents(fight, *variations)
    assert message in str(caught.value)
