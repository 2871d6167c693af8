"""What the window does round any screen: settings, fades, rest, messages, errors and ending."""

import os
import signal
import sys
from types import SimpleNamespace

import pygame
import pytest
from pygame import FRect

from game import settings, ui
from game.errors import ScenarioError
from game.history.recording import read_recording
from game.history.verifying import verify
from game.load.scenario import load_scenario
from game.ui.app import SMALLEST, App
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight
from game.ui.kit.canvas import Canvas
from game.ui.kit.notice import Notice
from game.ui.kit.page import Page, Passage
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button
from game.ui.screens.crash import CrashScene
from game.ui.window import frame_rate
from game.ui.window.settings_file import SettingsFile
from tools.play import open_on


class Plain(Scene):
    def __init__(self, app, color="#000000"):
        super().__init__(app)
        self.color, self.painted, self.tended, self.left = color, 0, 0, False

    def update_always(self, seconds):
        self.tended += 1

    def leave(self):
        self.left = True

    def paint(self, canvas):
        self.painted += 1
        canvas.clear(canvas.rect, self.color)
        page = Page(self.app, "Page", [Passage("Text")])
        commands = (
            Command("do", "Do", lambda: None, ("d",)),
            Command("no", "No", lambda: None, ("n",), refusal="never"),
            Command("page", "Page", lambda: self.app.open(page), ("p",)),
        )
        for number, command in enumerate(commands):
            button(canvas, FRect(900, 500 + 40 * number, 200, 30), command)


@pytest.fixture
def plain(small):
    return small.show(Plain(small.app)).scene


def test_settings_change_by_mouse_and_by_keyboard_and_are_saved(small, plain, tmp_path):
    small.app.settings_file = file = SettingsFile(tmp_path / "settings.toml")
    small.app.router.settings()
    small.frames()
    small.press("left", "up", "up", "up", "up", "return")
    track = small.target("stings_volume:slider").rect
    small.drag(track.center, (track.x - 50, track.y))
    small.click("animation_speed:2.0", "ui_scale:0.8")
    wanted = settings.Settings(75, 100, 0, ui_scale=0.8, animation_speed=2, reduced_motion=True)
    assert file.load()[0] == settings.current == wanted
    assert small.app.canvas.rect.size == pytest.approx((1600, 900))
    small.click("reset")
    assert file.load()[0] == settings.Settings()


def test_a_larger_scale_grows_the_window_only_if_the_desktop_has_room(small, plain, monkeypatch):
    monkeypatch.setattr("game.ui.window.display._usable_desktop", lambda: pygame.Rect(0, 0, 800, 600))
    small.app.router.settings()
    small.frames()
    small.click("ui_scale:1.5")
    assert "no room" in small.scene.toast_text
    small.click("ui_scale:1.2")
    assert (settings.current.ui_scale, small.app.window.size) == (1.2, (768, 432))


@pytest.mark.parametrize(
    ("is_on", "reduced", "fades"), [(True, False, True), (True, True, False), (False, False, False)]
)
def test_one_screen_fades_into_the_next_and_leaves_no_trace(small, plain, is_on, reduced, fades):
    assert not small.app.transition.is_on
    small.app.transition.is_on, settings.current.reduced_motion = is_on, reduced
    small.show(Plain(small.app, "#ffffff"))
    assert (small.app.canvas.surface.get_at((5, 5)).r < 200) == fades
    small.frames(10)
    assert small.app.canvas.surface.get_at((5, 5)).r == 255


def test_menus_make_one_sound_a_press(small, plain, monkeypatch):
    monkeypatch.setattr("game.ui.sound.play", (heard := []).append)
    small.press("d", "n", "tab", "p", "escape", "x")
    assert heard == ["press", "refuse", "focus", "open", "back"]


def test_a_long_message_wraps_below_the_turn_strip(small, plain, monkeypatch):
    before, lines, text = small.pixels(), [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda *a, **k: lines.append(a[1]) or text(*a, **k))
    plain.toast(message := " ".join(f"Word{n}" for n in range(80)))
    small.frames()
    assert message in " ".join(lines)
    assert message not in lines
    strip = 3 * SMALLEST[0] * 120 // 2
    assert small.pixels()[:strip] == before[:strip]


def test_the_window_rests_until_it_is_touched_or_needed(small, plain, monkeypatch):
    small.frames(2, seconds=frame_rate.ALERT_FOR)
    assert small.app.frame_rate == frame_rate.RESTING_FPS
    monkeypatch.setattr(Plain, "frame_rate", 30)
    assert small.app.frame_rate == 30
    small.point_at((1, 1))
    assert small.app.frame_rate == frame_rate.FPS


def test_a_fight_plays_at_the_full_rate_and_rests_when_it_asks(small):
    small.show(BattleScene(small.app, Fight(load_scenario("first-throw"), 1)))
    assert small.scene.frame_rate == frame_rate.FPS
    assert small.wait().scene.frame_rate < frame_rate.FPS


