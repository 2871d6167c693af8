"""Finds text that is clipped, cut short or overlapped, without drawing a pixel.

Every surface becomes a `Sheet`, which notes where text and panels land. The screens, the canvas and the
fonts' metrics are the real ones, at the real scale.
"""

import gc
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pygame
import pytest
from pygame import Rect

from game.ui.app import SMALLEST
from game.ui.kit import canvas, figures, fonts, raster, store, toggles, typefaces, units, widgets
from game.ui.kit.canvas import Canvas
from game.ui.kit.scene import Scene
from tests.support.window import Window

SIZES = ((1280, 720), (1366, 768), (1920, 1080), (2560, 1080), (3840, 2160))
# Only these may be shortened.
VERY_LONG = (
    "Bartholomew Featherstonehaugh-Cholmondeley",
    "Ярослава Всеволодовна Преображенская",
    "東方不敗の伝説の剣豪宮本武蔵玄信",
)
HARD_NAMES = (VERY_LONG[0], "Éloïse", VERY_LONG[1], "Θεοδώρα", "龍之介", VERY_LONG[2], "Жанна", "Nguyễn")
# In design units: how far two things may reach into each other, and the least width of a panel.
SLACK, PANEL_WIDTH = 1.25, 200
# Words that rise, fade or slide pass over whatever is there, and out of sight.
IN_FLIGHT = ("motion.py", "cut_in.py")


class Mark(NamedTuple):
    """A text's ink or, with no text, something opaque."""

    rect: Rect
    text: str = ""
    # The file and line that drew it.
    origin: str = ""
    # What a text was before it was shortened.
    whole: str = ""
    # What of it the clips and the edges have left.
    seen: Rect | None = None
    # A panel may pop up over text. A label, such as a pill or a plate, must not hide part of one.
    is_panel: bool = False


class Sheet(pygame.Surface):
    """Of any size, with one real pixel for whatever else is asked of it."""

    def __init__(self, size, flags=pygame.SRCALPHA, marks=None):
        super().__init__((1, 1), pygame.SRCALPHA)
        self._rect, self._is_opaque = Rect((0, 0), size), not flags & pygame.SRCALPHA
        self._clip, self._offset, self.marks = self._rect, (0, 0), [] if marks is None else marks

    size = property(lambda self: self._rect.size)
    width = property(lambda self: self._rect.width)
    height = property(lambda self: self._rect.height)

    def get_size(self):
        return self.size

    def get_rect(self, **where):
        return self._rect.move_to(**where) if where else self._rect.copy()

    def get_clip(self):
        return self._clip

    def set_clip(self, rect):
        self._clip = self._rect.clip(rect or self._rect)

    def subsurface(self, rect):
        part = Sheet(rect.size, marks=self.marks)
        part._offset = rect.move(self._offset).topleft
        return part

    def note(self, mark, by=(0, 0)):
        rect, text, origin, whole, seen, is_panel = mark
        seen, offset = (rect if seen is None else seen).move(by).clip(self._clip), self._offset
        self.marks.append(Mark(rect.move(by).move(offset), text, origin, whole, seen.move(offset), is_panel))

    def fill(self, color, rect=None, special_flags=0):
        if rect is None and not special_flags:
            self.marks.clear()
        elif rect and not special_flags and min(rect[2:]) > 14:
            self.note(Mark(Rect(rect), is_panel=True))
        return Rect(rect or self._rect)

    def blit(self, source, dest=(0, 0), area=None, special_flags=0):
        by = (dest[0] - area[0], dest[1] - area[1]) if area else (dest[0], dest[1])
        if isinstance(source, Sheet):
            if source._is_opaque:
                self.note(Mark(source._rect, is_panel=True), by)
            for mark in source.marks:
                self.note(mark, by)
        return Rect(by, source.size)


@cache
def _reach(letter, face, size):
    """How far a letter rises above the baseline, and how far it stays above it."""
    part, font = fonts._parts(letter, face, size)[0]
    metrics = font.metrics(part)[0]
    return (metrics[3], metrics[2]) if metrics else (round(size * 0.8), 0)


@cache
def _ink(text, face, size):
    """The line's size, and the part of it that its letters take up."""
    font, width = fonts._load(typefaces.OWN[face][0], size), fonts.width(text, face, size)
    tops, bottoms = zip(*(_reach(letter, face, size) for letter in set(text)), strict=True)
    ink = Rect(0, font.get_ascent() - max(tops), width, max(tops) - min(bottoms))
    return (width, font.get_height()), ink


# They draw for others, who are the ones to name.
_PAINTERS = {__file__, *(module.__file__ for module in (canvas, toggles, store, units, widgets))}


@cache
def _place(file, line):
    return f"{'/'.join(Path(file).parts[-2:])}:{line}"


def _origin():
    frame = sys._getframe(2)
    while frame.f_code.co_filename in _PAINTERS:
        frame = frame.f_back
    return _place(frame.f_code.co_filename, frame.f_lineno)


