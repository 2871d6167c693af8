"""The demo player, the Demos screen and a demo's pictures, worked as a user would."""

import pygame
import pytest
from PIL import Image

from game.load.shipped import demo_listings
from game.ui.screens.codex.screen import CodexScene
from game.ui.screens.demos.player import Player, open_demo
from game.ui.screens.demos.screen import DemosScene
from game.ui.screens.demos.spotlight import lit_areas
from game.ui.slides.sums import rows_of
from game.ui.screens.picker.screen import PickerScene
from game.ui.screens.title.screen import TitleScene
from tests.support.demos import BITE, TWO_BITES, caption, demo, example, knob
from tests.support.files import fivefold, save


def start(window, *demos, **options):
    player = Player(window.app, demos, **options)
    window.frames()
    return player


def arrive(window):
    for _ in range(20):
        if window.scene.held is not None:
            return window.scene.step.text
        window.frames(seconds=2)
    raise AssertionError("the picture never caught up with the caption")


def bobs_hp(window):
    return window.view.mode.stage.observation.units["bob"].hp


def test_one_key_plays_on_and_one_goes_back(small, tmp_path):
    start(small, demo(tmp_path, TWO_BITES))
    small.press("right")
    assert (small.scene.held, bobs_hp(small)) == (None, 40)
    assert (arrive(small), bobs_hp(small)) == ("First 4.", 36)
    small.click("next")
    assert (arrive(small), bobs_hp(small)) == ("Down to 32.", 32)
    small.press("left")
    assert (small.scene.step.text, bobs_hp(small)) == ("First 4.", 36)


def test_a_knob_runs_it_again_at_the_same_caption(small, tmp_path):
    start(small, demo(tmp_path, TWO_BITES))
    small.click("caption:1", "knob:0:1:2")
    assert (small.scene.step.text, bobs_hp(small)) == ("First 16.", 24)
    rows = [(row.term, row.running) for row in rows_of(small.scene.step)]
    assert rows == [("8", ""), ("× 2", "16"), ("16", "")]
    small.press("1")
    assert small.scene.step.text == "First 4."


def test_a_knob_value_that_does_not_play_is_refused_with_the_reason(small, tmp_path):
    player = start(small, demo(tmp_path, BITE + knob("bob.fortitude", "[40, -1]")))
    small.press("1")
    assert "fortitude is -1" in small.scene.toast_text and player.setting == (0,)


@pytest.mark.parametrize(
    ("name", "event"),
    [
        ("rows-combo", "damaged"),
        ("highroll-xesh", "damaged"),
        ("finisher-answer", "finisher-called"),
        ("tempo-four", "passed"),
    ],
)
def test_on_the_stage_it_stops_at_the_event_and_lights_its_unit(small, tmp_path, name, event):
    start(small, demo(tmp_path, example(name) + caption("start") + caption(event)))
    small.press("space")
    arrive(small)
    scene = small.scene
    assert scene.position == scene.step.position and scene.lines[-1] == scene.step.line
    lit = lit_areas(small.app.canvas, scene.step.point, scene.view.spots(), scene.fight.scenario.units)
    assert any(area.collidepoint(scene.view.screen.cast[scene.step.event.unit].chest) for area in lit)
    small.press("t")
    assert small.wait().scene.asking


def test_try_it_hands_over_this_turn_and_leaves_no_recording(small, tmp_path, own_user_folder):
    start(small, demo(tmp_path, TWO_BITES))
    small.click("caption:2", "try")
    small.wait()
    assert (small.scene.asking, small.view.turn, bobs_hp(small)) == (True, 2, 36)
    assert not small.scene.fight.scenario.scripts
    small.press("escape", "b")
    assert (small.scene.step.text, bobs_hp(small)) == ("Down to 32.", 32)
    assert not list(own_user_folder.rglob("*.json"))


