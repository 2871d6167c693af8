"""What is drawn on the board to plan by: areas, paths and arrivals."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from pygame import FRect, Vector2

from components.grid import Size, Square
from game.ui.battle.zobo.board.camera import Camera
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD, INK, side_color
from systems.zobo.board import GridUnit


def _scaled(camera: Camera, body: str) -> str:
    return f'<g transform="scale({camera.zoom:.4f})">{body}</g>'


def label_size(camera: Camera) -> float:
    return round(14 * max(0.75, min(1.15, camera.zoom)))


def paint_outline(
    canvas: Canvas, camera: Camera, squares: Iterable[Square], color: str, line: float = 2
) -> None:
    area = set(squares)
    for square in area:
        (x, y), rect = square, camera.tile(square)
        if (x, y - 1) not in area:
            canvas.fill(FRect(rect.x, rect.y, rect.width, line), color)
        if (x, y + 1) not in area:
            canvas.fill(FRect(rect.x, rect.bottom - line, rect.width, line), color)
        if (x - 1, y) not in area:
            canvas.fill(FRect(rect.x, rect.y, line, rect.height), color)
        if (x + 1, y) not in area:
            canvas.fill(FRect(rect.right - line, rect.y, line, rect.height), color)


def paint_area(canvas: Canvas, camera: Camera, squares: Sequence[Square], color: str, opacity: float) -> None:
    for square in squares:
        canvas.fill(camera.tile(square).inflate(-3, -3), color, opacity)


def paint_arrival(canvas: Canvas, camera: Camera, unit: GridUnit) -> None:
    rect, color = camera.tile(unit.at, unit.sheet.size), side_color(unit.side)
    canvas.box(rect.inflate(-6, -6), INK, color, 8, 2, 0.45, dashed=True)
    labelled = camera.zoom >= 0.9
    canvas.icon("arrive", rect.centerx, rect.centery - (7 if labelled else 0), 24 * camera.zoom, color)
    if labelled:
        canvas.text(
            "Next turn", rect.centerx, rect.centery + 12, 12, color, "medium", 0.5, room=rect.width - 14
        )


def way_point(camera: Camera, square: tuple[float, float]) -> Vector2:
    return Vector2(camera.middle(square)) + Vector2(0, 6 * camera.zoom)


def _line(canvas: Canvas, a: Vector2, b: Vector2, color: str, width: float) -> None:
    canvas.fill(
        FRect(min(a.x, b.x), min(a.y, b.y), abs(a.x - b.x), abs(a.y - b.y)).inflate(width, width), color
    )


def _dots(canvas: Canvas, a: Vector2, b: Vector2, color: str, size: float) -> None:
    way = round(b.x - a.x), round(b.y - a.y)
    rect = FRect(min(a.x, b.x) - size / 2, min(a.y, b.y) - size / 2, abs(way[0]) + size, abs(way[1]) + size)
    canvas.stamp(_paint_dots, rect, way, color, size)


def _paint_dots(canvas: Canvas, _: FRect, way: tuple[int, int], color: str, size: float) -> None:
    start, count = Vector2(max(0, -way[0]), max(0, -way[1])), max(1, round(Vector2(way).length() / 9))
    for number in range(1, count + 1):
        canvas.fill(FRect(start + Vector2(way) * number / count, (size, size)), color)


def paint_dotted_way(
    canvas: Canvas, camera: Camera, squares: Sequence[tuple[float, float]], color: str, size: float = 3
) -> None:
    for a, b in pairwise(squares):
        _dots(canvas, way_point(camera, a), way_point(camera, b), color, size)


def centred(unit: GridUnit, squares: Iterable[Square]) -> list[tuple[float, float]]:
    """The middle of a unit's body at each square, less repeats."""
    dx, dy = ((side - 1) / 2 for side in unit.sheet.size)
    return [(x + dx, y + dy) for (x, y), _ in groupby(squares)]


def body_point(camera: Camera, unit: GridUnit, at: Square) -> Vector2:
    return way_point(camera, centred(unit, (at,))[0])


def paint_way(
    canvas: Canvas, camera: Camera, way: Sequence[tuple[float, float]], color: str, width: float
) -> None:
    for tint, thickness in ((INK, width + 4.5), (color, width)):
        for a, b in pairwise(way_point(camera, at) for at in way):
            _line(canvas, a, b, tint, thickness * max(0.6, camera.zoom))


def paint_ring(canvas: Canvas, camera: Camera, unit: GridUnit, at: Square, color: str) -> None:
    """Where a unit comes from."""
    x, y = body_point(camera, unit, at)
    canvas.disc(x, y, max(4.5, 7 * camera.zoom), INK, color, 2)


def paint_brackets(
    canvas: Canvas, camera: Camera, square: Square, color: str = GOLD, size: Size = (1, 1)
) -> None:
    x, y = 64 * size[0] - 2, 56 * size[1] - 2
    corners = f"M2 13V2H14M{x - 12} 2H{x}V13M{x} {y - 11}V{y}H{x - 12}M14 {y}H2V{y - 11}"
    canvas.shape(_scaled(camera, raster.stroke(corners, color, 3)), camera.tile(square, size))


def paint_leader(canvas: Canvas, camera: Camera, square: Square, panel: FRect, color: str) -> None:
    """From the square that the forecast is about to the forecast, along the grid's lines."""
    rect = camera.tile(square)
    if not camera.viewport.collidepoint(rect.midbottom):
        return
    start = Vector2(rect.right, rect.bottom)
    end = Vector2(panel.x + 4, max(panel.y + 20, min(start.y, panel.bottom - 20)))
    elbow = camera.viewport.right - 8
    for tint, width in ((INK, 4), (color, 1.5)):
        for a, b in pairwise((start, Vector2(elbow, start.y), Vector2(elbow, end.y), end)):
            _line(canvas, a, b, tint, width)
    canvas.disc(start.x, start.y, 4, color, INK, 1)
    canvas.icon("play", panel.x - 3, end.y, 13, color, 180)
