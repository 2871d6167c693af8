"""A whole slide: its heading, its picture with the arithmetic, and its caption. It has no buttons."""

from collections.abc import Collection, Hashable, Sequence

import pygame
from pygame import FRect

from game.demos.captions import Span, Step
from game.demos.knobs import Setting, value_names
from game.ui.kit.canvas import Canvas, leading, without
from game.ui.kit.palette import ALLY, BACKGROUND, DIM, EDGE, GOLD, PANEL, TEXT
from game.ui.kit.writing import noting, said
from game.ui.slides.arrangement import arrange
from game.ui.slides.rings import Region
from game.ui.slides.slide import Panel, Presentable, Slides
from game.ui.slides.sums import paint_sums, rows_of, rows_shown

HEAD, FOOT, CAPTION = 40, 138, 38
_SUMS_TYPE, _SUMS_WIDTH = 25, 410


def parts_of(rect: FRect, has_caption: bool = True) -> tuple[FRect, FRect, FRect]:
    """The places of the heading, the picture and the caption."""
    foot = FOOT if has_caption else 0
    return (
        FRect(rect.topleft, (rect.width, HEAD)),
        FRect(rect.x, rect.y + HEAD, rect.width, rect.height - HEAD - foot),
        FRect(rect.x, rect.bottom - foot, rect.width, foot),
    )


def setting_words(demo: Presentable, setting: Setting) -> list[str]:
    return [f"{knob.label}: {value_names(knob)[at]}" for knob, at in zip(demo.knobs, setting, strict=True)]


def paint_heading(canvas: Canvas, rect: FRect, demo: Presentable, note: str) -> None:
    canvas.fill(rect, PANEL)
    x = rect.x + 16
    x += 14 + canvas.text(demo.title.upper(), x, rect.centery, 22, GOLD, "display", room=rect.width * 0.45)
    x += 14 + canvas.text(demo.subject.upper(), x, rect.centery + 2, 15, ALLY, "display")
    canvas.text(note, rect.right - 16, rect.centery, 20, DIM, "medium", 1, rect.right - 16 - x)


def _evened(canvas: Canvas, text: str, room: float, size: float) -> Sequence[str]:
    """No more lines than it needs, and no word alone on the last."""
    lines = canvas.wrap(text, room, size)
    if len(lines) > 1 and len(lines[-1]) < len(lines[0]) / 4:
        narrower = (canvas.wrap(text, room * share, size) for share in (0.7, 0.8, 0.9))
        return next((each for each in narrower if len(each) == len(lines)), lines)
    return lines


def caption_size(canvas: Canvas, rect: FRect, text: str) -> int:
    room = rect.inflate(-56, -14)
    sizes = range(CAPTION, 11, -1)
    return next((n for n in sizes if len(canvas.wrap(text, room.width, n)) * leading(n) <= room.height), 12)


def paint_caption(
    canvas: Canvas, rect: FRect, text: str, stress: Collection[Span], share: float, size: int = 0,
    color: str = TEXT,
) -> None:  # fmt: skip
    """As large as fits. A line along its top shows the `share` of the demo that has been reached."""
    canvas.fill(rect, PANEL)
    canvas.fill(rect.move_to(h=3), EDGE)
    canvas.fill(rect.move_to(h=3, w=rect.width * share), GOLD)
    room, size = rect.inflate(-56, -14), size or caption_size(canvas, rect, text)
    lines = _evened(canvas, text, room.width, size)
    start = 0
    for number, line in enumerate(lines):
        start, y = (
            max(start, text.find(line, start)),
            room.centery + (number + 0.5 - len(lines) / 2) * leading(size),
        )
        marks = ((max(0, a - start), min(len(line), b - start)) for a, b in stress)
        for first, last in (mark for mark in marks if mark[0] < mark[1]):
            left, right = (room.x + canvas.measure(line[:end], size) for end in (first, last))
            canvas.box(FRect(left - 4, y - size * 0.6, right - left + 8, size * 1.2), GOLD, opacity=0.22)
            canvas.fill(FRect(left - 4, y + size * 0.6 - 3, right - left + 8, 3), GOLD)
        canvas.text(line, room.x, y, size, color, room=room.width + 4)
        start += len(line)