def test_a_minimised_window_is_tended_but_not_drawn(small, plain):
    painted, tended = plain.painted, plain.tended
    small.post(pygame.WINDOWMINIMIZED)
    assert (plain.painted, plain.tended, small.app.frame_rate) == (
        painted,
        tended + 1,
        frame_rate.MINIMISED_FPS,
    )
    small.post(pygame.WINDOWRESTORED)
    assert plain.painted == painted + 1


def test_the_end_of_another_window_does_not_stop_the_drawing(small, plain):
    pygame.Window("Another", (8, 8)).destroy()
    painted = plain.painted
    small.frames()
    assert plain.painted == painted + 1


@pytest.fixture
def session(monkeypatch):
    """Runs a person's window, with a step before each frame. Gives its status and each frame's top scene."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(frame_rate.Pace, "wait", lambda self, rate: 0.02)
    monkeypatch.setattr("gc.freeze", lambda: None)
    frame = App.frame

    def run(first, *steps, **options):
        shown, left = [], [*steps, lambda app: setattr(app, "running", False)]

        def stepped(app, seconds):
            shown.append(app.scene)
            left.pop(0)(app)
            frame(app, seconds)

        monkeypatch.setattr(App, "frame", stepped)
        return open_on(lambda app: app.show(first(app)), SMALLEST, **options), shown

    return run


def fail(*_):
    raise KeyError("a fault")


def wait(app):
    pass


def enter(app):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN))


def fight(app):
    return BattleScene(app, Fight(load_scenario("first-throw"), 7))


def test_an_error_saves_the_fight_says_where_and_leads_to_the_title(
    session, own_user_folder, capsys, monkeypatch
):
    monkeypatch.setattr("game.ui.router.TitleScene", Plain)
    status, shown = session(fight, fail, wait, enter)
    assert (status, [type(scene) for scene in shown]) == (0, [BattleScene, CrashScene, CrashScene, Plain])
    [saved], [details] = (list((own_user_folder / name).iterdir()) for name in ("saves", "errors"))
    assert verify(*read_recording(saved)).seed == 7
    assert "Traceback" in details.read_text()
    for told in (capsys.readouterr().err, " ".join(passage.text for passage in shown[1].passages)):
        assert all(words in told for words in (str(saved), str(details), "a fault"))
        assert "Traceback" not in told


def test_an_error_in_the_lab_is_reported_once_and_the_window_stays(session, own_user_folder):
    status, shown = session(fight, lambda app: app.scene.toggle_lab(), wait, fail, wait, wait)
    assert (status, type(shown[-1])) == (0, CrashScene)
    assert len(list((own_user_folder / "errors").iterdir())) == 1


def test_with_no_folder_an_error_is_kept_among_the_temporary_files(session, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path / "file"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    session(fight, fail)
    assert sorted(path.name for path in tmp_path.glob("fivefold-*/*")) == ["error.txt", "fight.json"]


def test_an_error_in_every_frame_ends_the_window(session, capsys):
    assert session(Plain, fail, fail, fail)[0] == 1
    assert "Traceback" not in capsys.readouterr().err


def test_an_error_before_the_first_screen_is_reported_too(session):
    assert isinstance(session(fail)[1][0], CrashScene)


def test_a_frame_that_is_called_directly_raises(small, plain):
    plain.paint = fail
    with pytest.raises(KeyError):
        small.frames()


@pytest.mark.skipif(sys.platform == "win32", reason="there, SIGTERM cannot be caught")
def test_sigterm_leaves_at_once_without_asking(session):
    def terminate(app):
        app.guard = fail
        os.kill(os.getpid(), signal.SIGTERM)

    before = signal.getsignal(signal.SIGTERM)
    status, [scene] = session(Plain, terminate, fail)
    assert (status, scene.left, signal.getsignal(signal.SIGTERM)) == (0, True, before)


def test_only_a_persons_window_reads_the_settings_and_tells_of_damage(session, own_user_folder, capsys):
    own_user_folder.mkdir(parents=True)
    (own_user_folder / "settings.toml").write_text("volume = 30\n?")
    session(Plain, frames=1)
    assert settings.current == settings.Settings()
    _, [scene] = session(Plain)
    assert settings.current.volume == 30
    assert isinstance(scene, Notice)
    assert "line 2 cannot be read" in scene.passages[0].text
    assert "line 2 cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("module", "words"),
    [
        (SimpleNamespace(version=1), "installed over pygame-ce"),
        (SimpleNamespace(), "lost its files"),
        (None, "missing"),
    ],
)
def test_pygame_in_the_way_of_pygame_ce_gets_a_plain_message(monkeypatch, module, words):
    monkeypatch.setitem(sys.modules, "pygame", module)
    with pytest.raises(ScenarioError, match=f"(?s){words}.*pip uninstall"):
        ui._check_pygame()


def test_pygame_beneath_pygame_ce_gets_a_warning(monkeypatch, tmp_path):
    monkeypatch.setattr(pygame, "__path__", [str(tmp_path / "pygame")])
    (tmp_path / "pygame_ce-2.5.8.dist-info").mkdir()
    assert ui.rival_pygame() == []
    (tmp_path / "pygame-2.6.1.dist-info").mkdir()
    assert "beside pygame-ce" in ui.rival_pygame()[0]
