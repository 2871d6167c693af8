"""A screen that takes long to open leaves the window drawing, and loses no input."""

import gc
import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import pygame
import pytest

from game.ui.app import SMALLEST, App
from game.ui.kit import raster, tasks
from game.ui.kit.scene import Scene
from game.ui.window import interlude
from game.ui.window.head_start import HeadStart

RED, BLUE = pygame.Color("red"), pygame.Color("blue")


def take_long():
    for _ in range(4):
        tasks.may_pause()


class Plain(Scene):
    def __init__(self, app, color):
        take_long()
        super().__init__(app)
        self.color, self.keys = color, []

    def paint(self, canvas):
        canvas.fill(canvas.rect, "green")
        take_long()
        canvas.fill(canvas.rect, self.color)

    def on_key(self, key):
        self.keys.append(key)
        if key == "n":
            self.app.show(Plain(self.app, BLUE))


@pytest.fixture
def slow(monkeypatch):
    """A paced window on a machine where each step takes a second. `shown` is every picture that it shows."""
    shown = []
    monkeypatch.setattr(App, "flip", lambda app: shown.append(app.window.get_surface().copy()))
    monkeypatch.setattr(interlude, "time", SimpleNamespace(perf_counter=count().__next__))
    app = App(SMALLEST, headless=True)
    app.show(Plain(app, RED))
    app.turn(0, 0)
    shown.clear()
    yield app, shown
    app.shut()


def press(*keys):
    for key in keys:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=0, unicode=""))


def test_the_old_screen_stays_under_a_line_until_the_new_one_is_whole(slow):
    app, shown = slow
    press("n")
    app.turn(0, 0)
    *meanwhile, last = shown
    assert len(meanwhile) >= 2
    assert all(each.get_at((9, 99)) == RED != each.get_at((9, 0)) for each in meanwhile)
    assert last.get_at((9, 99)) == last.get_at((9, 0)) == BLUE


def test_half_a_picture_is_never_shown(slow):
    app, shown = slow
    app.turn(0, 0)
    assert [each.get_at((9, 99)) for each in shown] == [RED]


def test_keys_pressed_meanwhile_reach_the_new_screen_in_order(slow):
    app, _ = slow
    old = app.scene
    press("n", "a", "b")
    for _ in range(3):
        app.turn(0, 0)
    assert (old.keys, app.scene.keys) == (["n"], ["a", "b"])


def test_loading_ahead_stops_when_told_and_starts_again_until_it_has_once_finished(monkeypatch):
    loaded, finders = [], sys.meta_path.copy()
    monkeypatch.setattr(tasks, "time", SimpleNamespace(perf_counter=count().__next__))
    for name in ("freeze", "collect"):
        monkeypatch.setattr(gc, name, lambda: None)
    ahead = HeadStart(lambda: map(loaded.append, "abc"))
    for slice_length in (2, 99, 99):
        with tasks.spreading(True):
            ahead.start()
        tasks.work(tasks.time.perf_counter() + slice_length)
        ahead.stop()
    assert "".join(loaded) == "aabc" and sys.meta_path == finders and not tasks.are_pending()


def test_a_picture_from_the_thread_is_the_same(slow, monkeypatch):
    drawn, body = [], raster.filled("M0 0L9 3L4 9Z", "#ff8000")
    monkeypatch.setattr(raster, "_rasterised", getattr(raster._rasterised, "__wrapped__", raster._rasterised))
    for large in (0, 10_000):
        monkeypatch.setattr(raster, "_LARGE", large)
        drawn.append(pygame.image.tobytes(raster.render(body, "0 0 9 9", 40, 40), "RGBA"))
    assert drawn[0] == drawn[1] and any(drawn[0])


_LOAD_AHEAD = """
import sys, traceback
from game.ui.router import Router
from systems.core import pauses

def outside_any_import():
    assert [frame.f_code.co_name for frame, _ in traceback.walk_stack(None)].count("<module>") == 1

pauses.handler, most, before = outside_any_import, 0, set(sys.modules)
for _ in Router(None).load_ahead():
    most = max(most, sum(name.startswith(("game.", "systems.")) for name in sys.modules.keys() - before))
    before = set(sys.modules)
assert most < 20, most
"""


def test_loading_ahead_takes_few_modules_at_a_time_and_never_pauses_inside_one():
    """A screen that was opened during such a pause would find half a module."""
    subprocess.run([sys.executable, "-c", _LOAD_AHEAD], check=True)
