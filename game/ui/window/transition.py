"""A short cross-fade from one screen to the next."""

import pygame

from game import settings
from game.ui.kit.store import sheets

SECONDS = 0.16


class Transition:
    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self._last: pygame.Surface | None = None
        self._age = 0.0

    def start(self, surface: pygame.Surface) -> None:
        """From what the surface holds now."""
        if self.is_on and not settings.current.reduced_motion:
            self._last, self._age = sheets.copy(surface), 0

    def paint(self, surface: pygame.Surface, seconds: float) -> bool:
        """Over the new screen. False if there was nothing to draw."""
        # A new screen's first frame is slow, and must not use up the fade.
        self._age += min(seconds, SECONDS / 4)
        if self._last is None or self._age >= SECONDS or self._last.size != surface.size:
            self._last = None
            return False
        self._last.set_alpha(round(255 * (1 - self._age / SECONDS) ** 2))
        surface.blit(self._last, (0, 0))
        return True
