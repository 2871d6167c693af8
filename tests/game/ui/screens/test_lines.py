"""Writing a pattern or a script in the editor."""

import pytest

from game.load.scenario import load_scenario
from game.ui.app import SMALLEST
from game.ui.fight import Fight
from game.ui.screens.editor.screen import open_editor
from tests.support.window import Window

GRID = """\
rules = "zobo"
map = ["......", "......"]

[[unit]]
id = "ada"
side = "player"
at = [0, 0]

[[unit]]
id = "eel"
side = "enemy"
at = [5, 1]
attacks.tide = { damage = 5 }
attacks.spit = { damage = 2, name = "Cold Spit" }
phases = [{ below = 50, drops = ["tide"] }]
"""
STAGE = """\
rules = "highroll"

[[unit]]
id = "ada"
side = "player"

[[unit]]
id = "eel"
side = "enemy"
"""


@pytest.fixture(scope="module")
def small():
    opened = Window(SMALLEST)
    yield opened
    opened.app.shut()


@pytest.fixture
def edit(small, tmp_path):
    def opened(text, *path):
        small.app.guard, small.app.branches_in_editor = None, None
        (file := tmp_path / "mine.toml").write_text(text)
        open_editor(small.app, Fight(load_scenario(file)))
        small.frames()
        return show(small, *path)

    return opened


def show(window, unit, *path):
    window.click(f"unit:{unit}")
    window.scene.sheet.show(("unit", unit, *path))
    window.frames()
    return window


def note(window):
    return window.scene._note()[0]


def test_a_turn_of_a_pattern_is_clicked_together(edit):
    ui = edit(GRID, 1, "pattern")
    ui.click("add:pattern", "word:spit", "word:tide", "take-back", "word:attack")
    assert note(ui) == "Cold Spit, then Plain attack"
    ui.press("return")
    assert ui.scene.now.written["unit"][1]["pattern"] == ["spit, attack"]


def test_a_phase_is_not_offered_an_attack_that_it_has_lost(edit):
    ui = edit(GRID, 1, "phases", 0, "pattern")
    ui.click("add:phases.0.pattern")
    assert ui.has("word:spit") and not ui.has("word:tide")


def test_a_script_is_clicked_or_said_and_each_line_goes_on_from_the_last(edit):
    ui = edit(GRID, 1, "script")
    ui.click("add:script", "word:Move Left", "word:Move Left", "word:Use tide Up")
    assert note(ui).endswith("ends this turn on D2")
    ui.press("return")
    ui.click("add:script")
    ui.type("go up and hit ada")
    assert "takes a direction" in note(ui)
    ui.press(*["backspace"] * 3)
    ui.type("left")
    assert note(ui).endswith("ends this turn on D1")
    ui.press("return")
    assert ui.scene.now.scenario.scripts["eel"] == ("Move Left * 2, Use tide Up", "Move Up, Attack Left")


def test_a_line_that_the_fight_would_refuse_or_never_reach_is_pointed_out(edit):
    ui = edit(GRID, 1, "script")
    ui.click("add:script")
    ui.type("Move to H9")
    assert "is refused" in note(ui)
    ui.press("escape")
    ui = edit(GRID.replace("map =", "max_rounds = 1\nmap =") + 'script = ["Delay"]\n', 1, "script")
    ui.click("add:script")
    assert note(ui).endswith("does not come")
    ui.press("escape")


def test_off_the_grid_the_legal_orders_are_offered(edit):
    ui = edit(STAGE, 1, "script")
    ui.click("add:script", "word:Attack at ada")
    assert note(ui).endswith("it is legal")
    ui.press("return")
    assert ui.scene.now.scenario.scripts["eel"] == ("Attack at ada",)


def test_a_script_is_taken_from_the_fight_that_was_just_played(edit):
    ui = edit(GRID, 0, "script")
    assert not ui.has("played:script")
    ui.press("f5")
    ui.wait()
    ui.press("s", "return")
    ui.wait()
    ui.press("f5")
    show(ui, 0, "script").press("l")
    assert ui.scene.now.scenario.scripts == {"ada": ("Move Down",)}


def test_an_empty_number_asks_for_one_in_plain_words(edit):
    ui = edit(GRID, 0, "at")
    ui.click("unit:1", "field:hp")
    ui.press("backspace")
    assert note(ui) == "Type a number"
    ui.press("escape")
