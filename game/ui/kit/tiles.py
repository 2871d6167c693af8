"""Draws one square's tile, on the board or by itself."""

from functools import cache
from itertools import product
from math import ceil
from typing import Any

import pygame
from pygame import FRect

import assets
from components.grid import Square, Tile
from game.ui.kit import figures, raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import ALLY, GOLD, INK, TEXT
from game.ui.kit.store import kept
from game.ui.kit.tile_looks import Look, look_of
from game.ui.kit.tile_motion import posed
from game.ui.kit.widgets import shadow

# The steps from a square to those round it that have the same tile.
Joins = frozenset[Square]
ALONE: Joins = frozenset()
UP, DOWN, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)

WIDTH, HEIGHT = 64, 56
_FRAME_PITCH = 96
_POOL_ALONE, _POOL_ACROSS, _POOL_DOWN, _POOL_CROSSING, _POOL_OPEN, _POOL_DETAILS = range(6)
# A line's frames, back to front. The post is always there.
_LINE_ARMS = (UP, LEFT, RIGHT, None, DOWN)
_BLOCK_RISE = 10
# By itself, a standing tile is this much smaller than its square, so that its top stays inside.
_SHRUNK = 0.78


@cache
def theme_facts(theme: str) -> dict[str, Any]:
    return assets.read_toml("themes", theme, "theme.toml")


def paint_piece(canvas: Canvas, theme: str, name: str, rect: FRect) -> None:
    """One of a theme's drawings, such as a floor or a wall."""
    art = raster.artwork(f"themes/{theme}/{name}", canvas.px(rect.width), canvas.px(rect.height))
    canvas.put(art, rect.x, rect.y)


def paint_tile(canvas: Canvas, rect: FRect, theme: str, tile: Tile) -> None:
    """A tile by itself on the theme's floor, wholly inside any rect: for palettes, lists and tooltips."""
    canvas.stamp(_paint_swatch, rect, theme, look_of(tile))


def _paint_swatch(canvas: Canvas, rect: FRect, theme: str, look: Look) -> None:
    paint_piece(canvas, theme, "floor-1", rect)
    zoom = min(rect.width / WIDTH, rect.height / HEIGHT) * (_SHRUNK if look.stands else 1)
    square = FRect(0, 0, WIDTH * zoom, HEIGHT * zoom).move_to(center=rect.center)
    if look.form == "exit":
        paint_exit(canvas, rect, None, labelled=False)
    elif look.form == "wall":
        paint_piece(canvas, theme, "block", rect)
    else:
        paint_look(canvas, square.move(0, 6 * zoom if look.stands else 0), theme, look)


def paint_exit(canvas: Canvas, rect: FRect, turn: int | None, labelled: bool) -> None:
    """`turn` is the angle of the way out, if the square is on the room's edge."""
    zoom = min(rect.width / WIDTH, rect.height / HEIGHT)
    canvas.box(rect.inflate(-3, -3), "#12483f", ALLY, line=2)
    icon, y = "escape" if turn is None else "rush", rect.centery - (7 * zoom if labelled else 0)
    canvas.icon(icon, rect.centerx, y, 26 * zoom, "#a8ffe0", turn or 0)
    if labelled:
        canvas.text("ESCAPE", rect.centerx, rect.centery + 15 * zoom, 13 * zoom, "#c9ffec", "display", 0.5)


