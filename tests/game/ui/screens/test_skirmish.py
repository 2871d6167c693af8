from datetime import date

import pytest

from game.generate.stock import of_the_day
from game.ui.battle.scene.battle import BattleScene
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.skirmish.screen import SkirmishScene
from tests.support.screens import title


@pytest.fixture
def opened(small):
    """With a worker that has made nothing yet."""
    small.drafter.is_held = True
    title(small)
    small.click("skirmish")
    return small


def finish_making(window):
    window.drafter.is_held = False
    window.frames(4)


def test_enter_plays_the_fight_on_show_while_the_next_is_made(opened):
    shown = opened.scene.shown
    opened.press("return")
    assert opened.battle_scene.fight.scenario is shown.scenario
    assert opened.drafter.asked[-1][:2] == ("zobo", 1)
    finish_making(opened)
    assert opened.app.skirmishes.offered().request != shown.request


def test_the_keys_choose_the_rules_and_the_grade(opened):
    opened.press("5", "down", "down")
    assert opened.scene.shown.request[:2] == ("tempo", 3)
    opened.press("up", "up", "up")
    finish_making(opened)
    assert opened.scene.shown.request == of_the_day(date.today())


def test_a_fight_that_is_asked_for_too_soon_starts_once_it_is_made(opened):
    opened.click("another", "start")
    assert isinstance(opened.scene, SkirmishScene) and opened.scene.shown is None
    finish_making(opened)
    assert isinstance(opened.battle_scene, BattleScene)


def test_it_opens_in_the_editor_and_stays_on_offer(opened):
    shown = opened.scene.shown
    opened.press("e")
    assert isinstance(opened.scene, EditorScene) and not opened.scene.now.problems
    assert opened.scene.now.title == shown.scenario.header.title
    assert opened.app.skirmishes.offered() == shown


def test_the_result_leads_to_the_next_of_the_same_kind(opened):
    opened.click("rules:highroll", "start")
    first = opened.battle_scene.fight.scenario
    finish_making(opened)
    opened.fight(first, player="normal")
    opened.click("next")
    second = opened.battle_scene.fight.scenario
    assert (second.rules, second.header.difficulty) == ("highroll", 1) and second.name != first.name
