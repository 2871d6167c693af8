"""The hard AI's worker and the hint, as the window meets them."""

import pytest

from game.ai.bots import make_bot, search_decision
from game.api import Battle, load_scenario
from game.background_search import BackgroundSearch
from game.match import answer_with, bots_for
from game.ui.app import SMALLEST
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.scene.hint import in_words
from game.ui.battle.scene.opponents import MOST_LOSSES
from game.ui.fight import Fight
from tests.support.window import Window

NODES = 40


@pytest.fixture(scope="module")
def search():
    shared = BackgroundSearch()
    yield shared
    shared.stop()


@pytest.fixture
def window(search):
    opened = Window(SMALLEST)
    opened.app.search = search
    yield opened
    del opened.app.search
    opened.app.shut()


def watch(window, name):
    window.show(BattleScene(window.app, Fight(load_scenario(name), 1, "hard", "normal", nodes=NODES)))
    return window.battle_scene


def enemy_orders(scene):
    return sum(answer.side == "enemy" for answer in scene.battle.answers)


@pytest.mark.parametrize("name", ["candle-stair", "vesper-bridge", "curtain-up"])
def test_the_worker_gives_the_orders_that_a_run_without_a_window_does(window, name):
    scene = watch(window, name)
    window.until(lambda: enemy_orders(scene) >= 4 or scene.battle.winner)
    scenario = scene.fight.scenario
    alone = Battle(scenario, 1)
    bots = bots_for(alone, "normal", make_bot(scenario.rules, "hard", 1, NODES))
    for _ in scene.battle.answers:
        answer_with(alone, bots)
    assert scene.battle.answers == alone.answers


def test_a_hint_lists_scored_options_and_one_can_be_taken(window):
    battle = window.fight(load_scenario("first-throw"), nodes=NODES).battle_scene.battle
    thought, before = search_decision(battle.view("player"), battle.seed, NODES), len(battle.answers)
    window.press("/")
    window.until(lambda: window.has("option:1"))
    options = window.scene.options
    assert options[0].order == thought.order
    assert set(options) <= set(thought.options)
    window.press("2")
    assert battle.answers[before].order == options[1].order


def test_a_hint_on_the_grid_fills_in_drafts_and_commits_nothing(window):
    battle = window.fight(load_scenario("even-zobo"), nodes=NODES).battle_scene.battle
    before = len(battle.answers)
    window.click("hint")
    window.until(lambda: window.has("everyone"))
    wanted = {unit: thought.order for unit, thought in window.scene.thoughts.items()}
    window.click("everyone")
    assert (window.drafts.orders(), len(battle.answers)) == (wanted, before)


def test_a_hint_names_its_targets():
    names = {"imp": "Imp", "imp-2": "Old Imp", "jab": "Jab Man"}
    assert in_words("Use jab at imp-2 and imp", names) == "Use Jab at Old Imp and Imp"


def test_the_fight_goes_on_when_the_worker_dies(window, search):
    search.stop()
    scene, killed = watch(window, "first-throw"), set()

    def kill():
        if search.process and search.process not in killed:
            killed.add(search.process)
            search.process.kill()
            search.process.join()
        return scene.battle.winner or "normal one" in scene.toast_text

    window.until(kill)
    assert "The hard AI stopped" in scene.toast_text
    window.until(lambda: kill() and scene.battle.winner)
    assert len(killed) <= MOST_LOSSES


def test_closing_the_window_ends_its_worker():
    opened = Window(SMALLEST)
    opened.app.search.thoughts(Battle(load_scenario("first-throw")))
    process = opened.app.search.process
    opened.app.shut()
    assert not process.is_alive()
