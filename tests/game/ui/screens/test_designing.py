"""Changing a fight and learning what the change did, through posted events."""

import time

import pytest

from game.api import load_scenario
from game.ui.kit.canvas import Canvas
from game.ui.screens.codex.screen import CodexScene
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.editor.workfile import Workfile
from game.ui.screens.lab import odds
from tests.support.files import save

DUEL = """rules = "highroll"
unit = [{ id = "ann", side = "player", hp = 300 }, { id = "bob", side = "enemy", hp = 20 }]
"""


def test_an_edited_fight_is_compared_with_its_first_version(small, tmp_path, monkeypatch):
    monkeypatch.setattr(odds, "FIGHTS", 6)
    small.fight(load_scenario(save(tmp_path, DUEL)), in_lab=True).click("tab:Odds")
    small.press("f5")
    small.click("unit:1", "field:hp")
    small.type("2000")
    small.press("return", "f5")
    small.wait().click("run-many")
    for _ in range(3000):
        if not small.battle_scene.frame_scene.tab.is_busy:
            break
        small.frames()
        time.sleep(0.01)
    small.frames()
    _, verdict, change = small.docked("version:2").tip.splitlines()
    assert "harder than version 1" in verdict and change == "Bob: HP 20 → 2000"
    small.click("version:1")
    assert small.battle_scene.frame_scene.tab.trial.win_rate == 1
    small.click("tab:Branch")
    assert small.docked("branch:1").tip.endswith(change)


def test_the_labs_buttons_follow_a_change_of_version_even_on_a_slow_machine(small, tmp_path, monkeypatch):
    small.fight(load_scenario(save(tmp_path, DUEL))).press("f5")
    small.click("unit:0", "more:hp", "play")
    small.wait().click("tab:Odds")
    monkeypatch.setattr(Canvas, "has_time", False)
    small.click("version:1")
    scene = small.battle_scene
    assert small.docked("same-dice").press.__self__ is scene.replay
    small.click("same-dice")
    assert scene.tree.branch.name.startswith("3. Same dice")


def test_a_row_of_the_form_says_what_it_means(small):
    small.fight(load_scenario("kennels")).press("f5")
    small.click("unit:4")
    small.point_at(small.target("more:flees_below").rect.center)
    assert "runs for an exit" in small.scene.sheet.explanation


@pytest.mark.parametrize(("initiative", "is_shown"), [("", False), ('initiative = "Action-Value"', True)])
def test_speed_is_offered_only_where_the_turn_order_reads_it(small, tmp_path, initiative, is_shown):
    small.show(EditorScene(small.app, Workfile.read(save(tmp_path, DUEL + initiative)))).click("unit:0")
    assert small.has("field:speed") == is_shown


def test_saving_a_shipped_fight_under_a_new_name_keeps_its_branches(small):
    tree = small.fight(load_scenario("even-highroll")).battle_scene.tree
    small.press("f5", "ctrl+s", "f5")
    assert small.battle_scene.tree is tree
    assert [branch.scenario.name for branch in tree.branches] == ["even-highroll", "even-odds"]


def test_the_codex_has_the_whole_window_over_the_lab(small):
    scenario = load_scenario("wind-up")
    small.fight(scenario, in_lab=True)
    small.frames()
    framed = small.app.canvas.surface.size
    small.press("k")
    assert isinstance(small.scene, CodexScene) and not small.app.frame_scene.targets
    assert small.app.canvas.surface.size == small.app.window_canvas.surface.size != framed
    small.press("escape")
    assert small.app.canvas.surface.size == framed and small.app.frame_scene.targets
