"""The state that the title shares with the fights that play on it."""

from collections.abc import Iterator
from typing import Protocol

from pygame import FRect

from game.ui.kit.canvas import Canvas

FADE = 0.5


class Picture(Protocol):
    def paint(self, canvas: Canvas, area: FRect, time: float) -> None: ...


class AttractStage:
    def __init__(self) -> None:
        self.exhibit: Picture | None = None
        # The name of the rule set that is playing.
        self.caption = ""
        self.opacity = 1.0
        # Loading comes in pieces, of which a few take longer than a frame.
        self.is_loading = True
        # Without an audience, the heroes come back after the current fight, and all is still.
        self.has_audience = True
        # The fight's clock, and the length of this frame.
        self.time = self.seconds = 0.0

    def wait(self, seconds: float) -> Iterator[None]:
        """At least a frame, in which animations run on."""
        until = self.time + seconds
        while True:
            self.time += self.seconds
            yield
            if self.time >= until:
                return

    def fade(self, to: float) -> Iterator[None]:
        while self.opacity != to:
            step = self.seconds / FADE
            self.opacity = min(to, self.opacity + step) if to else max(to, self.opacity - step)
            yield from self.wait(0)
