"""Guessed orders for the other side, in the grid's forecast and preview."""

import pytest

from game.ui.battle.zobo.planning.drafts import Drafts
from game.ui.battle.zobo.planning.guesses import Guesses
from game.ui.kit.canvas import Canvas
from systems.zobo.notation import parse
from tests.support.fights import hero, monster, scenario, start

ROOM = "..... ..... ....."
SWEEP = {"sweep": {"shape": "cleave", "damage": 20, "wind_up": 1}}
TOLD = "Move Left, Wind Up, Use sweep Left"


def guessing(queued, **keys):
    battle = start(ROOM, hero("ann", (1, 1)), monster("ogre", (3, 1), **keys))
    battle.submit(queued)
    drafts = Drafts(battle.view("player"), {})
    return drafts, Guesses(drafts, {})


def test_a_guess_is_planned_with_the_usual_controls_and_never_reaches_the_fight(window):
    window.fight(scenario(ROOM, hero("ann", (1, 1)), monster("ogre", (3, 1), "Move Up")))
    window.click("lane:ogre", "unit:ann")
    assert window.phase == "GUESSING"
    assert window.view.mode.note.text == "Move Left, Attack Left * 5"
    assert [key.title for key in window.view.mode.legend()] == ["STEP 7", "GUESSED"]
    assert [lane.source for lane in window.view.mode.lanes()] == ["", "guessed"]
    window.press("return")
    assert window.view.mode.note.advice == "But Ogre's orders are only a guess."
    window.press("space")
    window.frames(2, seconds=9)
    assert window.view.mode.stage.observation.units["ann"].hp == 0
    window.press("space", "x", "return", "y")
    pieces = window.wait().battle_scene.battle.observe(None).units
    assert (pieces["ann"].hp, pieces["ogre"].at) == (40, (3, 0))
    assert not window.drafts.guessed


def test_a_guess_can_be_typed_and_cleared(window):
    window.fight(scenario(ROOM, hero("ann", (1, 1)), monster("ogre", (2, 1), "Move Up")))
    window.press("o", "t")
    window.type("Attack Left")
    window.press("return")
    assert window.drafts.preview.losses() == {"ann": (8, 0)}
    window.press("o", "shift+o")
    assert (window.phase, window.drafts.preview.losses(), window.view.mode.legend()[1:]) == (
        "PLANNING",
        {},
        [],
    )


@pytest.mark.parametrize(
    ("guess", "why"),
    [
        (TOLD, None),
        ("Wind Up, Move Left, Use sweep Left, Attack Left", None),
        ("Move Left", "the tell has Sweep at step 3, and the guess does not"),
        ("Move Left, Delay, Use sweep Left", "the tell has Sweep at step 3, and the guess does not"),
        ("Move Up, Wind Up, Use sweep Left", "Sweep at step 3 does not fall as its tell shows"),
        ("Wind Up, Use sweep Left", "Sweep at step 2 would have a tell, and there is none"),
    ],
)
def test_a_guess_that_contradicts_a_tell_is_flagged(guess, why):
    _, guesses = guessing(TOLD, attacks=SWEEP)
    guesses.set(parse(guess))
    assert guesses.contradictions.get("ogre") == why
    assert ("CONTRADICTS A TELL" in [key.title for key in guesses.legend()]) == bool(why)


def test_guesses_are_the_same_whatever_is_really_queued_behind_the_tells():
    seen = []
    for queued in (TOLD, "Wind Up, Move Left, Use sweep Left, Move Up, Attack Down"):
        drafts, guesses = guessing(queued, attacks=SWEEP)
        guesses.set(guesses.suggested())
        assert not guesses.contradictions
        seen.append((guesses.plans, drafts.preview.events, guesses.note()))
    assert seen[0] == seen[1]


def test_a_right_guess_foretells_the_turn_but_is_never_certain():
    real, own = "Move Left, Attack Left * 2, Move Up", "Delay, Delay, Attack Right * 2"
    drafts, guesses = guessing(real)
    drafts.set(parse(own))
    guesses.set(parse(real))
    assert drafts.preview.losses() == {"ann": (16, 0), "ogre": (5, 0)}
    assert not any(hit.certain for hit in drafts.preview.hits)
    guesses.undo()
    assert drafts.preview.losses() == {}


def test_the_mastermind_can_guess_that_a_hero_dodges():
    drafts = Drafts(start(ROOM, hero("ann", (1, 1)), monster("ogre", (2, 1))).view("enemy"), {})
    drafts.set(parse("Attack Left * 2"))
    assert drafts.preview.losses() == {"ann": (16, 0)}
    Guesses(drafts, {}).set(parse("Attack Right, Move Up"))
    assert drafts.preview.losses() == {"ann": (8, 0), "ogre": (5, 0)}
    assert drafts.orders() == {"ogre": "Attack Left * 2"}


def test_the_forecast_follows_an_edit_even_if_no_frame_has_time_to_spare(window, monkeypatch):
    window.fight(scenario(ROOM, hero("ann", (1, 1)), monster("ogre", (2, 1), "Move Up")))
    monkeypatch.setattr(Canvas, "has_time", False)
    window.press("o", "shift+a", "o")
    assert window.view.mode.note.title == "Step 1: Ann may be hit"
