"""Draws in design units on a surface of any resolution."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import floor, inf

import pygame
from pygame import FRect

from game.ui.kit import figures, fonts, raster
from game.ui.kit.figures import Pose
from game.ui.kit.fonts import Face
from game.ui.kit.palette import BACKGROUND, EDGE, PANEL, RAISED, TEXT
from game.ui.kit.ration import within_ration
from game.ui.kit.store import kept, sheets
from game.ui.kit.writing import Written, note, noting, readers, said

DESIGN_SIZE = (1280, 720)
Point = tuple[float, float]
# A region that is out of date waits this many frames for a quiet one. Those that are overdue take turns.
MOST_STALE = 6
_BLANK = object()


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
    # Left and right keep within a line of targets that share this.
    line: str = ""
    # False where the thing shows for itself that it is pointed at.
    lights_up: bool = True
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
        self.deadline = inf
        # Whether they may be left at all, and whether any was in the last frame.
        self.may_lag, self.lags = True, False
        # Whether a battle map's parts that are not ready may be drawn roughly, and whether any was.
        self.may_be_rough = self.is_rough = False
        self._origin = origin
        # What was drawn on freely in the last frame and in this one. A region elsewhere is still on screen.
        self._was_dirty = [surface.get_rect()]
        self._dirty: list[pygame.Rect] = []
        self._may_repaint = self._has_caught_up = False

    @property
    def has_time(self) -> bool:
        return time.perf_counter() < self.deadline

    def begin_frame(self, afresh: bool) -> None:
        # One changed region a frame, however slow the machine, so that they do not all fall due together.
        self._may_repaint, self._has_caught_up, self.lags = self.has_time, False, False
        self._was_dirty, self._dirty = [self.surface.get_rect()] if afresh else self._dirty, []

    def _damage(self, area: pygame.Rect) -> pygame.Rect | None:
        found = area.collideobjectsall(self._was_dirty)
        return found[0].unionall(found).clip(area) if found else None

    def centred(self, width: float, height: float) -> FRect:
        return FRect(0, 0, width, height).move_to(center=self.rect.center)

    def tip(self, name: str, rect: FRect, text: str) -> None:
        """An area that only shows a tooltip. The focus passes it by."""
        self.targets.append(Target(name, rect, tip=text, focusable=False))

    def clear(self, rect: FRect, color: str) -> None:
        """Keep an area blank."""
        if damage := self._damage(self.pixels(rect)):
            self.surface.fill(color, damage)

    def px(self, length: float) -> int:
        # Not `round`, which sends halves to the even side and so makes equal lengths unequal.
        return floor(length * self.scale + 0.5)

    def pixels(self, rect: FRect) -> pygame.Rect:
        scale = self.scale
        x, y = floor(rect.x * scale + 0.5), floor(rect.y * scale + 0.5)
        right, bottom = floor(rect.right * scale + 0.5), floor(rect.bottom * scale + 0.5)
        return pygame.Rect(x - self._origin[0], y - self._origin[1], right - x, bottom - y)

    def put(self, surface: pygame.Surface, x: float, y: float, flags: int = 0) -> None:
        at = floor(x * self.scale + 0.5) - self._origin[0], floor(y * self.scale + 0.5) - self._origin[1]
        self._dirty.append(self.surface.blit(surface, at, None, flags))
        if readers and surface in said:
            note(self.surface, said[surface], at)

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
        self, store: dict[str, Baked], name: str, rect: FRect, key: Hashable,
        paint: Callable[["Canvas"], object], floating: bool = False, at_once: bool = False,
    ) -> None:  # fmt: skip
        """Draw a region from its cached picture, painting it again only when `key` changes.

        Regions must not overlap, unless the upper one is `floating`. A changed region may wait for a quiet
        frame, unless it is wanted `at_once` because its old buttons would act on what is no longer there.
        """
        area, found = self.pixels(rect), store.get(name)
        if found is None or found.surface.size != area.size:
            found = store[name] = Baked(_BLANK, sheets.blank(area.size))
        damage = area if floating else self._damage(area)
        if found.key != key:
            found.stale += 1
            is_overdue = found.stale > MOST_STALE and not self._has_caught_up
            self._has_caught_up |= is_overdue
            is_due = at_once or found.key is _BLANK or is_overdue or not self.may_lag
            if (is_due or self._may_repaint or self.has_time) and self._repaint(found, area, paint, is_due):
                found.key, found.stale, damage = key, 0, area
            else:
                self.lags = True
        if damage:
            self.surface.blit(found.surface, damage, damage.move(-area.x, -area.y))
        if floating:
            self._dirty.append(area)
        self.targets += found.targets

    def _repaint(
        self, region: Baked, area: pygame.Rect, paint: Callable[["Canvas"], object], is_due: bool
    ) -> bool:
        """In a hurry a panel is painted aside, as it may be left half done. False if it was."""
        self._may_repaint = False
        width, height = self.surface.size
        is_panel = area.width <= width and area.height <= height and area.w * area.h * 4 <= width * height
        is_aside = is_panel and not is_due and self.deadline < inf
        surface = _aside(self.surface.size).subsurface((0, 0), area.size) if is_aside else region.surface
        inner = Canvas(surface, self.scale, (area.x + self._origin[0], area.y + self._origin[1]))
        inner.rect = self.rect
        surface.fill(BACKGROUND)
        if not is_aside:
            # A region round this one may be given up half-way.
            region.key = _BLANK
            paint(inner)
        elif within_ration(partial(paint, inner)):
            region.surface.blit(surface)
        else:
            return False
        region.targets = inner.targets
        return True

    def stamp(self, paint: Callable[..., object], rect: FRect, *values: Hashable) -> None:
        """Draw `paint(canvas, rect, *values)` in one blit, from a picture shared by all equal calls."""
        scale, (x, y, width, height) = self.scale, rect
        self.put(
            _stamped(paint, floor(width * scale + 0.5), floor(height * scale + 0.5), scale, values), x, y
        )

    def fill(self, rect: FRect, color: str, opacity: float = 1) -> None:
        area = self.pixels(rect)
        if opacity < 1:
            self._dirty.append(self.surface.blit(raster.tint(area.width, area.height, color, opacity), area))
        else:
            self._dirty.append(self.surface.fill(color, area.clip(self.surface.get_clip())))

    def shade(self, rect: FRect, color: str) -> None:
        """Multiply an area by a colour, as if it were lit so."""
        area = self.pixels(rect).clip(self.surface.get_clip())
        self._dirty.append(self.surface.fill(color, area, pygame.BLEND_RGB_MULT))

    def polygon(self, corners: Iterable[Point], color: str) -> None:
        """For what is large and changes in every frame, where `shape` would be too slow."""
        points = [(self.px(x) - self._origin[0], self.px(y) - self._origin[1]) for x, y in corners]
        self._dirty.append(pygame.draw.aalines(self.surface, color, True, points).inflate(2, 2))
        self._dirty.append(pygame.draw.polygon(self.surface, color, points))

    def shape(self, body: str, rect: FRect, opacity: float = 1) -> None:
        surface = raster.shape(body, round(rect.width, 1), round(rect.height, 1), self.scale)
        self.put_faded(surface, rect.x, rect.y, opacity)

    def box(
        self, rect: FRect, fill: str = "none", edge: str = "none", radius: float = 3, line: float = 1,
        opacity: float = 1, dashed: bool = False,
    ) -> None:  # fmt: skip
        if dashed:
            self.box(rect, fill, "none", radius, line, opacity)
            self.shape(raster.dashed_frame(rect.width, rect.height, edge, line), rect)
            return
        inset = 0 if edge == "none" else line / 2
        width, height = rect.width - 2 * inset, rect.height - 2 * inset
        self.shape(
            f'<rect x="{inset}" y="{inset}" width="{width:.1f}" height="{height:.1f}" rx="{radius:.1f}" '
            f'fill="{fill}" fill-opacity="{opacity}" stroke="{edge}" stroke-width="{line}"/>',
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
        width, h, m = round(rect.width, 1), round(rect.height, 1), line / 2
        # Between its corners, every column is the same.
        w = min(width, 2 * cut + 22)
        outline = f"M{cut} {m}H{w - m}V{h - cut}L{w - cut} {h - m}H{m}V{cut}Z"
        sheen = raster.stroke(f"M{cut + 1} {line + 0.5}H{w - 2}", "#ffffff", 1, 0.08)
        body = (
            raster.gradient(top, bottom, min(h, 70)) + raster.filled(outline, "url(#g)", edge, line) + sheen
        )
        self.put(raster.widened(body, w, h, self.scale, max(1, round(width * self.scale))), *rect.topleft)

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

    def fitting(self, wordings: Iterable[str], room: float, size: float = 14, face: Face = "body") -> str:
        """The first wording that can be shown whole, or none."""
        return next((text for text in wordings if fonts.fits(text, face, self.px(size), self.px(room))), "")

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
        if readers and text and opacity > 0:
            height = pixels / self.scale
            area = self.pixels(FRect(x - width * align, y - height / 2, width, height))
            note(self.surface, [Written(text, area)])
        return width

    def wrap(self, text: str, room: float, size: float = 14, face: Face = "body") -> tuple[str, ...]:
        return fonts.wrapped(text, face, self.px(size), self.px(room))

    def paragraph(
        self, text: str, x: float, y: float, room: float, size: float = 14, color: str = TEXT, most: int = 99
    ) -> float:
        """Wrapped text from its top edge, a little smaller or else cut, to keep to `most` lines.

        Returns its height.
        """
        lines, height, least = self.wrap(text, room, size), most * leading(size), max(12, size - 2)
        while len(lines) > most and size > least:
            size -= 1
            lines, most = self.wrap(text, room, size), int(height // leading(size))
        if len(lines) > most:
            lines = (*lines[: most - 1], " ".join(lines[most - 1 :]))
        for number, line in enumerate(lines):
            self.text(line, x, y + (number + 0.5) * leading(size), size, color, room=room + 4)
        return len(lines) * leading(size)

    def centred_paragraph(
        self, text: str, x: float, y: float, room: float, size: float, color: str, most: int
    ) -> None:
        """A `paragraph` whose middle is at `y`."""
        lines = min(most, len(self.wrap(text, room, size)))
        self.paragraph(text, x, y - lines * leading(size) / 2, room, size, color, most)


@lru_cache(maxsize=2)
def _aside(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size)


@kept
def _stamped(
    paint: Callable[..., object], width: int, height: int, scale: float, values: tuple[Hashable, ...]
) -> pygame.Surface:
    canvas = Canvas(raster.glass(width, height), scale)
    with noting(canvas.surface):
        paint(canvas, canvas.rect, *values)
    return canvas.surface


def leading(size: float) -> float:
    return round(size * 1.28)


def without(rect: FRect, viewport: FRect) -> list[FRect]:
    viewport = viewport.clip(rect)
    if not viewport:
        return [rect]
    parts = (
        FRect(rect.x, rect.y, rect.width, viewport.y - rect.y),
        FRect(rect.x, viewport.bottom, rect.width, rect.bottom - viewport.bottom),
        FRect(rect.x, viewport.y, viewport.x - rect.x, viewport.height),
        FRect(viewport.right, viewport.y, rect.right - viewport.right, viewport.height),
    )
    return [part for part in parts if part]
