"""Mods in the editor, the set-up screen and the codex, through posted events."""

import tomllib

import pytest

from game.api import load_scenario
from game.edit.lineup import Lineup
from game.edit.roster import entries
from game.edit.writing import scenario_text
from game.load.scenario import load_document
from game.platform.files import user_folder
from game.registry import rule_format, rule_names
from game.ui.fight import Fight
from game.ui.screens.codex.screen import CodexScene
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.editor.workfile import Workfile
from game.ui.screens.setup.screen import SetupScene
from tests.support.files import save

UNITS = '[[unit]]\nid = "ann"\nside = "player"\n[[unit]]\nid = "bob"\nside = "enemy"\n'
ODD = '''"""Has {odd} keys."""
from typing import Literal
from game.api import Amount, Mod, key
mod = Mod()
@mod.options
class Odd:
    share: float = key(0.5, "A share", least=0, most=1)
    blast: Amount = key("1d6", "A {blast}")
    calls: str | None = key(None, "Whom it calls", names="template")
@mod.component
class Rank:
    rank: Literal[1, 2, 3] = key(1, "Its rank")
'''


def fight_file(folder, mods, more="", rules="highroll"):
    return save(folder, f'rules = "{rules}"\nmods = {mods}\n{UNITS}{more}')


def install(name, source):
    (user_folder() / "mods").mkdir(parents=True, exist_ok=True)
    (user_folder() / "mods" / f"{name}.py").write_text(source)


def edit(window, path):
    return window.show(EditorScene(window.app, Workfile.read(path))).scene


def reach(window, *path):
    window.scene.sheet.show(path)
    window.frames(2)


def test_a_mod_is_added_set_and_removed_with_its_keys(small, tmp_path):
    editor = edit(small, fight_file(tmp_path, []))
    reach(small, "mods")
    small.click("add:mods", "pick:heat")
    reach(small, "options", "cooling")
    small.click("more:options.cooling", "unit:1")
    reach(small, "unit", 1, "heat_max")
    small.point_at(small.target("more:heat_max").rect.center)
    assert editor.sheet.explanation == "Heat max · The Heat at which it burns · 1 to 99"
    small.click("more:heat_max")
    assert editor.now.scenario.header.options.cooling == 2 and editor.now.value(("unit", 1, "heat_max")) == 5
    editor.select(None)
    reach(small, "mods", 0)
    small.click("remove:mods.0")
    assert editor.now.scenario.mods == () and "heat" not in editor.now.text
    small.press("ctrl+z")
    assert editor.now.value(("unit", 1, "heat_max")) == 5


def test_a_mods_effect_and_template_are_offered_while_the_file_has_mistakes(small, tmp_path):
    more = 'hp = 0\npassives.cool = { when = "hit", effects = [{ do = "vent" }] }'
    editor = edit(small, fight_file(tmp_path, ["heat", "nests"], more))
    small.click("unit:1")
    reach(small, "unit", 1, "hatches")
    small.click("field:hatches", f"pick:{(entry := next(iter(entries('highroll', 'fighter'))))}")
    reach(small, "unit", 1, "passives", "cool", "effects", 0, "amount")
    small.click("field:passives.cool.effects.0.amount")
    small.enter("1d4")
    assert [problem.path for problem in editor.now.problems] == [("unit", 1, "hp")]
    assert f'hatches = "{entry}"' in editor.now.text and 'amount = "1d4"' in editor.now.text


def test_the_editor_follows_a_mod_that_is_missing_then_broken_then_mended(small, tmp_path):
    editor = edit(small, fight_file(tmp_path, ["heat", "odd"], "rank = 2\nheat_max = 3"))
    [(message, path)] = editor.now.problems
    assert path == ("mods", 1) and message.startswith("line 2: the mod 'odd' is not installed")
    small.click("unit:1")
    reach(small, "unit", 1, "heat_max")
    small.click("more:heat_max")
    install("odd", ODD + "oops\n")
    small.frames(3, seconds=2)
    [(message, path)] = editor.now.problems
    assert path == ("mods", 1) and "odd.py, line 13: NameError" in message
    install("odd", ODD)
    small.frames(3, seconds=2)
    reach(small, "unit", 1, "rank")
    small.click("field:rank", "pick:3")
    unit = editor.now.scenario.document["unit"][1]
    assert (unit["rank"], unit["heat_max"]) == (3, 4)


def test_the_set_up_sets_a_mods_keys_and_saves_them(small, tmp_path):
    install("odd", ODD)
    scene = small.show(
        SetupScene(small.app, Fight(load_scenario(fight_file(tmp_path, ["odd", "heat"]))))
    ).scene
    small.click("set:share")
    small.enter("7")
    assert small.scene is not scene
    small.press("backspace")
    small.enter("0.25")
    small.wheel(small.target("set:share").rect.center, 9)
    small.click("set:blast")
    small.enter("2d4")
    small.click("set:calls", f"value:{(entry := next(iter(entries('highroll', 'fighter'))))}")
    small.click("keys:bob", "set:heat_max")
    small.enter("9")
    small.click("copy:bob", "remove:bob", "save")
    [file] = (user_folder() / "scenarios").glob("*.toml")
    saved = load_scenario(file)
    options = saved.header.options
    assert (options.share, options.blast, options.calls) == (0.25, "2d4", entry)
    assert saved.entities == scene.draft.lineup.scenario.entities
    assert saved.document["unit"][1]["heat_max"] == 9
    for rules in (*rule_names(), "highroll"):
        scene.draft.show_rules(rules)
        small.frames()
    assert scene.draft.lineup.value(("options", "share")) == 0.25


@pytest.mark.parametrize("rules", rule_names())
@pytest.mark.parametrize("hides", [False, True])
def test_a_fight_with_spawns_is_saved_as_it_was(tmp_path, rules, hides):
    kind = rule_format(rules).units["enemy"][0]
    first, second, *_ = entries(rules, kind)
    more = f'hatches = "{first}"\n[{kind}.{first if hides else "own"}]\nhp = 7\n'
    text = f'rules = "{rules}"\nmods = ["nests"]\nspawns = ["{second}"]\n{UNITS}{more}'
    lineup = Lineup.of(load_scenario(save(tmp_path, text)))
    lineup = lineup.adding(entries(rules, kind)[first] | {"id": "x", "side": "enemy", "name": "X"})
    saved = load_document(tomllib.loads(scenario_text(lineup.document())), "saved", "saved")
    assert saved.entities == lineup.scenario.entities


@pytest.mark.parametrize(
    ("query", "mod"),
    [("heat_max", "heat"), ("overheat damage", "heat"), ("vent lowers", "heat"), ("badge eggs", "nests"),
     ("blast 1d6 odd", "odd"), ("broken NameError", "bad")],
)  # fmt: skip
def test_the_codex_finds_a_mod_by_anything_in_it(small, query, mod):
    install("odd", ODD)
    install("bad", "oops")
    codex = small.show(CodexScene(small.app)).scene
    small.type(query)
    small.frames()
    assert codex.entry.address == f"mods/mod/{mod}"
