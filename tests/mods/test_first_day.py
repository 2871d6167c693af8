"""Slips in what a mod declares, and the commands that its author tries first."""

import json
import tomllib

import pytest

from game.api import Battle, ScenarioError, add_mod_files, load_scenario
from tests.mods.test_public_door import fight
from tests.support.files import duel, fivefold, save, write

HEAD = "from game.api import *\nmod = Mod()\n"
PLACE = '@mod.processor(after="turn-end")\n'
RULE = "class Rule(Processor):\n    def process(self, world): print('hello')\n"
PART = "@mod.component\nclass Part:\n    "
GIFT = "@mod.effect\nclass Gift(Effect):\n    def apply(self, world, cast): ...\n"
TILE = 'mod.tile("pad", sign="P", passives={"a": {"when": "enter", "effects": [{"do": "gift"}]}})'


@pytest.mark.parametrize(
    ("source", "mistake"),
    [
        (RULE, ": Rule would never run"),
        ("@mod.processor\n" + RULE, ":3: .*give it a place"),
        (PLACE + RULE.replace(", world", ""), r":3: .*def process\(self, world\)"),
        (PLACE + RULE.replace("def process", "def run"), ":3: .*Rule needs a method `process"),
        (PLACE + RULE + "    phase = 'end'", ": .*the phase 'end', which zobo lacks"),
        (PLACE.replace(")", ', rules="grid")') + RULE, ": 'grid' is not a rule set"),
        (RULE + 'mod.add_processor(Rule, after="turn-end")', ":5: .*takes an instance"),
        ('@mod.on("damaged")\ndef hurt(event): ...', r":3: .*listener\(world, event\)"),
        (PART + 'size = key(1, "How big")', ":3: .*`size` needs a type"),
        (PART + 'size: int = key("How big")', ":3: .*the default of `size`"),
        (PART + 'size: int = key(1, "How big", most=2.5)', ":3: .*`least` and `most` of `size`"),
        (PART + 'size: int = 0\nmod.bar(Part, "size", 0)', ":6: .*above 0"),
        (GIFT.replace("apply", "run"), ":3: .*Gift needs a method `apply"),
        (GIFT + "    def worth(self): ...\n" + TILE, ":6: .*`worth` must return a number"),
        ("import my_other_file", ":3: .*a mod is one file"),
    ],
)
def test_a_slip_is_refused_before_the_fight_begins(source, mistake, tmp_path):
    add_mod_files([write(tmp_path / "own.py", HEAD + source)])
    with pytest.raises(ScenarioError, match=f"own.py{mistake}"):
        Battle(load_scenario(fight(tmp_path, mods="own", foe="")))


def test_check_runs_only_a_mod_that_is_offered(tmp_path, capsys):
    own = write(tmp_path / "own.py", f"{HEAD}print('it ran')\n{PLACE.replace('turn-end', 'Fear')}{RULE}")
    unoffered = fivefold(capsys, "check", own)
    assert unoffered.status == 2 and "--mod" in unoffered.err and "it ran" not in unoffered.err
    assert "this is Python, not a fight" in fivefold(capsys, "run", own).err
    assert (
        "the place 'Fear', which finisher does not have" in fivefold(capsys, "check", own, "--mod", own).err
    )
    write(own, HEAD + TILE)
    assert "tile 'pad'" in fivefold(capsys, "check", own, "--mod", own).err
    write(own, HEAD + GIFT + PLACE + RULE + TILE)
    assert fivefold(capsys, "check", own, "--mod", own) == (0, f"{own}: ok\n", "")


def test_a_mod_that_no_fight_asks_for_is_noted_and_its_printing_stays_out_of_json(tmp_path, capsys):
    own, flags = write(tmp_path / "own.py", HEAD + PLACE + RULE), ("--json", "--player", "random")
    for forgetful in (duel(), duel(hero="grit = 3")):
        assert 'mods = ["own"]' in fivefold(capsys, "check", save(tmp_path, forgetful), "--mod", own).err
    ran = fivefold(
        capsys, "run", save(tmp_path, duel('mods = ["own"]\nmax_rounds = 1')), "--mod", own, *flags
    )
    assert json.loads(ran.out)["winner"] and set(ran.err.split()) == {"hello"}


def test_a_new_fight_asks_for_the_mod_that_it_is_given(tmp_path, capsys):
    own, file = write(tmp_path / "own.py", HEAD), tmp_path / "fight.toml"
    assert "--mod" in fivefold(capsys, "new", "tempo", file, "--mod", own).out
    assert tomllib.loads(file.read_text("utf-8"))["mods"] == ["own"]
    assert [mod.id for mod in load_scenario(file).mods] == ["own"]
    assert fivefold(capsys, "new", "five-systems", tmp_path / "talk.toml", "--mod", own).status == 2


def test_the_desk_names_the_mod_that_its_next_command_needs(tmp_path, capsys, monkeypatch):
    own, game = write(tmp_path / "own.py", HEAD), tmp_path / "game.json"
    start = "--start", save(tmp_path, duel('mods = ["own"]'))
    assert "--resolve 0 --mod" in fivefold(capsys, "desk", game, *start, "--mod", own).out
    monkeypatch.setenv("FIVEFOLD_MODS", "")
    assert fivefold(capsys, "desk", game).err.endswith("name that with --mod FILE\n")
