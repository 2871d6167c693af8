"""A grid fight that is saved in mid-turn keeps the orders entered so far."""

import json

import pytest

from game.history.saved_fights import kept_files
from game.load.scenario import load_document
from game.ui.fight import HUMAN
from game.ui.screens.lab.opening import open_recording
from game.ui.screens.title.screen import TitleScene

UNITS = [
    {"id": "ada", "side": "player", "at": [0, 0]},
    {"id": "bo", "side": "player", "at": [0, 1]},
    {"id": "dog", "side": "enemy", "from": "hound", "at": [8, 2]},
]


def room(**keys):
    return load_document({"rules": "zobo", "map": ["." * 9] * 3, "unit": UNITS} | keys, "room", "room")


def resume(window, folder="saves"):
    window.show(TitleScene(window.app))
    open_recording(window.app, kept_files(folder)[0], resume=True)
    assert window.wait().scene is window.battle_scene


def saved_plans(folder="saves"):
    return json.loads(kept_files(folder)[0].read_text())["plans"]


def test_a_save_holds_the_plans_until_they_are_committed(small):
    small.fight(room()).press("d", "ctrl+s")
    assert saved_plans() == {"ada": "Move Right"}
    small.press("e", "d", "return")
    small.wait().show(TitleScene(small.app))
    assert saved_plans("recent") == {}


@pytest.mark.parametrize("folder", ["saves", "recent"])
def test_resuming_restores_them(small, folder):
    small.fight(room()).press("d", "s", "e", "d", "ctrl+s")
    resume(small, folder)
    assert small.drafts.orders() == {"ada": "Move Right, Move Down", "bo": "Move Right"}


def test_the_masterminds_plans_come_back_only_after_the_hand_over(small):
    small.fight(room(), enemy=HUMAN).press("return", "a", "ctrl+s")
    resume(small)
    assert small.phase == "HAND OVER" and not small.view._drafts
    small.press("ctrl+s")
    resume(small)
    small.press("return")
    assert small.wait().drafts.orders() == {"dog": "Move Left"}
    small.press("return", "y")
    small.wait().press("return", "d", "ctrl+s")
    assert saved_plans() == {"ada": "Move Right"}
    resume(small)
    small.press("return")
    assert small.orders("ada") == "Move Right" and small.drafts.observation.units["dog"].plan is None


def test_heroes_stay_where_they_were_placed(small):
    small.fight(room(placement=[{"at": [0, 0], "size": [3, 3]}])).press("d", "ctrl+s")
    resume(small)
    small.press("return")
    assert small.wait().drafts.observation.units["ada"].at == (1, 0)


def test_plans_that_were_edited_into_nonsense_are_left_out(small):
    small.fight(room()).press("ctrl+s")
    file = kept_files("saves")[0]
    plans = {"ada": "?", "bo": "Move Up", "dog": "Move Left", "nobody": "Delay"}
    file.write_text(json.dumps(json.loads(file.read_text()) | {"plans": plans}))
    resume(small)
    assert (small.drafts.unplanned, small.orders("bo")) == (["ada"], "Move Up")
