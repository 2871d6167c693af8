"""A user's picture as the floor, and the quiet marks that say what the rules make of it."""

from collections import defaultdict
from itertools import product

from pygame import FRect

from components.grid import DEBRIS, ESCAPE, WALKABLE, Backdrop, Square, Terrain, Tile
from game.scenario.art.backgrounds import background_named
from game.ui.battle.zobo.board.camera import Camera
from game.ui.kit import raster
from game.ui.kit.backgrounds import paint_background
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY, EDGE, GOLD, INK, TEXT
from game.ui.kit.tile_looks import look_of
from game.ui.kit.tiles import DOWN, LEFT, RIGHT, UP, paint_tile
from systems.zobo.geometry import tile
from systems.zobo.terrain import by_mark, tile_at

# Tells and figures are drawn for a dark floor, so a lighter picture is dimmed to this, of 255.
_LIGHTEST = 190
# Squares of no more pixels than this are taken for pixel art, which keeps its hard edges.
_PIXEL_ART = 48
_SIDES = {UP: "M0 1H64", DOWN: "M0 55H64", LEFT: "M1 0V56", RIGHT: "M63 0V56"}
_HARM = "#ffb057"


def is_pictured(terrain: Terrain, square: Square) -> bool:
    """Whether the picture stands for the tile there, which it does until the tile changes."""
    backdrop = terrain.backdrop
    return backdrop is not None and tile(backdrop.signs, square) == tile(terrain.signs, square)


def was_floor(terrain: Terrain, square: Square) -> bool:
    """Whether the picture shows plain floor there."""
    return terrain.backdrop is not None and _is_floor(
        by_mark(terrain.tiles)[tile(terrain.backdrop.signs, square)]
    )


def _is_floor(kind: Tile) -> bool:
    return look_of(kind).form == "floor" and kind.ground in WALKABLE and not kind.passives


def paint_backdrop(canvas: Canvas, camera: Camera, theme: str, terrain: Terrain, backdrop: Backdrop) -> None:
    """The floor is seen at a slant, and the picture lies on it: its squares are the board's."""
    board = camera.tile((0, 0), (camera.columns, camera.rows))
    seen = board.clip(camera.viewport)
    canvas.fill(board.inflate(6, 6), EDGE)
    canvas.fill(board, INK)
    if picture := background_named(backdrop.picture):
        (across, down), (x, y) = backdrop.square, backdrop.offset
        size = picture.size[0] / across * camera.width, picture.size[1] / down * camera.height
        light = 255 * _LIGHTEST // max(_LIGHTEST, picture.brightness)
        whole = FRect(camera.point(-x / across, -y / down), size)
        paint_background(canvas, picture, whole, seen, light, across <= _PIXEL_ART)
    columns, lines = camera.visible()
    for color, opacity, shift in ((INK, 0.28, 0), (TEXT, 0.1, 1 / canvas.scale)):
        for column in columns[1:]:
            line = FRect(camera.point(column, 0)[0] + shift, seen.y, 1 / canvas.scale, seen.height)
            canvas.fill(line, color, opacity)
        for row in lines[1:]:
            line = FRect(seen.x, camera.point(0, row)[1] + shift, seen.width, 1 / canvas.scale)
            canvas.fill(line, color, opacity)
    _paint_marks(canvas, camera, theme, terrain)


def _paint_marks(canvas: Canvas, camera: Camera, theme: str, terrain: Terrain) -> None:
    areas: dict[Tile, list[Square]] = defaultdict(list)
    for square in product(*camera.visible()):
        if is_pictured(terrain, square) and (found := tile_at(terrain, square)):
            areas[found].append(square)
    for kind, squares in areas.items():
        if _is_floor(kind):
            continue
        for x, y in squares:
            rim = "".join(
                path
                for (dx, dy), path in _SIDES.items()
                if tile(terrain.signs, (x + dx, y + dy)) != kind.mark
                or not is_pictured(terrain, (x + dx, y + dy))
            )
            canvas.stamp(_paint_mark, camera.tile((x, y)), theme, kind, rim)


def _paint_mark(canvas: Canvas, rect: FRect, theme: str, kind: Tile, rim: str) -> None:
    """A rim round the area and a shade on what blocks. All but a wall have a sample in the corner."""
    zoom, blocks = rect.width / 64, kind.ground not in WALKABLE
    color = ALLY if kind.ground == ESCAPE else _HARM if kind.harmful else TEXT
    color = GOLD if kind.ground == DEBRIS else color
    line = max(1.6, 1 / zoom)
    body = raster.filled("M0 0H64V56H0Z", INK, opacity=0.3) if blocks else ""
    if is_wall := look_of(kind).form == "wall":
        cross = "M27 23l10 10M37 23l-10 10"
        body += raster.stroke(cross, INK, line + 2, 0.45) + raster.stroke(cross, color, line, 0.6)
    if rim:
        body += raster.stroke(rim, INK, line + 3.5, 0.6) + raster.stroke(rim, color, line, 0.8)
    canvas.shape(f'<g transform="scale({zoom:.4f})">{body}</g>', rect)
    if not is_wall:
        sample = FRect(rect.right - 28 * zoom, rect.y + 4 * zoom, 24 * zoom, 21 * zoom)
        canvas.fill(sample.inflate(2, 2), INK)
        paint_tile(canvas, sample, theme, kind)
