"""A mod's conditions and tiles, and its effects where they have no user."""

import pytest

from game.api import Battle, ScenarioError, add_mod_files, play, save_recording
from game.history.opening import load_branches
from game.load.schema import json_schema
from game.mods.files import find_mod
from tests.support.fights import effect, hero, monster, run, scenario
from tests.support.files import write
from tests.systems.test_objectives import KITS, skips

MOD = """from game.api import *
mod = Mod()
@mod.condition
class Tolled(Condition):
    "The bell has rung this often."
    value: int = key(..., "How often", least=1)
    def holds(self, world):
        return counter(world, "tolls") >= self.value // (self.value != 13)
    def progress(self, world):
        return counter(world, "tolls")
@mod.condition
class Flooded(Condition):
    zone: str = key(..., "Where", names="zone")
    tile: str = key("lava", "With what", names="tile")
    def holds(self, world):
        return all(tile_at(world, at) == self.tile for at in zone_squares(world, self.zone))
@mod.effect
class Toll(Effect):
    def apply(self, world, cast):
        apply(world, Count(name="tolls"), cast.target.entity)
@mod.effect
class Erupt(Effect):
    def apply(self, world, cast):
        x, y = cast.at
        lay_tile(world, "lava", (x + 1, y), (x, y + 9))
mod.tile("lava", sign="L", passives={"burn": {"when": "turn-end", "effects": [{"do": "kill"}]}})
mod.tile("vent", sign="V", passives={"blow": {"when": "enter", "effects": [{"do": "erupt"}, {"do": "toll"}]}})
"""
TOLL = {"every": 1, "effects": [effect("toll", on="heroes")]}


@pytest.fixture
def bells(tmp_path):
    path = write(tmp_path / "bells.py", MOD)
    add_mod_files([path])
    return path


def volcano(**keys):
    units = hero("ada", (0, 0), "Move Right"), monster("ogre", (4, 0), "")
    return scenario(".V...", *units, mods=["bells"], zone={"path": {"at": [2, 0]}}, **keys)


@pytest.mark.parametrize("kit", KITS, ids=lambda kit: kit.rules)
def test_a_condition_works_in_goals_triggers_and_abilities(bells, kit):
    said = {"if": {"tolled": 1}, "say": "Dong"}
    ada = kit.hero(jab={"if": {"tolled": 1}})
    battle = kit.start(ada, kit.monster(), mods=["bells"], win=[{"tolled": 2}], trigger=[TOLL, said])
    assert "only if tolled 1" in battle.why_not("Use jab at ogre")
    assert skips(battle, 2).events("trigger-fired", "say") == ["", "Dong"]
    assert battle.why_not("Use jab at ogre") is None
    assert battle.view("player").state["objectives"][0]["progress"] == "1"
    assert skips(battle, 2).winner == "player"


def test_a_tile_has_the_mods_effects_and_lays_one_that_is_not_on_the_map(bells):
    result = play(Battle(volcano(win=[{"flooded": {"zone": "path"}}]))).result()
    assert (result["winner"], result["map"], result["counters"]) == ("player", [".VL.."], {"tolls": 1})


def test_code_counts_in_a_fight_with_no_objectives(bells):
    assert play(Battle(volcano())).result()["counters"] == {"tolls": 1}


def test_a_files_own_tile_hides_the_mods(bells):
    fight = run(
        "L..", hero("ada", (0, 0), ""), monster("ogre", (2, 0)), mods=["bells"], tile={"lava": {"sign": "L"}}
    )
    assert fight.ada.state == "ok"


def test_a_conditions_keys_are_checked_and_in_the_schema(bells):
    with pytest.raises(ScenarioError, match="did you mean 'path'"):
        volcano(lose=[{"flooded": {"zone": "pth"}}])
    models = json_schema([find_mod("bells")])["$defs"]
    for model in ("zobo.Goal", "zobo.Condition", "rows.Bonus", "tempo.Condition"):
        assert models[model]["properties"]["tolled"]["description"] == "The bell has rung this often."


def test_an_error_in_a_condition_names_its_line(bells):
    with pytest.raises(ScenarioError, match=r"bells\.py:8: ZeroDivisionError"):
        Battle(volcano(win=[{"tolled": 13}]))


@pytest.mark.parametrize(
    ("line", "mistake"),
    [
        ('mod.tile("mud")', "'mud' is not a tile"),
        ('mod.tile("mud", sign="M", block="all")', "did you mean 'blocks'"),
        ('mod.tile("mud", sign="M", passives={"x": {"effects": [Kill()]}})', "a tile is plain data"),
        ("@mod.condition\nclass Late(Condition):\n    value: int", "needs a method `holds"),
        ("@mod.condition\nclass Cleared(Tolled):\n    pass", "the key `cleared` is taken"),
        ("Tolled.describe = lambda self, words: words.nme", r"bells\.py:28: AttributeError"),
    ],
)
def test_a_slip_is_explained(bells, line, mistake):
    write(bells, MOD + line)
    with pytest.raises(ScenarioError, match=mistake):
        volcano(win=[{"tolled": 2}])


def test_a_recording_opens_without_the_mod(bells, tmp_path):
    keys = {
        "win": [{"flooded": {"zone": "path"}, "after_turn": 1}],
        "lose": [{"counters": {"tolls": 9}}],
        "trigger": [{**TOLL, "if": {"tolled": 1}}],
    }
    battle = play(Battle(volcano(**keys)))
    save_recording(battle, tmp_path / "r.json")
    bells.unlink()
    opened = load_branches(tmp_path / "r.json")
    assert "shown as it was recorded" in opened.problem and list(opened.tree.branch.events) == battle.events