def test_a_saved_file_is_loaded_again_and_a_spoilt_one_is_reported(small, tmp_path):
    start(small, demo(tmp_path, TWO_BITES)).go_to(1)
    for text in ("Now {amount}.", "Then {amout}, misspelt."):
        save(tmp_path, TWO_BITES.replace("First {amount}.", text), "demo.toml")
        small.frames(seconds=0.3)
        assert small.scene.step.text == "Now 4."
    assert "{amout}" in small.scene.reloader.mistakes[0].message


def test_a_presentation_moves_on_by_itself_and_loops(small, tmp_path):
    first, second = (demo(tmp_path, BITE + caption("start", text)) for text in ("One.", "Two."))
    player = start(small, first, second, presenting=True)

    def next_three():
        return [small.frames(seconds=3) or small.scene.step.text for _ in range(3)]

    assert next_three() == ["Two.", "One.", "Two."]
    small.press("o")
    assert next_three() == ["Two."] * 3 and not player.advances


def test_leaving_comes_back_to_where_it_was_opened(small):
    title = small.show(TitleScene(small.app)).scene
    open_demo(small.app, "bob-and-the-monster")
    small.frames()
    assert small.scene.fight.scenario.name == "bob-and-the-monster"
    small.press("escape")
    assert small.scene is title and small.app.canvas is small.app.window_canvas


def test_the_demos_screen_offers_own_demos_and_presents_a_playlist(small, own_user_folder, monkeypatch):
    monkeypatch.setattr("game.ui.screens.demos.screen.demo_listings", lambda: demo_listings()[:1])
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
    assert small.scene.fight.scenario.name == "bob-and-the-monster"
    small.press("down")
    assert small.scene.step.text == "Before."
    small.press("escape")
    assert isinstance(small.scene, DemosScene)


def test_a_dropped_demo_opens_in_the_player(small, tmp_path):
    small.show(TitleScene(small.app)).post(pygame.DROPFILE, file=str(save(tmp_path, TWO_BITES)))
    assert small.scene.step.text == "Before."


def test_shot_refuses_a_caption_that_is_not_there(tmp_path, capsys):
    ran = fivefold(
        capsys,
        "shot",
        save(tmp_path, TWO_BITES),
        "--turn",
        4,
        "--size",
        "640x360",
        "--out",
        tmp_path / "a.png",
    )
    assert ran.status == 2 and "there is no caption 4; it shows 3 captions" in ran.err


def test_the_gif_holds_each_caption_long_enough_to_read(tmp_path, capsys):
    out = tmp_path / "demo.gif"
    assert (
        fivefold(
            capsys, "export", save(tmp_path, TWO_BITES), "--to", 2, "--size", "640x360", "--out", out
        ).status
        == 0
    )
    captions = []
    with Image.open(out) as gif:
        for frame in range(gif.n_frames):
            gif.seek(frame)
            if gif.info["duration"] > 1500:
                captions.append(gif.convert("RGB").crop((0, 260, 440, 330)).tobytes())
        assert gif.n_frames > 5
    assert len(captions) == len(set(captions)) == 2


def test_k_opens_the_codex_and_escape_comes_back_to_the_caption(small, tmp_path):
    player = start(small, demo(tmp_path, TWO_BITES))
    small.press("k")
    assert isinstance(small.app.scene, CodexScene)
    small.press("escape")
    assert small.app.scene is player.scene


def test_borrowed_momentum_can_be_spotlit(small):
    scene = start(small, "borrowed-momentum").scene
    lit = lit_areas(small.app.canvas, scene.step.point, scene.view.spots(), scene.fight.scenario.units)
    assert lit == [scene.view.screen.momentum_area]


def test_the_objectives_can_be_spotlit(small):
    scene = start(small, "survive").scene
    scene.jump_to(1)
    small.frames(2, 0.5)
    lit = lit_areas(small.app.canvas, scene.step.point, scene.view.spots(), scene.fight.scenario.units)
    assert len(lit) == 1 and scene.view.screen.layout.objectives.contains(lit[0])


@pytest.fixture
def two_demos(small, monkeypatch):
    monkeypatch.setattr("game.ui.screens.demos.screen.demo_listings", lambda: demo_listings()[:2])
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
