"""The room: floor, walls, lights and tiles, drawn from a theme's SVG files for just what is on screen."""

from collections.abc import Hashable
from functools import cache
from hashlib import blake2b
from itertools import product
from math import hypot

from pygame import FRect

from components.grid import ESCAPE, Direction, Square, Terrain
from game.ui.battle.zobo.board.backdrop import is_pictured, paint_backdrop, was_floor
from game.ui.battle.zobo.board.camera import FRONT_HEIGHT, SIDE_WIDTH, WALL_HEIGHT, Camera
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALLY
from game.ui.kit.tile_looks import Look, look_of
from game.ui.kit.tiles import ALONE, Joins, paint_exit, paint_look, paint_piece, theme_facts
from systems.core.pauses import may_pause
from systems.zobo.geometry import OUTSIDE, ahead, tile
from systems.zobo.terrain import tile_at

_LIGHT, _WINDOW = 2, 3
_WALLS = (_LIGHT, _WINDOW, _LIGHT, 4)
_SHADOW = "#080a18"
_EXIT_TURNS: dict[Direction, int] = {"left": 180, "right": 0, "down": 270, "up": 90}
_AROUND = tuple(step for step in product((-1, 0, 1), repeat=2) if step != (0, 0))

# By the tiles' marks.
Looks = dict[str, Look]


@cache
def _scatter(square: Square) -> int:
    """A number that looks random and is always the same for a square."""
    return int.from_bytes(blake2b(bytes(square), digest_size=2).digest())


def _looks(terrain: Terrain) -> Looks:
    return {kind.mark: look_of(kind) for kind in terrain.tiles}


def room_key(terrain: Terrain) -> Hashable:
    """Changes whenever the room must be painted again."""
    return terrain.signs, terrain.tiles, terrain.backdrop


def stands(terrain: Terrain, square: Square) -> bool:
    """Whether the tile there hides the feet of whoever is behind it."""
    found = tile_at(terrain, square)
    return found is not None and look_of(found).stands and not is_pictured(terrain, square)


def has_art(terrain: Terrain, square: Square) -> bool:
    """Whether the tile there is more than a piece of the room."""
    found = tile_at(terrain, square)
    return found is not None and not look_of(found).is_basic


def moving_squares(camera: Camera, terrain: Terrain) -> dict[Square, tuple[Look, int]]:
    """Those in view, each with its look and its luck."""
    looks = {mark: look for mark, look in _looks(terrain).items() if look.moves}
    return {
        (x, y): (looks[terrain.signs[y][x]], _scatter((x, y)))
        for x, y in (product(*camera.visible()) if looks else ())
        if terrain.signs[y][x] in looks and not is_pictured(terrain, (x, y))
    }


def paint_room(canvas: Canvas, camera: Camera, theme: str, terrain: Terrain, whole: bool = True) -> None:
    """Unless it is `whole`, what moves is left out."""
    if terrain.backdrop:
        paint_backdrop(canvas, camera, theme, terrain, terrain.backdrop)
        _paint_changes(canvas, camera, theme, terrain)
        paint_tiles(canvas, camera, theme, terrain, whole=whole)
        return
    columns, lines = camera.visible()
    zoom, looks = camera.zoom, _looks(terrain)
    # The floor's own puddles, holes and plaques would be taken for tiles, in a fight that has such tiles.
    decorated = all(look.is_basic for look in looks.values())
    for y, x in product(lines, columns):
        may_pause()
        luck, rect = _scatter((x, y)), camera.tile((x, y))
        number = 5 + luck // 7 % 4 if decorated and luck % 7 == 0 else 1 + luck % 4
        paint_piece(canvas, theme, f"floor-{number}", rect)
        if (x + y) % 2:
            canvas.fill(rect, "#ffffff", 0.035)
    for y in (-1, *lines):
        for edge in (-SIDE_WIDTH * zoom, camera.columns * camera.width):
            left, foot = camera.point(0, y + 1)
            height = WALL_HEIGHT * zoom if y < 0 else camera.height
            paint_piece(canvas, theme, "side", FRect(left + edge, foot - height, SIDE_WIDTH * zoom, height))
    bottom = camera.point(0, camera.rows)[1]
    for left in (
        camera.point(0, 0)[0] - SIDE_WIDTH * zoom,
        camera.point(camera.columns - 1, 0)[0] + SIDE_WIDTH * zoom,
    ):
        paint_piece(canvas, theme, "front", FRect(left, bottom, camera.width, FRONT_HEIGHT * zoom))
    for x in columns:
        paint_piece(
            canvas, theme, "front", FRect(camera.point(x, 0)[0], bottom, camera.width, FRONT_HEIGHT * zoom)
        )
    _paint_back_wall(canvas, camera, theme, columns)
    _shade_edges(canvas, camera)
    for y, x in product(lines, columns):
        if terrain.rows[y][x] == ESCAPE or looks[terrain.signs[y][x]].form == "exit":
            _paint_exit(canvas, camera, terrain, (x, y))
    paint_tiles(canvas, camera, theme, terrain, whole=whole)


