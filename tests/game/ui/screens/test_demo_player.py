"""The demo player, the Demos screen and a demo's pictures, worked as a user would."""

from itertools import count
from types import SimpleNamespace

import pygame
import pytest

from game.demos.talk import talk_of
from game.load.shipped import demo_listings
from game.ui.kit import tasks
from game.ui.screens.codex.screen import CodexScene
from game.ui.screens.demos.cards import all_cards, search
from game.ui.screens.demos.player import open_demo
from game.ui.screens.demos.scene import PlayerScene
from game.ui.screens.demos.screen import DemosScene
from game.ui.screens.demos.thumbnails import Thumbnails
from game.ui.screens.picker.screen import PickerScene
from game.ui.screens.title.screen import TitleScene
from game.ui.slides.sums import rows_of
from tests.support.demos import BITE, TWO_BITES, caption, example, knob, said
from tests.support.files import save


def demo(folder, text, name="demo.toml"):
    return save(folder, text, name)


def start(window, *demos, **options):
    return window.show(PlayerScene(window.app, talk_of("", demos), **options)).scene.playback


def arrive(window):
    for _ in range(20):
        if window.scene.playback.slides.held is not None:
            return said(window)
        window.frames(seconds=2)
    raise AssertionError("the picture never caught up with the caption")


def bobs_hp(window):
    view = window.scene.playback.run.view if isinstance(window.scene, PlayerScene) else window.view
    return view.mode.stage.observation.units["bob"].hp


def test_one_key_plays_on_and_one_goes_back(small, tmp_path):
    start(small, demo(tmp_path, TWO_BITES))
    small.press("right")
    assert (small.scene.playback.slides.held, bobs_hp(small)) == (None, 40)
    assert (arrive(small), bobs_hp(small)) == ("First 4.", 36)
    small.click("next")
    assert (arrive(small), bobs_hp(small)) == ("Down to 32.", 32)
    small.press("left")
    assert (said(small), bobs_hp(small)) == ("First 4.", 36)


def test_a_knob_runs_it_again_at_the_same_caption(small, tmp_path):
    start(small, demo(tmp_path, TWO_BITES))
    small.click("caption:1", "knob:0:1:2")
    assert (said(small), bobs_hp(small)) == ("First 16.", 24)
    rows = [(row.term, row.running) for row in rows_of(small.scene.playback.step)]
    assert rows == [("8", ""), ("× 2", "16"), ("16", "")]
    small.press("1")
    assert said(small) == "First 4."


def test_a_knob_value_that_does_not_play_is_refused_with_the_reason(small, tmp_path):
    player = start(small, demo(tmp_path, BITE + knob("bob.fortitude", "[40, -1]")))
    small.press("1")
    assert "fortitude is -1" in small.scene.toast_text and player.section.setting == (0,)


@pytest.mark.parametrize(
    ("name", "event"),
    [
        ("rows-combo", "damaged"),
        ("highroll-xesh", "damaged"),
        ("finisher-answer", "finisher-called"),
        ("tempo-four", "passed"),
    ],
)
def test_on_the_stage_it_stops_at_the_event(small, tmp_path, name, event):
    start(small, demo(tmp_path, example(name) + caption("start") + caption(event)))
    small.press("space")
    arrive(small)
    scene = small.scene.playback.slides
    assert scene.position == scene.step.position and scene.lines[-1] == scene.step.line
    small.press("t")
    assert small.wait().scene.asking


def test_try_it_hands_over_this_turn_and_leaves_no_recording(small, tmp_path, own_user_folder):
    start(small, demo(tmp_path, TWO_BITES))
    small.click("caption:2", "try")
    small.wait()
    assert (small.scene.asking, small.view.turn, bobs_hp(small)) == (True, 2, 36)
    assert not small.scene.fight.scenario.scripts
    small.press("escape", "b")
    assert (said(small), bobs_hp(small)) == ("Down to 32.", 32)
    assert not list(own_user_folder.rglob("*.json"))


def test_a_saved_file_is_loaded_again_and_a_spoilt_one_is_reported(small, tmp_path):
    start(small, demo(tmp_path, TWO_BITES)).go_to(1)
    for text in ("Now {amount}.", "Then {amout}, misspelt."):
        save(tmp_path, TWO_BITES.replace("First {amount}.", text), "demo.toml")
        small.frames(seconds=0.3)
        assert said(small) == "Now 4."
    assert "{amout}" in small.scene.mistakes[0].message


def test_leaving_comes_back_to_where_it_was_opened(small):
    title = small.show(TitleScene(small.app)).scene
    open_demo(small.app, "bob-and-the-monster")
    small.frames()
    assert small.scene.playback.section.demo.name == "bob-and-the-monster"
    small.press("escape")
    assert small.scene is title and small.app.canvas is small.app.window_canvas


