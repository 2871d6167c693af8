"""A unit's front, flanks and back, where it matters which of them is hit."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from pygame import FRect, Vector2

from components.effects import Aspect
from components.grid import Direction
from game.ui.battle.zobo.board.camera import Camera
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, INK
from game.ui.kit.widgets import pill
from systems.core.arithmetic import number_text
from systems.effects.passives import active
from systems.zobo.board import GridUnit
from systems.zobo.geometry import VECTORS, aspect

_GUARDED = "#bfe0ff"
_ROOM = 16


def has_sides(unit: GridUnit) -> bool:
    return bool(unit.passives.own or unit.statuses) and any(passive.hit_from for passive in active(unit))


def sides_of(unit: GridUnit) -> Iterator[tuple[Direction, Aspect, float]]:
    """Each side, with the factor that it alone puts on damage."""
    for direction, way in VECTORS.items():
        if side := aspect(unit.pos.facing, *way):
            yield direction, side, float(prod(Fraction(*p.taken) for p in active(unit) if p.hit_from == side))


def _color(factor: float) -> str:
    return _GUARDED if factor < 1 else GOLD if factor > 1 else DIM


def paint_facing(canvas: Canvas, camera: Camera, unit: GridUnit, footprint: FRect) -> None:
    """An arrowhead at the front, a thick plate on a guarded side, and a broken line on a weak one."""
    room = 2 * _ROOM * camera.zoom
    canvas.stamp(_paint_sides, footprint.inflate(room, room), tuple(sides_of(unit)), camera.zoom)


def _paint_sides(
    canvas: Canvas, rect: FRect, sides: tuple[tuple[Direction, Aspect, float], ...], zoom: float
) -> None:
    half, body = Vector2(rect.size) / 2 - Vector2(_ROOM - 1) * zoom, ""
    for direction, side, factor in sides:
        out = Vector2(VECTORS[direction])
        middle = rect.center + out.elementwise() * half
        along = Vector2(out.y, out.x).elementwise() * half * 0.82
        spans = [(-1.0, 1.0)] if factor < 1 else [(-1, -0.6), (-0.2, 0.2), (0.6, 1)] if factor > 1 else []
        path = "".join(_path(middle + along * a, middle + along * b) for a, b in spans)
        width = (5.5 if factor < 1 else 3) * zoom
        if path:
            body += raster.stroke(path, INK, width + 3 * zoom) + raster.stroke(path, _color(factor), width)
        if side == "front":
            wide, foot = Vector2(out.y, out.x) * 9 * zoom, middle + out * 2 * zoom
            head = _path(foot - wide, foot + out * 11 * zoom, foot + wide) + "Z"
            body += raster.filled(head, _color(factor), INK, 1.5 * zoom)
    canvas.shape(body, rect)


def _path(*points: Vector2) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def name_sides(canvas: Canvas, camera: Camera, unit: GridUnit) -> None:
    """On the squares beside it."""
    body = camera.tile(unit.at, unit.sheet.size)
    for direction, side, factor in sides_of(unit):
        dx, dy = VECTORS[direction]
        x = body.centerx + dx * (body.width / 2 + 52)
        y = body.centery + dy * (body.height / 2 + (34 if dy > 0 else camera.height * 0.75))
        text = side.upper() if factor == 1 else f"{side.upper()} ×{number_text(factor)}"
        pill(canvas, text, x, y, INK, _color(factor), 11, color=_color(factor))
