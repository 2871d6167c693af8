"""Layouts, rebinding, and the page that F1 opens."""

from itertools import pairwise
from random import Random

import pygame
import pytest
from pygame import FRect

from game import settings
from game.ui.kit import keys
from game.ui.kit.canvas import Canvas
from game.ui.kit.page import Passage
from game.ui.kit.prompt import Prompt
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.settings.rebinding import KeyCatcher, KeysScene
from game.ui.screens.shared.controls import ControlsPage


class Unwritten(Scene):
    """A screen that knows nothing of settings or of F1."""

    def __init__(self, app):
        super().__init__(app)
        self.got = []

    def paint(self, canvas):
        button(canvas, FRect(9, 9, 200, 30), Command("dig", "DIG", lambda: self.got.append("dig"), ("j",)))
        icon_button(canvas, FRect(9, 50, 30, 30), Command("rest", "Rest", lambda: None, ("n",), "moon"))

    def key_commands(self):
        return [Command("hum", "Hum", lambda: None, ("ctrl+h",))]

    def controls(self):
        return [Passage("Look about", lead="Drag")]

    def on_key(self, key):
        self.got.append(key)
        super().on_key(key)


@pytest.fixture
def screen(small):
    return small.show(Unwritten(small.app)).scene


@pytest.fixture
def drawn(monkeypatch):
    texts, text = [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda *a, **k: texts.append(a[1]) or text(*a, **k))
    return texts


def strike(window, letter, place, mod=0):
    fields = {"key": ord(letter), "scancode": getattr(pygame, f"KSCAN_{place}"), "mod": mod}
    window.post(pygame.KEYDOWN, unicode=letter, **fields)
    window.type(letter)
    window.post(pygame.KEYUP, **fields)


def test_a_key_is_its_latin_label_or_else_its_place(small, screen):
    strike(small, "ц", "W", pygame.KMOD_SHIFT)
    strike(small, "ы", "S", pygame.KMOD_CTRL)
    strike(small, "х", "LEFTBRACKET")
    # AZERTY, and a sign on Dvorak.
    strike(small, "a", "Q")
    strike(small, "é", "2", pygame.KMOD_SHIFT)
    strike(small, ",", "W")
    assert screen.got == ["shift+w", "ctrl+s", "[", "a", "2", ","]


def test_a_sign_in_the_place_of_a_letter_that_the_layout_lacks_is_that_letter(small, screen, monkeypatch):
    monkeypatch.setattr("game.ui.window.keyboard._layout_has", lambda letter: False)
    strike(small, ";", "Q")
    assert screen.got == ["q"]


def test_a_text_field_takes_any_layout_and_ignores_rebinding(small, screen):
    settings.current.keys = {"backspace": "x", "x": "backspace", "f11": "q", "q": "f11"}
    small.app.open(Prompt(small.app, "Name", "", "", lambda text: "", screen.got.append))
    small.frames()
    strike(small, "ф", "A")
    small.press("x", "q", "z", "backspace", "return")
    assert screen.got == ["фxq"]
    assert not settings.current.fullscreen


def test_no_run_of_rebindings_loses_a_key_or_doubles_one():
    chance, pool = Random(1), ["a", "b", "1", "space", "f5", "ctrl+s"]
    for _ in range(200):
        standard, pressed = chance.choice(pool), chance.choice(pool)
        settings.current.keys = keys.rebound(settings.current.keys, standard, pressed)
        assert keys.meant(pressed) == standard
        assert [keys.meant(keys.bound(key)) for key in pool] == pool


def test_shift_follows_a_moved_key_and_ctrl_does_not():
    settings.current.keys = keys.rebound({}, "s", "7")
    assert [keys.meant(key) for key in ("7", "shift+7", "shift+s", "ctrl+s")] == [
        "s",
        "shift+s",
        "7",
        "ctrl+s",
    ]


def test_lists_and_sentences_name_the_bound_keys():
    settings.current.keys = {"w": "z", "z": "w", "a": "q", "q": "a", "i": "f3", "f3": "i", "2": "=", "=": "2"}
    assert keys.relabelled("WASD · Shift+I · Ctrl+Z · 1–3 · + − · An eye") == (
        "ZQSD · Shift+F3 · Ctrl+Z · 1 = 3 · 2 − · An eye"
    )
    assert keys.reworded("A lab (F3). Press I. I am 2 + 2.") == "A lab (I). Press F3. I am 2 + 2."


def test_f1_lists_the_keys_of_a_screen_that_knows_nothing_of_it(small, screen, drawn):
    small.press("f1")
    rows = pairwise(drawn)
    assert {("J", "Dig"), ("N", "Rest"), ("Ctrl+H", "Hum"), ("Drag", "Look about")} <= set(rows)
    small.press("f1")
    assert small.scene is screen


def test_a_key_is_moved_and_then_shown_and_obeyed_everywhere(small, screen, drawn):
    small.press("f1")
    small.click("rebind", "key:0:j")
    for fixed in ("return", "tab", "f1", "up"):
        small.press(fixed)
        assert isinstance(small.scene, KeyCatcher)
        assert "stays as it is" in small.scene.toast_text
    small.press("n")
    assert "This screen: Rest" in drawn
    small.press("escape")
    assert settings.current.keys == {}
    small.press("right", "return", "n", "return")
    assert isinstance(small.scene, KeysScene)
    drawn.clear()
    small.press("escape")
    assert isinstance(small.scene, ControlsPage)
    assert ("N", "Dig") in pairwise(drawn)
    small.press("escape", "n")
    assert screen.got == ["j", "dig"]
    small.point_at(small.target("rest").rect.center)
    drawn.clear()
    small.frames(seconds=1)
    assert drawn[:2] == ["N", "DIG"]
    assert "Rest (J)" in drawn


def test_an_unlisted_key_can_be_moved_and_all_can_be_reset(small, screen):
    small.app.open(KeysScene(small.app))
    small.frames()
    small.click("other")
    small.press("insert", ";")
    assert settings.current.keys == {"insert": ";", ";": "insert"}
    small.click("reset")
    assert settings.current.keys == {}