def test_the_demos_screen_offers_own_demos_and_presents_a_playlist(small, own_user_folder, monkeypatch):
    monkeypatch.setattr("game.ui.screens.demos.cards.every_demo", lambda: demo_listings()[:1])
    own_user_folder.mkdir(parents=True)
    mine = save(own_user_folder / "scenarios", TWO_BITES, "mine.toml").resolve()
    spoilt = save(own_user_folder / "scenarios", BITE + caption("damagd"), "spoilt.toml").resolve()
    assert not PickerScene(small.app)._yours()
    small.show(TitleScene(small.app)).click("demos")
    small.click("codex")
    assert isinstance(small.scene, CodexScene)
    small.press("escape", "l")
    small.click(f"tick:demo:{spoilt}", f"tick:demo:{mine}", f"demo:{spoilt}")
    assert "damagd" in small.scene._passages[1].text
    small.press("escape", "p")
    assert small.scene.playback.section.demo.name == "bob-and-the-monster"
    small.press("down")
    assert said(small) == "Before."
    small.press("escape")
    assert isinstance(small.scene, DemosScene)


def test_a_dropped_demo_opens_in_the_player(small, tmp_path):
    small.show(TitleScene(small.app)).post(pygame.DROPFILE, file=str(save(tmp_path, TWO_BITES)))
    assert said(small) == "Before."


def test_k_opens_the_codex_and_escape_comes_back_to_the_caption(small, tmp_path):
    player = start(small, demo(tmp_path, TWO_BITES))
    small.press("k")
    assert isinstance(small.app.scene, CodexScene)
    small.press("escape")
    assert small.scene.playback is player


@pytest.fixture
def two_demos(small, monkeypatch):
    monkeypatch.setattr("game.ui.screens.demos.cards.every_demo", lambda: demo_listings()[:2])
    return lambda: small.show(DemosScene(small.app)).scene


def test_the_playlist_is_kept_in_its_order_and_unticking_all_can_be_undone(small, two_demos):
    two_demos()
    small.press("right", "l", "left", "l", "u", "u")
    assert two_demos().playlist.names == ["stats-and-gifts", "bob-and-the-monster"]
    small.press("u")
    assert two_demos().playlist.names == []


@pytest.mark.parametrize("kept", ["{", "7", '["gone", 3, "stats-and-gifts", "stats-and-gifts"]'])
def test_a_damaged_playlist_gives_what_it_can(two_demos, own_user_folder, kept):
    own_user_folder.mkdir(parents=True)
    (own_user_folder / "playlist.json").write_text(kept)
    assert two_demos().playlist.names == ["stats-and-gifts"] * ("gone" in kept)


def test_a_playlist_that_cannot_be_saved_says_so_and_still_works(small, two_demos, own_user_folder):
    (own_user_folder / "playlist.json").mkdir(parents=True)
    scene = two_demos()
    small.press("l")
    assert "will not be kept" in scene.toast_text and scene.playlist.names == ["bob-and-the-monster"]


def test_auto_moves_on_and_loops(small, tmp_path):
    player = start(small, *(demo(tmp_path, BITE + caption("start", t), f"{t}toml") for t in ("One.", "Two.")))
    small.press("o", "a")
    assert [small.frames(seconds=3) or said(small) for _ in range(3)] == ["Two.", "One.", "Two."]
    small.press("o", "a")
    assert [small.frames(seconds=3) or said(small) for _ in range(2)] == ["Two."] * 2 and not player.advances


def test_c_compares_with_the_setting_before_and_v_shows_every_outcome(small, tmp_path):
    player = start(small, demo(tmp_path, TWO_BITES.replace("[0.5, 2]", "[0.5, 1, 2]")))
    small.press("right", "1", "c")
    assert [side.step.text for side in player.slides.sides] == ["First 8.", "First 4."]
    small.press("1")
    assert [side.step.text for side in player.slides.sides] == ["First 8.", "First 16."]
    small.press("ctrl+1")
    assert [side.step.text for side in player.slides.sides] == ["First 4.", "First 16."]
    small.press("c", "v")
    assert list(player.page.table.columns) == ["0.5", "1", "2"]
    small.press("right")
    assert said(small) == "First 4."


def test_presenting_hides_the_buttons_until_tab(small, tmp_path):
    start(small, demo(tmp_path, TWO_BITES))
    small.press("p")
    assert not small.scene.targets
    small.press("tab", "return")
    assert small.has("compare") and said(small) == "First 4."
    small.press("escape")
    assert isinstance(small.scene, PlayerScene) and not small.scene.targets


@pytest.mark.parametrize("query", ["wind up", "WIND-UP", " wind  up ", "winnd up"])
def test_a_search_finds_a_demo_however_it_is_typed(query):
    assert search(all_cards(), query)[0].name == "wind-up"


def test_typing_searches_every_tab_and_presses_no_button(small, monkeypatch):
    monkeypatch.setattr(Thumbnails, "work", lambda self: None)
    screen = small.show(DemosScene(small.app)).scene
    small.press("/", *"upl", "escape", "/")
    small.type("base av")
    assert screen.listed[0].name == "four-base-avs" and not screen.playlist.names
    small.press("escape", "6")
    assert "a-check" in [card.name for card in screen.listed]


def test_a_thumbnail_is_made_over_several_frames(small, monkeypatch):
    thumbnails, card, pieces = Thumbnails(small.app), all_cards()[0], 0
    monkeypatch.setattr(tasks, "time", SimpleNamespace(perf_counter=count().__next__))
    while (picture := thumbnails.get(card, (90, 40))) is None:
        with tasks.spreading(True):
            thumbnails.work()
        tasks.work(tasks.time.perf_counter() + 10)
        pieces += 1
    assert pieces > 3 and len({tuple(picture.get_at((x, 20))) for x in range(90)}) > 10
