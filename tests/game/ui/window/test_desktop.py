"""The window among the system's own things: the desktop's size, full screen, and an IME."""

import os

import pygame
import pytest

from game import settings
from game.api import load_scenario
from game.ui.app import App
from game.ui.kit.prompt import Prompt
from game.ui.screens.codex.screen import CodexScene
from game.ui.window import display
from tests.support.window import Window


@pytest.fixture
def text_input(monkeypatch):
    state = {"on": True}
    monkeypatch.setattr("pygame.key.start_text_input", lambda: state.update(on=True))
    monkeypatch.setattr("pygame.key.stop_text_input", lambda: state.update(on=False))
    monkeypatch.setattr("pygame.key.set_text_input_rect", lambda rect: state.update(caret=rect))
    return state


@pytest.fixture
def window(text_input):
    opened = Window((1024, 576))
    yield opened.fight(load_scenario("first-steps"))
    opened.app.shut()


@pytest.mark.parametrize("scale", [1, 1.5])
@pytest.mark.parametrize(
    "desktop", [(0, 0, 1024, 536), (0, 0, 1280, 672), (70, 25, 1296, 743), (0, 0, 1920, 1032)]
)
def test_the_window_and_its_title_bar_open_inside_the_usable_desktop(monkeypatch, desktop, scale):
    monkeypatch.setattr(display, "_usable_desktop", lambda: pygame.Rect(desktop))
    settings.current.ui_scale = scale
    app = App(headless=True)
    (x, y), (width, height) = app.window.position, app.window.size
    app.shut()
    assert pygame.Rect(desktop).contains((x, y - 32, width, height + 32)) and height > 0.8 * desktop[3]


def test_windows_is_asked_not_to_stretch_it(monkeypatch):
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    App(display.SMALLEST, headless=True).shut()
    assert os.environ["SDL_WINDOWS_DPI_AWARENESS"] == "permonitorv2"


def test_alt_enter_toggles_full_screen_and_presses_nothing(window):
    accepted = []
    window.app.open(Prompt(window.app, "Name", "", "Ada", lambda text: "", accepted.append))
    window.frames()
    for expected in (True, False):
        window.press("alt+return")
        assert (settings.current.fullscreen, accepted) == (expected, [])


def test_text_input_is_on_only_in_a_text_field(window, text_input):
    assert not text_input["on"]
    window.press("k")
    assert isinstance(window.scene, CodexScene) and text_input["on"]
    window.press("escape")
    assert not text_input["on"]


@pytest.mark.parametrize("kind", ["prompt", "codex"])
def test_a_composition_shows_and_keeps_its_keys_until_it_is_committed(window, text_input, kind):
    app, accepted = window.app, []
    field = CodexScene(app) if kind == "codex" else Prompt(app, "Name", "", "", lambda _: "", accepted.append)
    app.open(field)
    window.type("a")
    window.frames()
    start = text_input["caret"]
    window.post(pygame.TEXTEDITING, text="nihon", start=5, length=0)
    window.press("backspace", "return", "escape")
    end = text_input["caret"]
    written = app.canvas.surface.subsurface(
        start.right + 1, start.y, end.x - start.right - 2, start.height - 4
    )
    assert window.scene is field and pygame.mask.from_threshold(written, "white", (90, 90, 90)).count() > 20
    window.type("é")
    if kind == "prompt":
        window.press("return")
    assert (field.composition, field.query if kind == "codex" else accepted[0]) == ("", "aé")
