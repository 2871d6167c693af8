"""Puzzles in the window, by posted events."""

import pytest

from game.load.scenario import load_scenario
from game.ui.battle.scene.result import ResultScene


def execute(window):
    window.frames(seconds=1)
    window.press("return")
    if window.has("anyway"):
        window.click("anyway")
    window.press("return")
    window.wait().frames(seconds=1)


def is_solved(window):
    return isinstance(window.scene, ResultScene) and window.scene.winner == "player"


@pytest.mark.parametrize(
    ("name", "turns"),
    [("after-you", ["w x s shift+a shift+d"]), ("mind-the-gap", ["shift+d s d", "d shift+w"])],
)
def test_keys_solve_it_unhelped_and_it_leads_to_the_next(window, name, turns):
    window.fight(load_scenario(name))
    for keys in turns:
        window.press(*keys.split())
        execute(window)
    assert is_solved(window) and not window.battle_scene.tree.helped
    window.press("n")
    assert window.battle_scene.fight.scenario.is_puzzle and window.battle_scene.fight.scenario.name != name


def test_a_miss_is_named_and_a_retry_keeps_the_plans_of_both_turns(window):
    window.fight(load_scenario("grandfathers-footsteps"))
    for keys in ("aa", "aa"):
        window.press(*keys)
        execute(window)
    assert window.scene.card.paragraphs == ("Time ran out, and this was not done: Reach the stairs.",)
    window.press("r")
    window.wait()
    assert (window.view.turn, window.orders()) == (1, "Move Left * 2")
    execute(window)
    assert (window.view.turn, window.orders()) == (2, "Move Left * 2")
    window.press("a")
    window.click("retry")
    window.wait()
    assert window.view.turn == 1
    execute(window)
    execute(window)
    assert is_solved(window)


def test_the_ai_plans_key_gives_the_hints_in_order_and_the_solution_only_when_asked(window):
    puzzle = load_scenario("stained-glass")
    window.fight(puzzle).press("g")
    assert window.scene.card.paragraphs == (puzzle.header.hints[0],) and not window.has("solution")
    window.press("/", "escape")
    assert window.drafts.unplanned == ["iko"] and window.battle_scene.tree.helped == {"hint"}
    window.press("/")
    assert window.scene.card.paragraphs == tuple(puzzle.header.hints)
    window.click("solution")
    window.wait()
    execute(window)
    assert is_solved(window)