def _shade_edges(canvas: Canvas, camera: Camera) -> None:
    """In a room that can be panned the shade belongs to the squares, so that it moves with them."""
    view = camera.viewport
    if not camera.can_pan:
        with canvas.clipped(camera.tile((0, 0), (camera.columns, camera.rows))):
            canvas.put(raster.vignette(canvas.px(view.width), canvas.px(view.height)), view.x, view.y)
        return
    for x, y in product(*camera.visible()):
        may_pause()
        out = hypot((x + 0.5) / camera.columns - 0.5, (y + 0.5) / camera.rows - 0.5)
        if shade := round(max(0, out - 0.25) * 40) / 50:
            canvas.fill(camera.tile((x, y)), _SHADOW, shade)


def _paint_changes(canvas: Canvas, camera: Camera, theme: str, terrain: Terrain) -> None:
    """A tile that is no longer what the picture shows has its own look, on the theme's floor."""
    looks = _looks(terrain)
    for x, y in product(*camera.visible()):
        if not is_pictured(terrain, (x, y)):
            look = looks[terrain.signs[y][x]]
            # Fire may burn on the picture's own floor, but a wall that has fallen must be gone from it.
            if look.form == "floor" or not was_floor(terrain, (x, y)):
                paint_piece(canvas, theme, "floor-1", camera.tile((x, y)))
            if terrain.rows[y][x] == ESCAPE or look.form == "exit":
                _paint_exit(canvas, camera, terrain, (x, y))


def _paint_back_wall(canvas: Canvas, camera: Camera, theme: str, columns: range) -> None:
    facts, zoom, width = theme_facts(theme), camera.zoom, camera.width
    # Mirrored about the middle of the room.
    kinds = {x: _WALLS[min(x, camera.columns - 1 - x) % len(_WALLS)] for x in columns}
    for x, kind in kinds.items():
        left, top = camera.point(x, 0)
        paint_piece(
            canvas, theme, f"wall-{kind}", FRect(left, top - WALL_HEIGHT * zoom, width, WALL_HEIGHT * zoom)
        )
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


def _paint_exit(canvas: Canvas, camera: Camera, terrain: Terrain, square: Square) -> None:
    rect, zoom = camera.tile(square), camera.zoom
    outward = next((way for way in _EXIT_TURNS if tile(terrain.rows, ahead(square, way)) == OUTSIDE), None)
    paint_exit(canvas, rect, _EXIT_TURNS[outward] if outward else None, labelled=zoom >= 0.7)
    if outward in ("left", "right"):
        x = rect.x - SIDE_WIDTH * zoom if outward == "left" else rect.right
        canvas.fill(FRect(x, rect.y, SIDE_WIDTH * zoom, rect.height), "#7cf0c0")
    elif outward == "down":
        canvas.fill(FRect(rect.x, rect.bottom, rect.width, FRONT_HEIGHT * zoom), "#7cf0c0")
    canvas.glow(*rect.center, 66 * zoom, ALLY, 0.18)


def paint_tiles(
    canvas: Canvas, camera: Camera, theme: str, terrain: Terrain, grounded: bool = True, whole: bool = True
) -> None:
    """The light that the tiles cast, then those that lie flat, then those that stand."""
    looks, (columns, lines) = _looks(terrain), camera.visible()
    shown = [((x, y), looks[terrain.signs[y][x]]) for y, x in product(lines, columns)]
    shown = [item for item in shown if not (grounded and is_pictured(terrain, item[0]))]
    with canvas.clipped(camera.tile((0, 0), (camera.columns, camera.rows))):
        for square, look in shown:
            if look.glow:
                canvas.glow(*camera.middle(square), 56 * camera.zoom, look.glow, 0.26)
    for square, look in sorted(shown, key=lambda item: item[1].stands):
        if look.form != "floor":
            _paint_square(canvas, camera, theme, terrain, looks, square, grounded, whole)


def paint_prop(canvas: Canvas, camera: Camera, theme: str, terrain: Terrain, square: Square) -> None:
    """A standing tile again, over whoever is behind it."""
    _paint_square(canvas, camera, theme, terrain, _looks(terrain), square, grounded=False)


def _paint_square(
    canvas: Canvas, camera: Camera, theme: str, terrain: Terrain, looks: Looks, square: Square,
    grounded: bool, whole: bool = True,
) -> None:  # fmt: skip
    may_pause()
    look, joins = looks[tile(terrain.signs, square)], _joins(terrain, looks, square)
    paint_look(
        canvas, camera.tile(square), theme, look, joins, _scatter(square), grounded, camera.zoom, whole
    )


def _joins(terrain: Terrain, looks: Looks, square: Square) -> Joins:
    (x, y), look = square, looks[tile(terrain.signs, square)]
    if look.form not in ("pool", "line", "wall"):
        return ALONE
    around = (((dx, dy), looks.get(tile(terrain.signs, (x + dx, y + dy)))) for dx, dy in _AROUND)
    return frozenset(
        step for step, other in around if other and (other == look or (look.form == "wall" and other.in_wall))
    )
