"""What the window shows while a screen is being made: the last picture, under a line that grows."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pygame

from game.ui.kit import tasks
from game.ui.kit.palette import GOLD
from game.ui.kit.store import sheets

# Seconds of work between two of its frames, and until the line is fully bright.
STEP, FADE_IN = 0.012, 0.3


class Interlude:
    """For work that no frame may run through, as it is changing the screen. Input waits in its queue."""

    def __init__(self, window: pygame.Window, show: Callable[[], None]) -> None:
        self._window, self._show = window, show
        self._began = self._due = math.inf
        self._is_drawing = False
        self._last: pygame.Surface | None = None

    @contextmanager
    def covering(self) -> Iterator[None]:
        """Its frames come at each `may_pause` that cannot pause, and between imports."""
        self._began = time.perf_counter()
        self._due = self._began + STEP
        sys.meta_path.insert(0, self)
        try:
            with tasks.instead_of_pausing(self._show_if_due):
                yield
        finally:
            sys.meta_path.remove(self)
            self._due = math.inf

    def find_spec(self, *_: object) -> None:
        """Python asks before it loads each module. A task must not pause there, with half a module made."""
        self._show_if_due()

    @contextmanager
    def drawing(self, may_be_long: bool) -> Iterator[None]:
        """Half a picture is never shown. Keeping the last one costs a copy, which most frames are spared."""
        self._is_drawing = True
        if may_be_long and self._due < math.inf:
            self._last = sheets.copy(self._window.get_surface())
        try:
            yield
        finally:
            self._is_drawing, self._last = False, None

    def _show_if_due(self) -> None:
        if (now := time.perf_counter()) < self._due or (self._is_drawing and not self._last):
            return
        surface, waited = self._window.get_surface(), now - self._began
        clip = surface.get_clip()
        surface.set_clip(None)
        width = math.ceil(surface.width * (1 - math.exp(-2 * waited)))
        line = pygame.Surface((width, max(2, surface.height // 240)))
        line.fill(GOLD)
        line.set_alpha(round(255 * min(1, waited / FADE_IN) ** 2))
        under = sheets.copy(surface if self._last else surface.subsurface(line.get_rect()))
        if self._last:
            surface.blit(self._last)
        surface.blit(line)
        before = time.perf_counter()
        self._show()
        surface.blit(under)
        surface.set_clip(clip)
        # Where showing is slow, it must not take most of the time.
        self._due = (shown := time.perf_counter()) + max(STEP, 2 * (shown - before))
