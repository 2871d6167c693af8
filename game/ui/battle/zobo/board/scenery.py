"""The room: floor, walls, lights and exits, tiled from a theme's SVG files for just what is on screen."""

import tomllib
from functools import cache
from hashlib import blake2b
from typing import Any

from pygame import FRect

import assets
from components.grid import DEBRIS, ESCAPE, STRUCTURE, Direction, Square
from game.ui.battle.zobo.board.camera import FRONT_HEIGHT, SIDE_WIDTH, WALL_HEIGHT, Camera
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALLY, INK
from game.ui.kit.widgets import shadow
from systems.zobo.geometry import DIRECTIONS, OUTSIDE, Rows, ahead, tile

_LIGHT, _WINDOW = 2, 3
_WALLS = (_LIGHT, _WINDOW, _LIGHT, 4)
_SHADOW = "#080a18"
_EXIT_TURNS: dict[Direction, int] = {"left": 180, "right": 0, "down": 270, "up": 90}
_BLOCK_RISE = 10


@cache
def _theme(name: str) -> dict[str, Any]:
    return tomllib.loads(assets.asset("themes", name, "theme.toml").read_text("utf-8"))


@cache
def _scatter(square: Square) -> int:
    """A number that looks random and is always the same for a square."""
    return int.from_bytes(blake2b(bytes(square), digest_size=2).digest())


def _unit(canvas: Canvas, theme: str, name: str, rect: FRect) -> None:
    canvas.put(
        raster.artwork(f"themes/{theme}/{name}", canvas.px(rect.width), canvas.px(rect.height)),
        rect.x,
        rect.y,
    )


def paint_room(canvas: Canvas, camera: Camera, theme: str, rows: Rows) -> None:
    columns, lines = camera.visible()
    zoom = camera.zoom
    for y in lines:
        for x in columns:
            luck = _scatter((x, y))
            _unit(
                canvas,
                theme,
                f"floor-{5 + luck // 7 % 4 if luck % 7 == 0 else 1 + luck % 4}",
                camera.tile((x, y)),
            )
            if (x + y) % 2:
                canvas.fill(camera.tile((x, y)), "#ffffff", 0.035)
    for y in (-1, *lines):
        for edge in (-SIDE_WIDTH * zoom, camera.columns * camera.width):
            left, foot = camera.point(0, y + 1)
            height = WALL_HEIGHT * zoom if y < 0 else camera.height
            _unit(canvas, theme, "side", FRect(left + edge, foot - height, SIDE_WIDTH * zoom, height))
    bottom = camera.point(0, camera.rows)[1]
    for left in (
        camera.point(0, 0)[0] - SIDE_WIDTH * zoom,
        camera.point(camera.columns - 1, 0)[0] + SIDE_WIDTH * zoom,
    ):
        _unit(canvas, theme, "front", FRect(left, bottom, camera.width, FRONT_HEIGHT * zoom))
    for x in columns:
        _unit(canvas, theme, "front", FRect(camera.point(x, 0)[0], bottom, camera.width, FRONT_HEIGHT * zoom))
    _paint_back_wall(canvas, camera, theme, columns)
    view = camera.viewport
    with canvas.clipped(camera.tile((0, 0), (camera.columns, camera.rows))):
        canvas.put(raster.vignette(canvas.px(view.width), canvas.px(view.height)), view.x, view.y)
    for y in lines:
        for x in columns:
            if rows[y][x] == ESCAPE:
                _paint_exit(canvas, camera, rows, (x, y))
    for y in lines:
        for x in columns:
            if rows[y][x] in DEBRIS + STRUCTURE:
                paint_prop(canvas, camera, theme, rows, (x, y), grounded=True)


