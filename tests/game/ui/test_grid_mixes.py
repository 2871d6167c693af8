"""Planning and watching the borrowed mechanics on the grid."""

import pytest

from tests.support.fights import hero, monster, scenario, weapon

MIX = ["drive", "momentum", "morale"]
READY = {"start": {"drive": 6, "morale": 60}}


def fight(window, *units):
    return window.fight(scenario("..... ..... .....", *units, mix=MIX))


def notes(window):
    return {note.title: note for note in window.view.mode._notes}


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_an_overdrive_is_aimed_and_a_finisher_walks_to_its_target(window, by):
    fight(window, hero("ann", (0, 1), **READY), monster("ogre", (3, 0), "", size=[2, 2]))
    assert {"Finisher ready", "Overdrive"} <= notes(window).keys()
    if by == "mouse":
        window.click("more", "Overdrive:up", "attack", "aim:finisher:ogre")
    else:
        window.press("u", "w", "u", "1")
    assert window.orders() == "Use overdrive Up, Move Right * 2, Use finisher Right, Attack Right * 4"
    window.frames(2)
    assert notes(window)["Morale, as forecast"].advice == "Ogre may answer."
    assert notes(window)["Drive, as forecast"].total == "= 2"
    lane = window.view.mode.lanes()[0]
    assert (lane.extras[0][0], lane.chips[3].kind) == ("drive", "finisher")


def test_a_finisher_waits_for_a_target_that_is_on_its_way(window):
    ogre = monster("ogre", (4, 1), "Move Left * 3, Attack Up", weapon=weapon(tell=True))
    fight(window, hero("ann", (0, 1), start={"morale": 60}), ogre).press("u", "1")
    assert "Finisher" in [hit.event.label for hit in window.drafts.preview.hits]


def test_what_is_not_ready_is_refused_with_the_rules_reason(window):
    fight(window, hero("ann", (0, 1)), monster("ogre", (3, 1), "")).press("u", "1")
    assert "Morale is 0" in window.scene.toast_text and window.orders() == ""


def test_a_combo_shows_on_its_step_and_a_foes_aimed_overdrive_is_only_possible(window):
    fight(window, hero("ann", (0, 1)), hero("bo", (2, 1)), monster("ogre", (1, 1), "", **READY))
    window.press("shift+d", "e", "x", "shift+a")
    window.frames(2)
    assert window.view.mode.lanes()[1].chips[2].combo == "rush"
    assert "step 2 on Ann's Rush" in notes(window)["Combo"].text
    assert [hit.doubt for hit in window.drafts.preview.hits if hit.step == 0] == [
        "Ogre may aim it another way"
    ]


def test_the_stage_follows_the_bars_through_a_turn_and_rewinds_them(window):
    fight(window, hero("ann", (0, 1), **READY), monster("ogre", (1, 1), "")).press("u", "shift+d", "space")
    stage = window.view.mode.stage
    window.frames(12, seconds=0.4)
    ann = stage.observation.units["ann"]
    assert (ann.drive.value, ann.morale.value, "triumph" in stage.staged[0].heading) == (2, 0, True)
    window.press("space")
    ann = stage.observation.units["ann"]
    assert (ann.drive.value, ann.morale.value, stage.observation.momentum.tokens) == (6, 60, ())
