"""Draws in design units on a surface of any resolution."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import pygame
from pygame import FRect

from game.ui.kit import figures, fonts, raster
from game.ui.kit.figures import Pose
from game.ui.kit.fonts import Face
from game.ui.kit.palette import BACKGROUND, EDGE, PANEL, RAISED, TEXT

DESIGN_SIZE = (1280, 720)
Point = tuple[float, float]
# A region that is out of date waits at most this many frames for a quiet one.
MOST_STALE = 4


@dataclass
class Target:
    """Something on screen that can be pointed at, focused, or pressed."""

    id: str
    rect: FRect
    press: Callable[[], object] | None = None
    keys: tuple[str, ...] = ()
    tip: str = ""
    # Why it is greyed out.
    refusal: str = ""
    focusable: bool = True
    # Called with the pointer's position while the button is held.
    drag: Callable[[Point], object] | None = None


@dataclass
class Baked:
    key: Hashable
    surface: pygame.Surface
    targets: list[Target] = field(default_factory=list)
    stale: int = 0


class Canvas:
    def __init__(
        self, surface: pygame.Surface, scale: float | None = None, origin: tuple[int, int] = (0, 0)
    ) -> None:
        self.surface = surface
        self.scale = scale or min(surface.width / DESIGN_SIZE[0], surface.height / DESIGN_SIZE[1])
        self.rect = FRect(0, 0, surface.width / self.scale, surface.height / self.scale)
        self.targets: list[Target] = []
        # After this moment, regions that changed are left for the next frame.
        self.deadline = float("inf")
        self._origin = origin

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: FRect) -> pygame.Rect:
        x, y = self.px(rect.x), self.px(rect.y)
        return pygame.Rect(
            x - self._origin[0], y - self._origin[1], self.px(rect.right) - x, self.px(rect.bottom) - y
        )

    def put(self, surface: pygame.Surface, x: float, y: float, flags: int = 0) -> None:
        at = round(x * self.scale) - self._origin[0], round(y * self.scale) - self._origin[1]
        self.surface.blit(surface, at, None, flags)

    def put_faded(self, surface: pygame.Surface, x: float, y: float, opacity: float) -> None:
        if opacity >= 1:
            self.put(surface, x, y)
        else:
            surface.set_alpha(max(0, round(opacity * 255)))
            self.put(surface, x, y)
            surface.set_alpha(255)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        yield
        self.surface.set_clip(before)

    def baked(
        self,
        store: dict[str, Baked],
        name: str,
        rect: FRect,
        key: Hashable,
        paint: Callable[["Canvas"], object],
    ) -> None:
        """Draw a region from its cached picture, painting it again only when `key` changes."""
        area, found = self.pixels(rect), store.get(name)
        if found is None or found.surface.size != area.size:
            found = store[name] = Baked(object(), pygame.Surface(area.size).convert(), stale=MOST_STALE)
        if found.key != key:
            found.stale += 1
            if found.stale > MOST_STALE or time.perf_counter() < self.deadline:
                found.surface.fill(BACKGROUND)
                inner = Canvas(
                    found.surface, self.scale, (area.x + self._origin[0], area.y + self._origin[1])
                )
                inner.rect = self.rect
                paint(inner)
                found.key, found.targets, found.stale = key, inner.targets, 0
        self.surface.blit(found.surface, area)
        self.targets += found.targets

    def fill(self, rect: FRect, color: str, opacity: float = 1) -> None:
        area = self.pixels(rect)
        if opacity < 1:
            self.surface.blit(raster.tint(area.width, area.height, color, opacity), area)
        else:
            self.surface.fill(color, area.clip(self.surface.get_clip()))

    def shape(self, body: str, rect: FRect, opacity: float = 1) -> None:
        surface = raster.shape(body, round(rect.width, 1), round(rect.height, 1), self.scale)
        self.put_faded(surface, rect.x, rect.y, opacity)

    def box(
        self, rect: FRect, fill: str = "none", edge: str = "none", radius: float = 3, line: float = 1,
        opacity: float = 1, dashes: str = "none",
    ) -> None:  # fmt: skip
        inset = 0 if edge == "none" else line / 2
        self.shape(
            f'<rect x="{inset}" y="{inset}" width="{rect.width - 2 * inset:.1f}" '
            f'height="{rect.height - 2 * inset:.1f}" rx="{radius:.1f}" fill="{fill}" fill-opacity="{opacity}" '
            f'stroke="{edge}" stroke-width="{line}" stroke-dasharray="{dashes}"/>',
            rect,
        )

    def disc(
        self, x: float, y: float, radius: float, fill: str, edge: str = "none", line: float = 1.5
    ) -> None:
        self.box(FRect(x - radius, y - radius, 2 * radius, 2 * radius), fill, edge, radius, line)

    def panel(
        self,
        rect: FRect,
        edge: str = EDGE,
        top: str = RAISED,
        bottom: str = PANEL,
        cut: float = 9,
        line: float = 1,
    ) -> None:
        w, h, m = round(rect.width, 1), round(rect.height, 1), line / 2
        outline = f"M{cut} {m}H{w - m}V{h - cut}L{w - cut} {h - m}H{m}V{cut}Z"
        sheen = raster.stroke(f"M{cut + 1} {line + 0.5}H{w - 2}", "#ffffff", 1, 0.08)
        self.shape(
            raster.gradient(top, bottom, min(h, 70)) + raster.filled(outline, "url(#g)", edge, line) + sheen,
            rect,
        )

    def icon(self, name: str, x: float, y: float, size: float = 16, color: str = TEXT, turn: int = 0) -> None:
        self.put(raster.icon(name, color, self.px(size), turn), x - size / 2, y - size / 2)

    def glow(self, x: float, y: float, radius: float, color: str, strength: float = 0.4) -> None:
        light = raster.glow(self.px(2 * radius), self.px(2 * radius), color, strength)
        self.put(light, x - radius, y - radius, pygame.BLEND_RGB_ADD)

    def figure(self, name: str, x: float, y: float, height: float, pose: Pose, opacity: float = 1) -> None:
        """Stand a figure with its feet at (x, y)."""
        surface, feet = figures.sprite(name, self.px(height), pose)
        self.put_faded(surface, x - feet.x / self.scale, y - feet.y / self.scale, opacity)

    def measure(self, text: str, size: float = 14, face: Face = "body") -> float:
        return fonts.width(text, face, self.px(size)) / self.scale

    def text(
        self, text: str, x: float, y: float, size: float = 14, color: str = TEXT, face: Face = "body",
        align: float = 0, room: float | None = None, outlined: bool = False, opacity: float = 1,
    ) -> float:  # fmt: skip
        """One line centred on `y`. `align` runs from 0 (left) to 1 (right). Returns its width."""
        pixels = self.px(size)
        if room is not None:
            text, pixels = fonts.fitted(text, face, pixels, self.px(room))
        surface = fonts.lettering(text, face, pixels, color, outlined)
        width = surface.width / self.scale
        self.put_faded(surface, x - width * align, y - surface.height / self.scale / 2, opacity)
        return width

    def wrap(self, text: str, room: float, size: float = 14, face: Face = "body") -> tuple[str, ...]:
        return fonts.wrapped(text, face, self.px(size), self.px(room))

    def paragraph(
        self, text: str, x: float, y: float, room: float, size: float = 14, color: str = TEXT, most: int = 99
    ) -> float:
        """Wrapped text from its top edge, cut at `most` lines. Returns its height."""
        lines = self.wrap(text, room, size)
        if len(lines) > most:
            lines = (*lines[: most - 1], " ".join(lines[most - 1 :]))
        for number, line in enumerate(lines):
            self.text(line, x, y + (number + 0.5) * leading(size), size, color, room=room)
        return len(lines) * leading(size)


def leading(size: float) -> float:
    return round(size * 1.28)
