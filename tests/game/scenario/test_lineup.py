import tomllib

import pytest

from game.battle import Battle
from game.edit.lineup import Lineup
from game.edit.roster import roster, units_of
from game.edit.settings import MAX_ROUNDS, settings
from game.edit.writing import scenario_text
from game.load.scenario import load_document, load_scenario
from game.load.shelf import even_fight
from game.registry import rule_names
from tests.support.fights import hero, monster, scenario


def read_back(lineup):
    return load_document(tomllib.loads(scenario_text(lineup.document())), "saved", "saved")


@pytest.mark.parametrize("rules", rule_names())
def test_the_whole_roster_joins_a_fight_that_is_then_written_and_read_back(rules):
    # Only the largest map has room for every monster.
    lineup = Lineup.of(load_scenario("long-stacks") if rules == "zobo" else even_fight(rules), seed=4)
    for side in ("player", "enemy"):
        for unit in roster(lineup.base, side):
            lineup = lineup.adding(unit)
    assert lineup.problem == ""
    assert len(set(lineup.scenario.names.values())) == len(lineup.units) > len(lineup.base.units)
    assert Battle(lineup.scenario).pending
    assert (units_of(read_back(lineup)), read_back(lineup).header) == (lineup.units, lineup.scenario.header)
    assert all("from" in unit for unit in tomllib.loads(scenario_text(lineup.document()))["unit"])


@pytest.mark.parametrize("rules", rule_names())
def test_every_setting_reaches_the_fight(rules):
    lineup = Lineup.of(even_fight(rules))
    for setting in settings(lineup.base, []):
        key, choices = setting.key, setting.choices
        lineup = lineup.choosing(
            key, next(value for value in choices or (setting.read("7"),) if value != lineup.value(key))
        )
    loaded = Lineup.of(lineup.scenario)
    assert {setting.key: loaded.value(setting.key) for setting in settings(lineup.base, [])} == lineup.chosen


def test_a_change_drops_what_was_written_for_the_old_fight_and_a_seed_does_not():
    units = hero("ann", (0, 0)), monster("ogre", (2, 0), "Move Left")
    extras = {"guide": [{"text": "Hello"}], "rolls": {"chance": [3]}, "expect": {"winner": "draw"}}
    lineup = Lineup.of(scenario("...", *units, seed=3, options={"max_rounds": 9}, **extras))
    assert lineup.choosing(MAX_ROUNDS, 5).choosing(MAX_ROUNDS, 9).scenario is lineup.base
    unseeded = lineup.seeded(None).scenario
    assert unseeded.header.seed is None and unseeded.header.guide and unseeded.scripts
    changed = lineup.choosing(MAX_ROUNDS, 5).scenario
    assert (changed.header.last_round, changed.header.seed) == (5, 3)
    assert not any((changed.scripts, changed.header.guide, changed.header.rolls, changed.header.expect))


def test_copies_are_numbered_and_find_squares_until_the_map_is_full():
    lineup = Lineup.of(scenario("....", hero("ann", (0, 0)), monster("ogre", (3, 0), "")))
    ogre = lineup.team("enemy")[0]
    lineup = lineup.adding(ogre).adding(ogre).moving_up("ogre-3")
    assert list(lineup.scenario.names.items())[1:] == [
        ("ogre", "Ogre"),
        ("ogre-3", "Ogre 3"),
        ("ogre-2", "Ogre 2"),
    ]
    assert "the map has no room" in lineup.adding(ogre).problem
    assert "no unit is on the player side" in lineup.removing("ann").problem


def test_summons_and_latecomers_outlast_the_units_that_they_depend_on():
    lineup = Lineup.of(load_scenario("firing-day"))
    queen = lineup.removing("wickling").removing("hound-1").team("enemy")[0]
    assert "kindle" not in queen["passives"]
    assert queen["passives"]["call-the-pack"]["effects"] == [{"do": "summon", "unit": "hound-2"}]
    assert "waiting" not in Battle(lineup.removing("kiln-queen").scenario).states().values()
    assert units_of(read_back(lineup)) == lineup.units
    kennels = Lineup.of(load_scenario("kennels")).removing("hound-1").removing("hound-2")
    assert Battle(kennels.scenario).states()["hound-3"] == "ok"


def test_an_effect_goes_with_the_only_unit_whose_ability_it_refreshes():
    spur = {"id": "spur", "kind": "other", "effects": [{"do": "refresh", "ability": "lunge"}]}
    units = [
        {"id": "ann", "side": "player", "abilities": [spur]},
        {"id": "bo", "side": "player", "abilities": ["lunge"]},
        {"id": "ogre", "side": "enemy"},
    ]
    assert Lineup.of(load_document({"rules": "rows", "unit": units}, "a", "a")).removing("bo").problem == ""


RICH = """\
rules = "zobo"
objective = "Break the arm"
map = ["..l.....", "........", "........"]
options.fear = [5, 50]
tile.lava = { sign = "l", blocks = "walking" }
zone.gate = { squares = [[1, 2], [0, 2]] }
win = [{ fallen = ["arm"] }, { after_turn = 6 }]
lose = [{ fallen = ["scribe", "ann"] }]
trigger = [
  { if = { below = { ogre = 50 } }, say = "Ow" },
  { every = 2, effects = [{ do = "summon", unit = "pup" }] },
]
unit = [
  { id = "ann", side = "player", at = [0, 0] },
  { id = "scribe", side = "player", npc = true, heads_for = "gate", at = [0, 1] },
  { id = "ogre", side = "enemy", from = "colossus", at = [6, 0], facing = "down" },
  { id = "arm", side = "enemy", part_of = "ogre", shares = 50, at = [5, 0] },
  { id = "pup", side = "enemy", summoned = true },
  { id = "keg", side = "neutral", from = "powder-keg", at = [1, 0] },
]
"""


@pytest.fixture(scope="module")
def rich():
    return Lineup.of(load_document(tomllib.loads(RICH), "rich", "rich"))


def test_a_set_up_and_its_file_keep_every_key_of_the_grid(rich):
    assert read_back(rich).entities == rich.base.entities
    there_and_back = Lineup.of(read_back(rich.choosing(MAX_ROUNDS, 7))).choosing(MAX_ROUNDS, 100)
    assert there_and_back.scenario.entities == rich.base.entities


def test_things_and_parts_are_not_offered_as_monsters(rich):
    offered = {unit["id"] for unit in roster(rich.base, "enemy")}
    assert {"imp", "pup"} <= offered and not offered & {"powder-keg", "keg", "arm"}


def test_a_removed_unit_takes_its_parts_and_the_rules_that_name_them(rich):
    left = rich.removing("ogre")
    document = left.scenario.document
    assert left.ids == ["ann", "scribe", "pup", "keg"] and left.has_lost_rules
    assert document["win"] == [{"after_turn": 6}] and not (document.get("trigger") or document["objective"])
    assert rich.removing("scribe").scenario.document["lose"] == [{"fallen": ["ann"]}]
    assert not rich.removing("keg").has_lost_rules


def test_a_monster_is_copied_and_put_back_with_its_parts(rich):
    ogre = rich.team("enemy")[0]
    units = {unit["id"]: unit for unit in read_back(rich.adding(ogre)).document["unit"]}
    (x, y), arm = units["ogre-2"]["at"], units["arm-2"]
    assert (arm["part_of"], arm["at"]) == ("ogre-2", [x - 1, y])
    assert rich.removing("ogre").adding(ogre).scenario.document["win"] == rich.base.document["win"]
