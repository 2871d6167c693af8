"""For one screen, run this file with `-k NAME`, and a name from `tests/support/screens.py`."""

import pkgutil
from importlib import import_module

import pytest
from pygame import FRect

import game.ui
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import pill
from game.ui.screens.demos.scene import PlayerScene
from tests.support.lettering import HARD_NAMES, SIZES, VERY_LONG, faults, lay_out, opened, without_pixels
from tests.support.screens import SCREENS

# For the suite's time: the least, one with an uneven scale, the widest and the largest.
# `tests/stress/text_sweep.py` tries the names at every size.
USUAL_SIZES, SIZES_FOR_NAMES = (*SIZES[:2], *SIZES[3:]), SIZES[:1]
# The kinds of scene that each opener has put on screen.
_reached = {}


@pytest.fixture(scope="module", autouse=True)
def no_pixels():
    with without_pixels():
        yield


def found_in(window, sizes=USUAL_SIZES):
    """Shuts the window."""
    found = {}
    try:
        for size in sizes:
            marks = lay_out(window, size)
            assert window.app.window_canvas.surface.size == size and any(mark.text for mark in marks)
            found |= dict.fromkeys(faults(marks, window.app.window_canvas.scale), size)
    finally:
        window.app.shut()
    return found


def kinds_in(window):
    scenes = [*window.app.scenes, window.app.scenes[0].frame_scene]
    # A slide draws from a scene that is never opened.
    scenes += [scene.playback.run for scene in scenes if isinstance(scene, PlayerScene)]
    return {kind for scene in scenes for kind in type(scene).__mro__}


@pytest.mark.parametrize("name", SCREENS)
def test_no_text_is_clipped_cut_or_overlapped(name):
    window = opened(SCREENS[name])
    _reached[name] = kinds_in(window)
    found = found_in(window)
    if getattr(window, "shows_names", False):
        found |= found_in(opened(SCREENS[name], HARD_NAMES), SIZES_FOR_NAMES)
    assert not found, "\n".join(f"{at}: {kind}: {text} at {size}" for (kind, at, text), size in found.items())


def _subclasses(kind):
    return {each for child in kind.__subclasses__() for each in (child, *_subclasses(child))}


def test_every_kind_of_scene_has_an_opener():
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        import_module(module.name)
    for name in SCREENS.keys() - _reached.keys():
        _reached[name] = kinds_in(window := opened(SCREENS[name]))
        window.app.shut()
    shipped = {kind for kind in _subclasses(Scene) if kind.__module__.startswith("game.")}
    assert not shipped.difference(*_reached.values()), "add one to SCREENS, in tests/support/screens.py"


@pytest.mark.parametrize("rules", ["zobo", "rows", "tempo"])
def test_a_name_that_is_shortened_is_whole_on_its_sheet(rules):
    # Every unit has it, so its number takes the rest of the 80 letters.
    longest = ("Wm " * 27)[:74]
    window = opened(SCREENS[f"sheet-{rules}"], (longest,))
    assert longest in " ".join(mark.text for mark in lay_out(window, SIZES[0]))
    window.app.shut()


BOX = FRect(100, 100, 60, 24)


def _clipped(canvas):
    with canvas.clipped(BOX):
        canvas.text("Longer than the box", 104, 112)


def _in_a_region(canvas):
    canvas.baked({}, "region", BOX, None, lambda inner: inner.text("Longer than the box", 104, 112))


def _twice(canvas, between=lambda canvas: None):
    canvas.text("The first, which runs on", 100, 100)
    between(canvas)
    canvas.text("Second", 200, 106)


PLANTED = {
    "at the window's edge": ("clipped", lambda canvas: canvas.text("Edge", canvas.rect.right - 9, 50)),
    "off the window": ("clipped", lambda canvas: canvas.text("Below", 50, canvas.rect.bottom + 40)),
    "by a clip": ("clipped", _clipped),
    "by a region": ("clipped", _in_a_region),
    "by a stamp": ("clipped", lambda canvas: canvas.stamp(lambda inner, _: inner.text("Tall", 2, 2), BOX)),
    "an ellipsis": ("cut short", lambda canvas: canvas.text("Far too long for it", 50, 50, room=40)),
    "a paragraph": ("cut short", lambda canvas: canvas.paragraph("word " * 30, 50, 50, 90, most=2)),
    "two texts": ("overlapped", _twice),
    "through glass": ("overlapped", lambda c: _twice(c, lambda c: c.fill(c.rect, "#000000", 0.3))),
    "a pill": ("overlapped", lambda c: (c.text("Half under a pill", 50, 50), pill(c, "", 60, 50, *"##"))),
    "a box": ("wider than its box", lambda c: (c.box(BOX, "#000000"), c.text("Wider than it", 102, 112))),
    "a pop-up": (None, lambda c: _twice(c, lambda c: c.panel(FRect(190, 80, 300, 60)))),
    "a very long name": (None, lambda canvas: canvas.text(VERY_LONG[1].upper(), 50, 50, room=80)),
    "close lines": (None, lambda canvas: canvas.paragraph("Jumpy glyphs " * 9, 50, 50, 120)),
}


@pytest.mark.parametrize("name", PLANTED)
def test_the_check_finds_a_planted_fault_and_nothing_else(name):
    kind, paint = PLANTED[name]
    planted = type("Planted", (Scene,), {"paint": lambda self, canvas: paint(canvas)})
    found = found_in(opened(lambda window: window.show(planted(window.app))))
    assert {each for each, _, _ in found} == {kind} - {None}