def _paint_back_wall(canvas: Canvas, camera: Camera, theme: str, columns: range) -> None:
    facts, zoom, width = _theme(theme), camera.zoom, camera.width
    # Mirrored about the middle of the room.
    kinds = {x: _WALLS[min(x, camera.columns - 1 - x) % len(_WALLS)] for x in columns}
    for x, kind in kinds.items():
        left, top = camera.point(x, 0)
        _unit(canvas, theme, f"wall-{kind}", FRect(left, top - WALL_HEIGHT * zoom, width, WALL_HEIGHT * zoom))
        depth = 28 * zoom
        canvas.shape(
            raster.fade(_SHADOW, 0.6, f"M-1 0H{width + 1}V{depth}H-1Z", depth), FRect(left, top, width, depth)
        )
    with canvas.clipped(camera.tile((0, -2), (camera.columns, camera.rows + 2))):
        for x, kind in kinds.items():
            left, top = camera.point(x, 0)
            if kind == _WINDOW:
                beam = raster.fade(facts["beam"], 0.18, "M14 0h36l46 122h-56Z", 122)
                canvas.shape(
                    f'<g transform="scale({zoom})">{beam}</g>', FRect(left, top, 98 * zoom, 122 * zoom)
                )
            elif kind == _LIGHT:
                x_at, y_at = facts["light_at"]
                canvas.glow(
                    left + x_at * zoom, top + (y_at - WALL_HEIGHT) * zoom, 62 * zoom, facts["light"], 0.34
                )


def _paint_exit(canvas: Canvas, camera: Camera, rows: Rows, square: Square) -> None:
    rect, zoom = camera.tile(square), camera.zoom
    outward = next((way for way in _EXIT_TURNS if tile(rows, ahead(square, way)) == OUTSIDE), None)
    canvas.box(rect.inflate(-3, -3), "#12483f", ALLY, line=2)
    labelled = zoom >= 0.7
    icon, turn = ("rush", _EXIT_TURNS[outward]) if outward else ("escape", 0)
    canvas.icon(icon, rect.centerx, rect.centery - (7 * zoom if labelled else 0), 26 * zoom, "#a8ffe0", turn)
    if labelled:
        canvas.text("ESCAPE", rect.centerx, rect.centery + 15 * zoom, 13 * zoom, "#c9ffec", "display", 0.5)
    if outward in ("left", "right"):
        x = rect.x - SIDE_WIDTH * zoom if outward == "left" else rect.right
        canvas.fill(FRect(x, rect.y, SIDE_WIDTH * zoom, rect.height), "#7cf0c0")
    elif outward == "down":
        canvas.fill(FRect(rect.x, rect.bottom, rect.width, FRONT_HEIGHT * zoom), "#7cf0c0")
    canvas.glow(*rect.center, 66 * zoom, ALLY, 0.18)


def paint_prop(
    canvas: Canvas, camera: Camera, theme: str, rows: Rows, square: Square, grounded: bool = False
) -> None:
    """Debris, a lone structure as a pillar, or one of a run of structures as a unit of wall."""
    kind, rect, zoom = tile(rows, square), camera.tile(square), camera.zoom
    if kind == STRUCTURE and any(
        tile(rows, ahead(square, direction)) == STRUCTURE for direction in DIRECTIONS
    ):
        # It rises only a little, so that it does not hide what stands behind it.
        rise = _BLOCK_RISE * zoom
        below = tile(rows, ahead(square, "down")) == STRUCTURE
        canvas.fill(FRect(rect.x, rect.y - rise, rect.width, rect.height + rise), INK)
        whole = FRect(
            rect.x, rect.y - rise, rect.width, rect.height * 76 / 56 if below else rect.height + rise
        )
        with canvas.clipped(FRect(rect.x, rect.y - rise, rect.width, rect.height + rise)):
            _unit(canvas, theme, "block", whole)
        return
    names = _theme(theme)["debris" if kind == DEBRIS else "structures"]
    x, y = rect.centerx, rect.centery + camera.height * 19 / 56
    if grounded:
        shadow(canvas, x, y, 24 * zoom)
    canvas.figure(
        names[_scatter(square) // 3 % len(names)], x, y, (64 if kind == DEBRIS else 80) * zoom, Pose()
    )
