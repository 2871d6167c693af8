import pytest

from game.battle import Battle
from game.load.scenario import load_scenario
from game.load.shipped import listings
from game.match import answer_with, bots_for
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.page import Page
from tests.support.fights import hero, monster, scenario


def executing(window):
    ogre = monster("ogre", (4, 0), "Delay 2, Attack Left", "")
    window.fight(scenario(".....", hero("ann", (0, 0), suit={"resist": {"red": 0.5}}), ogre))
    window.press("d", "d", "d", "return")
    return window.view.mode.stage


def test_playback_pauses_and_goes_one_step_at_a_time(window):
    stage = executing(window)
    window.press("space")
    window.frames(3, seconds=1)
    assert stage.step == 1
    window.click("step", "step")
    window.frames(3, seconds=1)
    assert (stage.step, stage.observation.units["ann"].at, stage.observation.units["ann"].hp) == (
        2,
        (2, 0),
        40,
    )


def test_the_speed_button_makes_playback_faster(window):
    executing(window)
    window.click("speed")
    before = window.battle_scene.playback.time
    window.frames(seconds=0.1)
    assert window.battle_scene.playback.time - before == pytest.approx(0.2)


def test_the_pause_menu_holds_playback_still(window):
    executing(window)
    window.press("escape")
    before = window.battle_scene.playback.time
    window.frames(3, seconds=1)
    assert window.battle_scene.playback.time == before
    window.click("resume")
    assert window.wait().view.turn == 2


def test_the_log_keeps_pace_with_the_picture_and_explains_its_numbers(window):
    executing(window)
    assert not any("takes" in line.text for line in window.battle_scene.lines)
    window.press("return")
    hit = next(line for line in window.battle_scene.lines if "takes" in line.text)
    assert hit.text == "Ann takes 4 Red from Attack: HP 40 → 36"
    assert hit.working == "8 (Red damage) × 0.5 (Suit resistance) = 4"
    window.wait().press("l")
    assert isinstance(window.scene, Page)


def facts(picture):
    units = [
        (p.state, p.at if p.present else None, p.hp, p.sp, p.charges, sorted(a.status.id for a in p.statuses))
        for p in picture.units.values()
    ]
    return picture.turn, picture.rows, dict(picture.terrain.worn), units


@pytest.mark.parametrize("name", [listing.name for listing in listings() if listing.rules == "zobo"])
def test_the_views_own_picture_ends_each_turn_equal_to_the_fight(name):
    battle = Battle(load_scenario(name), 2, advance=False)
    bots, shown = bots_for(battle, "easy", "easy"), 0
    while not battle.winner and battle.observe(None).turn <= 8:
        stage = Stage(battle.observe("player"), battle.scenario)
        battle.advance()
        EventPlayer(choreograph(battle.events[shown:]), stage.rewind, stage.apply).skip()
        assert facts(stage.observation) == facts(battle.observe("player"))
        shown = len(battle.events)
        while battle.pending:
            answer_with(battle, bots, advance=False)


def test_a_second_press_of_execute_does_not_play_the_next_turn(window):
    window.fight(scenario(".....", hero("ann", (0, 0)), monster("ogre", (4, 0), "", ""))).press("d")
    execute = window.target("execute").press
    execute()
    window.frames(5)
    execute()
    assert window.wait().view.turn == 2