def _stand_ins():
    """Each as (owner, name, replacement)."""
    fitted, wholes = cache(fonts.fitted.__wrapped__), {}

    def fit(text, *rest):
        shown, size = fitted(text, *rest)
        wholes[shown] = text if shown != text else ""
        return shown, size

    def letter(text, face, size, color, outlined=False):
        if not text.strip():
            return Sheet((fonts.width(text, face, size), 0))
        (width, height), ink = _ink(text, face, size)
        rim, whole = max(1, size // 11) * outlined, wholes.pop(text, "") or "a line" * (text == "…")
        mark = Mark(ink.move(rim, rim), text, _origin(), whole)
        return Sheet((width + 2 * rim, height + 2 * rim), marks=[mark])

    def cover(self, rect, is_panel):
        if isinstance(self.surface, Sheet):
            self.surface.note(Mark(self.pixels(rect), origin=_origin(), is_panel=is_panel))

    def note_box(self, rect, fill="none", edge="none", radius=3, line=1, opacity=1, *rest, **more):
        if fill != "none" and opacity >= 0.85:
            cover(self, rect, rect.width >= PANEL_WIDTH)

    dot = Sheet((1, 1))
    for name in ("_load", "width", "wrapped"):
        yield fonts, name, cache(getattr(fonts, name).__wrapped__)
    yield from ((fonts, "fitted", fit), (fonts, "lettering", letter))
    yield canvas.sheets, "blank", lambda size: Sheet(size, 0)
    yield raster, "glass", lambda width, height: Sheet((width, height))
    yield Canvas, "box", note_box
    yield Canvas, "panel", lambda self, rect, *_, **__: cover(self, rect, True)
    for name in ("shape", "icon", "glow", "figure"):
        yield Canvas, name, lambda *_, **__: None
    for name in ("render", "glow", "vignette", "tint", "icon"):
        yield raster, name, lambda *_: dot
    yield figures, "portrait", lambda *_: dot
    yield figures, "sprite", lambda *_: (dot, pygame.Vector2())
    # Nothing here is large, and the measurements are good for the next size too.
    yield raster, "forget", lambda: None


@contextmanager
def without_pixels():
    raster.forget()
    # The marks are many and short-lived, and would have the collector walk everything else again and again.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        with pytest.MonkeyPatch.context() as patch:
            for owner, name, stand_in in _stand_ins():
                patch.setattr(owner, name, stand_in)
            yield
    finally:
        gc.set_threshold(*thresholds)
        raster.forget()


class _Pane:
    """The real window, but that its surface is a sheet of any size."""

    def __init__(self, window, size):
        self._window, self.size, self._sheet = window, size, Sheet(size)

    def get_surface(self):
        if self._sheet.size != tuple(self.size):
            self._sheet = Sheet(self.size)
        return self._sheet

    def __getattr__(self, name):
        return getattr(self._window, name)


class _Waiting(Scene):
    def paint(self, canvas):
        canvas.text("Nothing is open yet", 20, 20)


def lay_out(window, size):
    """One whole frame of a window at a size, and what it has put where."""
    app = window.app
    if not isinstance(app.window, _Pane):
        app.window = _Pane(app.window, size)
    if not app.scenes:
        app.show(_Waiting(app))
    app.window.size = size
    sheet = app.window.get_surface()
    for seconds in (0, 0.2, 0.2, 0.2):
        sheet.marks.clear()
        app.on_screen = None
        app.frame(seconds)
        if any(mark.text for mark in sheet.marks):
            break
    return sheet.marks


def opened(opener, names=()):
    """A window on a screen. It gets there at a size that is never checked, and letters nothing on the way."""
    window = Window(SMALLEST)
    window.names = names
    lay_out(window, SMALLEST)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Canvas, "text", lambda self, text, *_, **__: 7 * len(text))
        for name in ("stamp", "box", "panel", "fill"):
            patch.setattr(Canvas, name, lambda *_, **__: None)
        try:
            opener(window)
        except BaseException:
            window.app.shut()
            raise
    return window


def _meet(a, b, slack):
    shared = a.clip(b)
    return shared if min(shared.size) > slack else None


def _is_in_flight(mark):
    return mark.origin.rpartition("/")[2].startswith(IN_FLIGHT)


def faults(marks, scale):
    """Each is a kind, where it was drawn, and the text."""
    slack, found = SLACK * scale, []
    rects = [mark.seen for mark in marks]
    for number, mark in enumerate(marks):
        if not mark.text:
            continue
        near = mark.seen.collidelistall(rects)
        later = [marks[n] for n in near if n > number]
        if mark.seen and any(not m.text and m.seen.inflate(2, 2).contains(mark.seen) for m in later):
            continue
        if mark.whole and not any(name.casefold() in mark.whole.casefold() for name in VERY_LONG):
            found.append(("cut short", mark.origin, f"{mark.whole} -> {mark.text}"))
        if _is_in_flight(mark):
            continue
        if max(mark.rect.width - mark.seen.width, mark.rect.height - mark.seen.height) > slack:
            found.append(("clipped", mark.origin, mark.text))
        found += _overlaps(mark, later, slack)
        # A die tumbles across the edge of its tray, and its number with it.
        if mark.origin.startswith("shared/dice.py") and mark.text.isdecimal():
            continue
        under = (marks[n] for n in reversed(near) if n < number and not marks[n].text)
        ground = next((m.rect for m in under if m.seen.collidepoint(mark.seen.center)), mark.seen)
        if ground.x - mark.seen.x > slack or mark.seen.right - ground.right > slack:
            found.append(("wider than its box", mark.origin, mark.text))
    return found


def _overlaps(mark, later, slack):
    panels = []
    for other in later:
        shared = _meet(mark.seen, other.seen, slack)
        if shared is None or any(panel.inflate(2, 2).contains(shared) for panel in panels):
            continue
        if other.is_panel:
            panels.append(other.seen)
        elif not _is_in_flight(other):
            what = f"'{other.text}' ({other.origin})" if other.text else f"a label ({other.origin})"
            yield "overlapped", mark.origin, f"'{mark.text}' by {what}"
