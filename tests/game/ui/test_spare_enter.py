"""An Enter that was meant for something else never executes a turn, however late it comes."""

import pygame
import pytest

from tests.support.fights import hero, monster, scenario


def duel(window, **keys):
    return window.fight(
        scenario("...... ......", hero("ann", (0, 0)), monster("ogre", (5, 0), "", "", ""), **keys)
    )


def turns_run(window):
    return sum(answer.unit == "ann" for answer in window.battle_scene.battle.answers)


def hammer(window):
    for pause in (0, 0.1, 0.3, 60):
        window.frames(seconds=pause)
        window.press("return")


def test_a_held_enter_runs_one_turn(small):
    duel(small).press("d")
    for _ in range(8):
        small.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        small.frames(seconds=0.5)
    small.press("d")
    small.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    assert (turns_run(small), small.phase) == (1, "PLANNING")


def test_enters_that_skip_playback_do_not_run_the_next_turn(small):
    duel(small).press("d", "return")
    hammer(small)
    hammer(small)
    assert turns_run(small) == 1


@pytest.mark.parametrize(
    "keys",
    [
        ("l", "return"),
        ("l", "escape"),
        ("p", "return"),
        ("p", "p"),
        ("escape", "return"),
        ("f", "return"),
        ("o", "return"),
    ],
)
def test_nor_does_one_after_closing_something_with_a_plan_in_hand(small, keys):
    duel(small).press("d", "return")
    small.wait().press("d", *keys)
    assert small.scene is small.battle_scene
    hammer(small)
    assert turns_run(small) == 1


def test_nor_does_one_after_a_guides_last_card(small):
    duel(small, guide=[{"text": "Walk.", "until": "move"}, {"text": "Good."}]).press("d")
    hammer(small)
    assert (turns_run(small), small.battle_scene.is_guiding) == (0, False)


@pytest.mark.parametrize("keys", [("return", "y"), ("x", "return"), ("return", "right", "return")])
def test_the_turn_can_still_be_run_from_the_keyboard(small, keys):
    duel(small).press("d", "l", "return", *keys)
    assert turns_run(small) == 1