def paint_look(
    canvas: Canvas, rect: FRect, theme: str, look: Look, joins: Joins = ALONE, luck: int = 0,
    grounded: bool = True, zoom: float | None = None, whole: bool = True,
) -> None:  # fmt: skip
    """A look on the square `rect`, which it may rise above. `luck` chooses among its variants.

    Unless it is `whole`, what moves is left for `paint_moving`.
    """
    zoom = zoom or rect.width / WIDTH
    if look.form == "wall" and joins & {UP, DOWN, LEFT, RIGHT}:
        _paint_block(canvas, rect, theme, DOWN in joins, zoom)
    elif look.form in ("wall", "heap"):
        names = theme_facts(theme)["structures" if look.form == "wall" else "debris"]
        height = 80 if look.form == "wall" else 64
        _paint_figure(canvas, rect, names[luck // 3 % len(names)], height, zoom, grounded)
    elif look.form == "figure":
        _paint_figure(canvas, rect, look.art, 68 if look.stands else 50, zoom, grounded)
    elif look.form == "picture":
        canvas.put(figures.lying(look.art, canvas.px(rect.width), canvas.px(rect.height)), rect.x, rect.y)
    elif look.form in ("plain", "pool", "line"):
        if look.stands:
            # It keeps its height on a floor that is seen from low down.
            rect = FRect(rect.x, rect.bottom - HEIGHT * zoom, rect.width, HEIGHT * zoom)
        variant = _variant(look, luck) if whole or not look.moves else None
        if variant is None and look.form != "pool":
            return
        size = max(1, canvas.px(rect.width)), max(1, canvas.px(rect.height))
        art = _assembled(theme, look, joins, variant, size)
        canvas.put(art, rect.x, rect.y - (art.height - size[1]) / canvas.scale)
        _paint_signs(canvas, rect, look, zoom)


def _variant(look: Look, luck: int) -> int:
    return min(luck % look.variants, luck // look.variants % look.variants)


def paint_moving(canvas: Canvas, rect: FRect, theme: str, look: Look, luck: int, beat: int | None) -> None:
    """What moves of a look, at one beat of its loop or at rest."""
    size = max(1, canvas.px(rect.width)), max(1, canvas.px(rect.height))
    canvas.put(_moving(theme, look, _variant(look, luck), beat, size), rect.x, rect.y)


@kept
def _moving(theme: str, look: Look, variant: int, beat: int | None, size: tuple[int, int]) -> pygame.Surface:
    drawing = raster.source(look.art.format(theme=theme))[1]
    left = (variant + (_POOL_DETAILS if look.form == "pool" else 0)) * _FRAME_PITCH
    # The frames before its own are out of sight, and slow to read.
    drawing = drawing[drawing.index(f'<g transform="translate({left} 0)">') if left else 0 :]
    art = raster.render(
        drawing if beat is None else posed(drawing, beat), f"{left} 0 {WIDTH} {HEIGHT}", *size
    )
    return _dyed(art, look) if look.dye else art


def _paint_figure(canvas: Canvas, rect: FRect, name: str, height: float, zoom: float, grounded: bool) -> None:
    x, y = rect.centerx, rect.centery + rect.height * 19 / HEIGHT
    if grounded:
        shadow(canvas, x, y, 24 * zoom)
    canvas.figure(name, x, y, height * zoom, Pose())


def _paint_block(canvas: Canvas, rect: FRect, theme: str, continues: bool, zoom: float) -> None:
    """A unit of wall. It rises only a little, so that it does not hide what stands behind it."""
    rise = _BLOCK_RISE * zoom
    seen = FRect(rect.x, rect.y - rise, rect.width, rect.height + rise)
    canvas.fill(seen, INK)
    with canvas.clipped(seen):
        height = rect.height * 76 / HEIGHT if continues else seen.height
        paint_piece(canvas, theme, "block", FRect(seen.topleft, (seen.width, height)))


def _paint_signs(canvas: Canvas, rect: FRect, look: Look, zoom: float) -> None:
    if look.cracked:
        canvas.put(
            raster.artwork("tiles/cracks", canvas.px(rect.width), canvas.px(rect.height)), rect.x, rect.y
        )
    if look.sign:
        y = rect.y + rect.height * (0.4 if look.stands else 0.52)
        canvas.text(look.sign, rect.centerx, y, max(10, 26 * zoom), TEXT, "medium", 0.5, outlined=True)
    if look.badge:
        x, y = rect.right - 11 * zoom, rect.bottom - 11 * zoom
        canvas.disc(x, y, 9 * zoom, INK, GOLD, 1)
        canvas.icon("trigger", x, y - 0.5 * zoom, 12 * zoom, GOLD)


def _frame(path: str, number: int, size: tuple[int, int]) -> pygame.Surface:
    """One frame of a strip: a square of `size` pixels, under its headroom."""
    width, height = size
    headroom = ceil(height / 2)
    top = headroom * HEIGHT / height
    return raster.artwork(
        path, width, height + headroom, f"{number * _FRAME_PITCH} {-top} {WIDTH} {HEIGHT + top}"
    )


@kept
def _assembled(
    theme: str, look: Look, joins: Joins, variant: int | None, size: tuple[int, int]
) -> pygame.Surface:
    path = look.art.format(theme=theme)
    if look.form == "pool":
        surface = _pool(path, joins, size)
        if variant is not None:
            surface.blit(_frame(path, _POOL_DETAILS + variant, size))
    elif look.form == "line":
        surface = _line(path, joins, size)
    else:
        surface = _frame(path, variant or 0, size)
    return _dyed(surface, look) if look.dye else surface


def _pool(path: str, joins: Joins, size: tuple[int, int]) -> pygame.Surface:
    """Each quarter has a rim on whichever of its sides, or its corner, the pool does not go on."""
    (width, height), headroom = size, ceil(size[1] / 2)
    surface = raster.glass(width, height + headroom)
    for dx, dy in product((-1, 1), repeat=2):
        across, down = (dx, 0) in joins, (0, dy) in joins
        if across and down:
            number = _POOL_OPEN if (dx, dy) in joins else _POOL_CROSSING
        else:
            number = _POOL_ACROSS if across else _POOL_DOWN if down else _POOL_ALONE
        left, right = (0, width // 2) if dx < 0 else (width // 2, width)
        top, bottom = (0, height // 2) if dy < 0 else (height // 2, height)
        quarter = pygame.Rect(left, headroom + top, right - left, bottom - top)
        surface.blit(_frame(path, number, size), quarter, quarter)
    return surface


def _line(path: str, joins: Joins, size: tuple[int, int]) -> pygame.Surface:
    arms = joins & {UP, DOWN, LEFT, RIGHT}
    if len(arms) < 2:
        # An end runs on to the edge of its square, so that the whole square looks closed.
        arms = frozenset((UP, DOWN) if arms & {UP, DOWN} else (LEFT, RIGHT))
    surface = raster.glass(*_frame(path, 0, size).size)
    for number, arm in enumerate(_LINE_ARMS):
        if arm is None or arm in arms:
            surface.blit(_frame(path, number, size))
    return surface


def _dyed(surface: pygame.Surface, look: Look) -> pygame.Surface:
    dyed = pygame.transform.grayscale(surface)
    if not look.sign:
        # Art in colour is darker in grey than the default looks, which are drawn to be dyed.
        dyed.blit(dyed.copy(), special_flags=pygame.BLEND_RGB_ADD)
    dyed.fill(look.dye, special_flags=pygame.BLEND_RGB_MULT)
    return dyed
