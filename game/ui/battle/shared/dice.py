"""Dice on screen: a die at rest or tumbling, and the strip that says what each of its faces means."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from pygame import FRect, Vector2

from components.flow import Decision
from game.ui.battle.shared.motion import is_calm
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import ALLY, DIM, FAINT, INK, SP, TEXT, mix

TUMBLE_TIME = 0.55
_TURN_STEP = 15
_PURPOSES = {"initiative": "turn order", "hit": "accuracy", "chance": "an effect", "amount": "an amount"}


class Band(NamedTuple):
    """Neighbouring faces that mean the same."""

    low: int
    high: int
    meaning: str
    color: str


class Reading(NamedTuple):
    purpose: str
    bands: tuple[Band, ...]
    # What to call whoever rolls, if it is no unit: a trigger or a tile.
    roller: str = ""

    def band(self, face: int) -> Band | None:
        return next((band for band in self.bands if band.low <= face <= band.high), None)


def read_faces(
    purpose: str, sides: int, meaning: Callable[[int], tuple[str, str]], least: int = 1
) -> Reading:
    """`meaning` gives a face's words and colour."""
    runs = ((key, list(faces)) for key, faces in groupby(range(least, sides + 1), meaning))
    return Reading(purpose, tuple(Band(faces[0], faces[-1], *key) for key, faces in runs))


def plain_reading(decision: Decision, meaning: str = "") -> Reading:
    purpose = _PURPOSES.get(decision.purpose, decision.purpose)
    return Reading(purpose, (Band(decision.least, decision.sides, meaning or "Counts as rolled", SP),))


def hit_or_miss(attack: str, target: str, sides: int, most: int) -> Reading:
    """A die that hits at or under `most`."""
    return read_faces(
        f"{attack} to hit {target}", sides, lambda n: ("Hit", ALLY) if n <= most else ("Miss", FAINT)
    )


def _ring(corners: int, radius: float, start: float = -90) -> list[Vector2]:
    return [Vector2(radius, 0).rotate(start + 360 * n / corners) for n in range(corners)]


def _facets(sides: int) -> list[Sequence[Vector2]]:
    """On a circle of radius 1, ending with the face that shows the number."""
    if sides == 6:
        return [_ring(4, 1.05, 45), _ring(4, 0.88, 45)]
    if sides == 4:
        return [_ring(3, 1.1)]
    if sides in (10, 100):
        top, bottom, left, right = (Vector2(at) for at in ((0, -1), (0, 1), (-0.95, -0.12), (0.95, -0.12)))
        a, b, chin = Vector2(-0.58, 0.26), Vector2(0.58, 0.26), Vector2(0, 0.6)
        low_left, low_right = Vector2(-0.95, 0.3), Vector2(0.95, 0.3)
        sides_of = [(top, left, low_left, a), (top, right, low_right, b)]
        return [*sides_of, (a, low_left, bottom, chin), (b, low_right, bottom, chin), (top, a, chin, b)]
    rims: list[Sequence[Vector2]]
    if sides == 12:
        outer, inner = _ring(10, 1), _ring(5, 0.64)
        rims = [(inner[n - 1], outer[2 * n - 2], outer[2 * n - 1], outer[2 * n], inner[n]) for n in range(5)]
        return [*rims, inner]
    outer, inner = _ring(6, 1), _ring(3, 0.72)
    rims = [(inner[n], outer[2 * n], outer[2 * n + step]) for n in range(3) for step in (-1, 1)]
    return [*rims, *((inner[n - 1], inner[n], outer[2 * n - 1]) for n in range(3)), inner]


def _paint_facets(canvas: Canvas, rect: FRect, sides: int, face: str, color: str, angle: int) -> None:
    facets, body = _facets(sides), ""
    for facet in facets:
        points = [point.rotate(angle) for point in facet]
        middle = sum(points, Vector2()) / len(points)
        # Lit from the upper left.
        shade = 0.2 if facet is facets[-1] else max(0.25, min(0.8, 0.52 + (middle.x + middle.y) * 0.26))
        at = (point * rect.width * 0.43 + rect.center for point in points)
        path = "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in at) + "Z"
        body += raster.filled(path, mix(color, INK, round(shade, 2)), mix(color, TEXT, 0.55), 1.2)
    canvas.shape(body, rect)
    height = round(rect.width * (0.27 if len(face) < 3 else 0.21))
    canvas.text(face, rect.centerx, rect.height * 0.52, height, TEXT, "display", 0.5, outlined=True)


def paint_die(
    canvas: Canvas, at: Point, size: float, sides: int, face: str, color: str, since: float = TUMBLE_TIME
) -> None:
    """It bounces in from the left for TUMBLE_TIME, showing other faces, and then rests on `face`."""
    (x, y), left, angle = at, max(0.0, 1 - since / TUMBLE_TIME), 0
    if left and is_calm():
        face, color = "?", DIM
    elif left:
        x -= size * 1.5 * left**2
        y -= abs(math.sin(left * math.pi * 2.5)) * size * 0.42 * left
        angle = -round(620 * left**1.6 / _TURN_STEP) * _TURN_STEP % 360
        face, color = str((round(left * 9) * 7 + len(face)) % sides + 1), DIM
    canvas.stamp(_paint_facets, FRect(x - size / 2, y - size / 2, size, size), sides, face, color, angle)


def paint_bands(canvas: Canvas, rect: FRect, bands: tuple[Band, ...], face: int | None = None) -> None:
    """Each band takes room by its share of the faces, and enough for its words."""
    faces = bands[-1].high - bands[0].low + 1
    floor = min(78, rect.width / len(bands))
    spare, x = rect.width - floor * len(bands), rect.x
    for band in bands:
        cell = FRect(x, rect.y, floor + spare * (band.high - band.low + 1) / faces, rect.height).inflate(
            -2, 0
        )
        lit = face is not None and band.low <= face <= band.high
        dimmed = face is not None and not lit
        fill = band.color if lit else mix(band.color, INK, 0.9 if dimmed else 0.76)
        canvas.box(cell, fill, TEXT if lit else mix(band.color, INK, 0.5 if dimmed else 0), 4)
        span = str(band.low) if band.low == band.high else f"{band.low}–{band.high}"
        for text, dy, size, color in ((span, -8, 13, band.color), (band.meaning, 8, 14, TEXT)):
            tint = INK if lit else DIM if dimmed else color
            canvas.text(text, cell.centerx, cell.centery + dy, size, tint, "medium", 0.5, cell.width - 4)
        x += cell.width + 2
