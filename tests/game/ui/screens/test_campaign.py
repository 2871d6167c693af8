"""The campaign, played through posted input events."""

import errno

import pygame
import pytest

from game.campaign.model import state
from game.campaign.model.campaign import THINGS
from game.campaign.run.fight_start import muster
from game.campaign.run.visits import open_shop
from game.campaign.saves.slots import Slot
from game.history.saved_fights import kept_files
from game.ui.screens.campaign.battle import RunFightScene
from game.ui.screens.campaign.router import CampaignRouter
from game.ui.screens.campaign.slots import open_campaign
from game.ui.screens.dropped_file import open_file
from game.ui.screens.title.screen import TitleScene
from tests.support.campaigns import begin as tiny_run
from tests.support.lettering import SIZES, faults, lay_out, without_pixels
from tests.support.screens_campaign import SCREENS, at, journey_for


def begin(window, seed=1):
    open_campaign(window.app, seed=seed)
    window.frames()
    window.click("slot:1", "begin", "onward")
    return window.scene.journey


def into_the_first_fight(window):
    journey = begin(window)
    window.click("go:0", "fight")
    window.wait()
    return journey


def play_a_turn(window):
    """Each hero takes the AI's plan on the grid; elsewhere Enter takes what is offered."""
    if window.has("guide-stop"):
        window.click("guide-stop")
    if window.has("execute"):
        window.press("1", "g", "2", "g", "3", "g", "4", "g")
    window.press("return")
    window.frames(seconds=0.3)


def saved():
    return Slot(1).load().journey


def timeless(run):
    run.totals.seconds = 0
    return run


def test_the_first_three_stops_are_played_from_the_title_and_saved_as_they_go(small):
    small.show(TitleScene(small.app)).click("campaign")
    small.click("slot:1", "seed")
    small.type("1")
    small.press("return")
    small.click("begin", "onward")
    journey, seen = small.scene.journey, set()
    for _ in range(400):
        seen.add(type(journey.step))
        if isinstance(journey.step, state.Crossroads) and len(journey.run.trail[0]) == 3:
            break
        if isinstance(small.battle_scene, RunFightScene):
            play_a_turn(small)
        elif small.has("skip"):
            small.click("skip")
        else:
            assert timeless(saved().run) == timeless(journey.run)
            small.frames(seconds=0.3)
            small.click(next(each.id for each in journey.options() if not (each.refusal or each.stays)))
    assert len(journey.run.trail[0]) == 3
    assert {state.Muster, state.Fighting, state.Visit, state.Told, state.Crossroads} <= seen
    assert journey.run.totals.won >= 1
    assert journey.profile(0).level > 1


def test_a_run_that_is_killed_in_mid_fight_goes_on_from_its_last_order(small):
    into_the_first_fight(small)
    play_a_turn(small)
    before = small.wait().battle_scene.battle.result()
    assert before["steps"]
    open_campaign(small.app)
    small.frames()
    small.click("slot:1")
    assert small.wait().battle_scene.battle.result() == before
    assert small.battle_scene.asking


def test_a_runs_fight_has_a_guide_and_cannot_be_rewound_or_edited(small):
    into_the_first_fight(small)
    scene = small.scene
    assert small.has("guide")
    small.press("f3", "f5")
    assert small.app.scenes == [scene]
    assert scene.frame_scene is None
    small.press("escape")
    assert not any(map(small.has, ("retry", "retry-turn", "setup", "lab", "editor")))


def test_a_run_does_not_teach_again_what_the_first_fight_did(small):
    small.app.progress.change(lambda progress: progress.add_win("first-steps", 4, (), False))
    into_the_first_fight(small)
    guide = small.battle_scene.guide
    assert guide.has_lessons and not small.has("guide") and [step.turn for _, step in guide._steps] == [2]


def test_giving_up_asks_first_and_costs_a_lantern(small):
    journey = into_the_first_fight(small)
    lanterns = journey.run.lanterns
    small.click("menu", "give-up")
    small.press("return")
    assert isinstance(journey.step, state.Fighting)
    small.click("give-up", "confirm")
    assert (saved().step.title, saved().run.lanterns) == ("Defeat", lanterns - 1)


def test_a_runs_fight_is_recorded_once_however_often_it_is_left(small):
    into_the_first_fight(small)
    small.press("x")
    small.click("execute", "anyway")
    for _ in range(2):
        small.wait()
        open_campaign(small.app)
        small.frames()
        small.click("slot:1")
    assert not kept_files("recent")
    small.wait().click("menu", "give-up", "confirm")
    assert len(kept_files("recent")) == 1


def test_the_ai_can_finish_a_fight(small):
    journey = into_the_first_fight(small)
    small.click("menu", "auto")
    for _ in range(200):
        if not isinstance(journey.step, state.Fighting):
            break
        small.press("return")
    assert saved().run.totals.won == 1


def test_a_party_of_ones_own_is_the_one_that_sets_out(small):
    open_campaign(small.app, seed=1)
    small.frames()
    small.click("slot:2", "edit", "name:0")
    small.type("  Зоя   Ñ ")
    small.press("return")
    small.click("calling:0:-1", "race:0:+1", "justice:0:+5")
    assert "No points are left" in small.scene.toast_text
    small.click("justice:0:-5", "fortitude:0:+5", "back", "difficulty:gentle", "begin")
    journey = Slot(2).load().journey
    hero, scribe = journey.run.heroes[0], journey.file.calling["scribe"].stats
    assert (hero.name, hero.calling, hero.race, hero.weapon) == ("Зоя Ñ", "scribe", "seishin", "shears")
    assert (hero.stats["justice"], hero.stats["fortitude"]) == (scribe.justice - 5, scribe.fortitude + 5)
    assert journey.run.lanterns == journey.file.difficulty["gentle"].lanterns


