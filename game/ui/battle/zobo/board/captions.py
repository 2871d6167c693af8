"""Marks that go over the figures, each put near what it is about and never on a face."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product

from pygame import FRect, Vector2

from components.grid import Square
from game.ui.battle.zobo.board.arrows import HEAD, paint_arrow
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.marks import label_size
from game.ui.battle.zobo.board.poses import Actor, bar_width
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import INK, TEXT
from game.ui.kit.widgets import pill

# Where a label is tried, in steps from the point that it is about, nearest first.
_SHIFTS = sorted(product(range(-12, 13), range(-9, 10)), key=lambda shift: Vector2(shift).length())
_STRIDE = 9
# How many of those are worth trying to keep a tell in sight.
_CLOSE = 170


def face_of(actor: Actor) -> FRect:
    (x, y), height = actor.feet, actor.height
    return FRect(x - height * 0.19, y - height * 0.8, height * 0.38, height * 0.42)


class Captions:
    """Laid out once, and then painted in every frame."""

    def __init__(
        self, canvas: Canvas, camera: Camera, actors: Sequence[Actor], told: Iterable[Square] = ()
    ) -> None:
        self._canvas, self.camera = canvas, camera
        self.actors = {actor.unit.id: actor for actor in actors}
        self._faces = [face_of(actor) for actor in actors]
        # What a label must keep off.
        self.taken = list(self._faces)
        self._bodies = [
            face.inflate(face.width * 0.6, 0).union(FRect(actor.feet, (0, 8)))
            for face, actor in zip(self._faces, actors, strict=True)
        ]
        self._told = [camera.tile(square).inflate(-6, -6) for square in told]
        self._lines: list[Callable[[Canvas], object]] = []
        self._labels: list[Callable[[Canvas], object]] = []

    def keep_off_tags(self, tagged: Iterable[str]) -> None:
        """A look-alike's tag stands at the left end of its bars."""
        for actor in filter(None, map(self.actors.get, tagged)):
            x, y = actor.feet
            self.taken.append(FRect(x - bar_width(actor, self.camera.zoom) / 2 - 8, y - 4, 14, 15))

    def arrow(
        self, start: Vector2, end: Vector2, color: str, dotted: bool = False, weight: float = 1
    ) -> None:
        size = round(HEAD * weight * max(0.8, min(1.2, self.camera.zoom)))
        paint = partial(paint_arrow, start=start, end=end, color=color, size=size, dotted=dotted)
        self._add_line(paint, start, end.move_towards(start, size))
        self.taken.append(FRect(0, 0, size, size).move_to(center=end.move_towards(start, size / 2)))

    def _add_line(self, paint: Callable[[Canvas], object], start: Vector2, end: Vector2) -> None:
        """It passes behind any face on its way."""
        crossed = [face for face in self._faces if face.inflate(8, 8).clipline(start, end)]
        self._lines.append(partial(_paint_around, paint=paint, faces=crossed))

    def label(
        self,
        at: Point,
        text: str,
        fill: str,
        edge: str,
        icon: str = "",
        color: str = TEXT,
        stays: bool = False,
    ) -> None:
        """One that must move off is tied to its point by a thread. One that `stays` is left out instead."""
        size = label_size(self.camera) + 1
        rect = self.room_for(at, text, size, icon, stays) if self.camera.viewport.collidepoint(at) else None
        if rect is None:
            return
        if not rect.inflate(8, 8).collidepoint(at):
            if stays:
                return
            start = Vector2(at)
            end = Vector2(FRect(at, (0, 0)).clamp(rect.inflate(-rect.height, -rect.height)).topleft)
            self._add_line(partial(_paint_thread, start=start, end=end), start, end)
        self.add(rect, lambda canvas: pill(canvas, text, *rect.center, fill, edge, size, icon, color))

    def room_for(
        self, at: Point, text: str, size: float, icon: str = "", stays: bool = False
    ) -> FRect | None:
        """The nearest free place for a label. One that `stays` keeps only off faces and labels."""
        height = round(size * 1.45)
        inner = self._canvas.measure(text, size, "display") + (size if icon else 0)
        wanted = FRect(0, 0, max(height, inner + size * 0.9), height).move_to(center=at)
        tries = [(self.taken, _SHIFTS)]
        if wanted.width > 1.5 * self.camera.width and not stays:
            # So wide a label would hide the neighbours, and seem to be about them.
            clear = [*self.taken, *self._bodies]
            tries = [([*clear, *self._told], _SHIFTS[:_CLOSE]), (clear, _SHIFTS), *tries]
        for avoided, shifts in tries:
            for dx, dy in shifts:
                place = wanted.move(dx * _STRIDE, dy * _STRIDE).clamp(self.camera.viewport)
                if place.collidelist(avoided) < 0:
                    return place
        return None

    def add(self, rect: FRect, paint: Callable[[Canvas], object]) -> None:
        self.taken.append(rect)
        self._labels.append(paint)

    def paint(self, canvas: Canvas) -> None:
        for paint in (*self._lines, *self._labels):
            paint(canvas)


def _paint_around(canvas: Canvas, paint: Callable[[Canvas], object], faces: Sequence[FRect]) -> None:
    areas = (canvas.pixels(face).clip(canvas.surface.get_rect()) for face in faces)
    saved = [(canvas.surface.subsurface(area).copy(), area) for area in areas if area]
    paint(canvas)
    canvas.surface.blits(saved)


def _paint_thread(canvas: Canvas, start: Vector2, end: Vector2) -> None:
    frame = FRect(start, (0, 0)).union(FRect(end, (0, 0))).inflate(10, 10)
    a, b = start - frame.topleft, end - frame.topleft
    line, dot = f"M{a.x:.1f} {a.y:.1f}L{b.x:.1f} {b.y:.1f}", f"M{a.x:.1f} {a.y:.1f}h0.1"
    layers = ((line, INK, 3.5), (dot, INK, 7), (line, TEXT, 1.2), (dot, TEXT, 4))
    canvas.shape("".join(raster.stroke(*layer) for layer in layers), frame)