def sums_panel(step: Step, held: float | None, marked: Collection[int] = ()) -> list[Panel]:
    """None, for an event with no arithmetic, or whose only term is its total."""
    rows = rows_of(step)
    if not rows or (len(rows) == 2 and rows[0].term == rows[1].term and not marked):
        return []
    shown = rows_shown(step, held)

    def paint(canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        paint_sums(canvas, canvas.rect.inflate(-20, -20), step, shown, _SUMS_TYPE, marked)

    height = max(_SUMS_WIDTH / 2.5, 20 + (len(rows) + 0.4) * _SUMS_TYPE * 1.4)
    return [Panel("sums", (_SUMS_WIDTH, height), paint, (step.position, shown, tuple(marked)))]


class PicturePainter:
    """Keeps one run's panels from frame to frame."""

    def __init__(self, slides: Slides) -> None:
        self.slides = slides
        self._painted: dict[str, tuple[Hashable, pygame.Surface]] = {}

    def panels(self, marked: Collection[int] = ()) -> list[Panel]:
        """`marked` are rows of the arithmetic to draw the eye to."""
        slides = self.slides
        return [*slides.picture.panels(), *sums_panel(slides.steps[slides.at], slides.held, marked)]

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        panels, has_field = self.panels(), self.slides.picture.has_field
        field, places = arrange(rect, [panel.size for panel in panels], has_field)
        self.paint_at(canvas, rect, field if has_field else None, list(zip(panels, places, strict=True)))

    def paint_at(
        self, canvas: Canvas, rect: FRect, field: FRect | None, placed: Sequence[tuple[Panel, FRect]]
    ) -> dict[str, Region]:
        """Returns what it wrote, in the field and in each panel."""
        regions = {}
        for part in without(rect, field) if field else [rect]:
            canvas.fill(part, BACKGROUND)
        if field:
            with canvas.clipped(field), noting(canvas.surface) as writing:
                self.slides.picture.paint_field(canvas, field)
            x, y = canvas.pixels(field).topleft
            regions["field"] = Region(field, [each._replace(area=each.area.move(-x, -y)) for each in writing])
        for panel, place in placed:
            surface = self._surface(panel, canvas.pixels(place).size)
            canvas.put(surface, *place.topleft)
            regions[panel.name] = Region(place, said[surface])
        return regions

    def _surface(self, panel: Panel, pixels: tuple[int, int]) -> pygame.Surface:
        key = panel.key, pixels, self.slides.at
        if panel.name not in self._painted or self._painted[panel.name][0] != key:
            inner = Canvas(pygame.Surface(pixels), pixels[0] / panel.size[0])
            inner.rect = FRect((0, 0), panel.size)
            inner.surface.fill(BACKGROUND)
            with noting(inner.surface):
                panel.paint(inner)
            self._painted[panel.name] = key, inner.surface
        return self._painted[panel.name][1]


class SlidePage:
    """One demo at one setting. Raises ScenarioError."""

    def __init__(self, slides: Slides, demo: Presentable, setting: Setting) -> None:
        self.slides, self.demo, self.setting = slides, demo, setting
        self._picture = PicturePainter(slides)

    def paint(self, canvas: Canvas, rect: FRect, has_caption: bool = True) -> None:
        slides, (head, picture, foot) = self.slides, parts_of(rect, has_caption)
        paint_heading(canvas, head, self.demo, " · ".join(setting_words(self.demo, self.setting)))
        self._picture.paint(canvas, picture)
        if has_caption:
            step = slides.steps[slides.at]
            paint_caption(canvas, foot, step.text, step.stress, (slides.at + 1) / len(slides.steps))