def test_a_check_shows_its_dice_one_by_one_and_hides_the_result_until_the_last(small):
    SCREENS["campaign-check"](small)
    scene = small.scene
    assert 0 < scene.landed < len(scene.step.dice)
    assert not small.has("onward")
    small.frames(len(scene.step.dice), 1)
    assert small.has("onward")


def test_healing_on_the_sheet_is_saved_at_once(small):
    at(state.Crossroads())(small)
    journey = small.scene.journey
    hp, lp = (journey.bars(1).value(bar) for bar in ("hp", "lp"))
    small.press("2")
    small.click("endure:1", "endure:1")
    gain = 2 * journey.profile(1).calling.endurance
    assert (saved().bars(1).value("hp"), saved().bars(1).value("lp")) == (hp + gain, lp - 2)


@pytest.mark.parametrize(
    "screen", ["find-bell-bronze", "revival", "finisher", "pick", "talent", "work", "map"]
)
def test_a_spare_enter_makes_no_lasting_choice_but_the_arrows_reach_one(small, screen):
    SCREENS[f"campaign-{screen}"](small)
    journey = small.scene.journey
    step = journey.step
    small.press("return")
    small.scene.age += 5
    small.press("return")
    assert journey.step is step and small.scene.toast_text.startswith("Choose first")
    small.press("down", "return")
    assert journey.step is not step


def test_a_full_disk_stops_the_game_until_the_save_works(small, monkeypatch):
    journey = begin(small)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr("os.fsync", full)
        small.click("go:0")
        small.click("again")
        assert "No space left" in small.scene.passages[0].text
        assert isinstance(saved().step, state.Crossroads)
    small.click("again")
    assert saved().step == journey.step
    assert small.has("fight")


def test_the_slots_say_what_is_wrong_and_leave_a_newer_save_alone(small):
    SCREENS["campaign-slots-used"](small)
    newer = Slot(3).path.read_bytes()
    small.click("erase:3", "slot:3")
    assert "newer Fivefold" in small.scene.passages[0].text
    small.click("close", "erase:2", "confirm")
    assert Slot(2).load() is None
    small.click("slot:1")
    assert "the one before it" in small.scene.toast_text
    assert Slot(3).path.read_bytes() == newer


def test_a_dropped_campaign_with_a_mistake_is_told_as_one(small, tmp_path):
    (file := tmp_path / "mine.toml").write_text('kind = "campaign"\nfrom = "the-decent"\n')
    small.show(TitleScene(small.app))
    open_file(small.app, file)
    assert small.scene._title == "This campaign has mistakes"
    assert "the-descent" in small.scene._passages[1].text


def _shipped_stops(journey):
    for key, shop in journey.file.shop.items():
        yield open_shop(journey, key, shop)
    yield from (muster(journey, key) for key in journey.file.fight)
    yield from (state.Visit(key) for kind in ("work", "event", "rest") for key in getattr(journey.file, kind))
    things = [key for kind in THINGS for key in getattr(journey.file, kind)]
    yield from map(state.Find, things)
    yield from (state.Pick(things[start : start + 3], 20) for start in range(0, len(things), 3))


def test_every_shipped_stop_and_thing_fits_its_screen(window):
    journey = journey_for(window)
    with without_pixels():
        for step in _shipped_stops(journey):
            journey.run.steps[0] = step
            CampaignRouter(window.app, journey, Slot(1)).show()
            assert not faults(lay_out(window, SIZES[0]), 1), step


def another_window_saves(gold):
    (theirs := tiny_run()).run.gold = gold
    Slot(1).save(theirs)


def test_a_stale_window_says_where_its_run_went_before_it_quits(small):
    into_the_first_fight(small)
    another_window_saves(777)
    small.press("w")
    small.click("menu", "quit")
    assert small.app.running and "This run is in slot 2" in small.scene.passages[0].text
    small.click("close")
    assert not small.app.running and saved().run.gold == 777 and Slot(2).load().journey.step.plans


def test_a_stale_window_that_has_not_played_quits_without_writing(small):
    into_the_first_fight(small)
    another_window_saves(777)
    small.click("menu", "quit")
    assert not small.app.running and saved().run.gold == 777 and Slot(2).is_empty


def test_a_new_run_in_a_slot_that_looked_empty_erases_nothing(small):
    open_campaign(small.app)
    small.frames()
    small.click("slot:1")
    another_window_saves(777)
    small.click("begin")
    assert small.scene.title == "Saved in slot 2" and saved().run.gold == 777 and Slot(2).load()


def test_the_slots_follow_another_window_and_reach_a_fourth(small):
    open_campaign(small.app)
    small.frames()
    Slot(4).save(tiny_run())
    small.frames(2, seconds=1)
    small.click("more", "slot:4")
    assert small.scene.open_run.slot.number == 4


@pytest.mark.parametrize("way", ["menu", "cross"])
def test_plans_entered_in_a_runs_fight_last_past_quitting(small, way):
    into_the_first_fight(small)
    small.press("w", "d")
    entered = small.drafts.orders()
    if way == "menu":
        small.click("menu", "quit")
    else:
        small.post(pygame.QUIT)
    small.show(TitleScene(small.app))
    open_campaign(small.app)
    small.frames()
    small.click("slot:1")
    assert small.wait().drafts.orders() == entered and "Move Up" in small.orders()
