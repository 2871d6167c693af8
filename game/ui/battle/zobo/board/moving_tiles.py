"""Keeps fire, water and the like moving in the board's cached floor, under its tells and marks.

The room is painted without what moves. As a square's beat changes, that square alone is put together again:
the room, the tile, and then the marks, from two copies of them: on black, which gives the light that they
add, and on white, which gives how much they let through.
"""

from collections.abc import Callable
from copy import copy

from pygame import BLEND_RGB_ADD, BLEND_RGB_MULT, BLEND_RGB_SUB, Surface

from components.grid import Square, Terrain
from game.ui.battle.shared.motion import is_calm
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.scenery import moving_squares, paint_prop, stands
from game.ui.kit.canvas import Canvas
from game.ui.kit.tile_motion import BEATS, BEATS_A_SECOND
from game.ui.kit.tiles import paint_moving

# Squares take their turns over this many frames, so that no frame has them all to draw.
_SHIFTS = 6


def beat_of(square: Square, clock: float) -> int | None:
    """None is the drawing at rest."""
    if is_calm():
        return None
    x, y = square
    return (int(clock * BEATS_A_SECOND + (x + 2 * y) % _SHIFTS / _SHIFTS) + (x + y) % 3 * 4) % BEATS


class MovingTiles:
    def __init__(self, theme: str) -> None:
        self._theme, self._clock = theme, 0.0
        self._laid: _Laid | None = None

    def lay(
        self, floor: Canvas, room: Surface, camera: Camera, terrain: Terrain,
        paint_marks: Callable[[Canvas], object],
    ) -> None:  # fmt: skip
        """On a floor that is being painted, after its room and before its marks."""
        self._laid = _Laid(floor, room, camera, self._theme, terrain, self._clock, paint_marks)

    def advance(self, canvas: Canvas, clock: float) -> None:
        """Brings the floor up to date, and `canvas`, which already shows it."""
        self._clock = clock
        if self._laid:
            self._laid.advance(canvas, clock)


class _Laid:
    def __init__(
        self, floor: Canvas, room: Surface, camera: Camera, theme: str, terrain: Terrain, clock: float,
        paint_marks: Callable[[Canvas], object],
    ) -> None:  # fmt: skip
        self._floor, self._room, self._camera, self._theme = floor, room, copy(camera), theme
        self._terrain, self._paint_marks = terrain, paint_marks
        self._squares = moving_squares(camera, terrain)
        self._beats: dict[Square, int | None] = {}
        self._copies: list[Canvas] = []
        # The floor may be painted again at once, as in a pan, and then the copies would be wasted.
        self._is_fresh = True
        for square in self._squares:
            self._paint_tile(square, beat_of(square, clock))

    def _paint_tile(self, square: Square, beat: int | None) -> None:
        rect, before = self._camera.tile(square), (square[0], square[1] + 1)
        self._beats[square] = beat
        with self._floor.clipped(rect):
            paint_moving(self._floor, rect, self._theme, *self._squares[square], beat)
            if stands(self._terrain, before):
                paint_prop(self._floor, self._camera, self._theme, self._terrain, before)

    def advance(self, canvas: Canvas, clock: float) -> None:
        if self._is_fresh or not self._squares:
            self._is_fresh = False
            return
        if len(self._copies) < 2:
            self._copy_marks()
            return
        floor, (added, through) = self._floor.surface, self._copies
        for square, shown in self._beats.items():
            if (beat := beat_of(square, clock)) == shown:
                continue
            rect = self._camera.tile(square).clip(self._camera.viewport)
            if not (area := self._floor.pixels(rect).clip(floor.get_rect())):
                continue
            floor.blit(self._room, area, area)
            self._paint_tile(square, beat)
            floor.blit(through.surface, area, through.pixels(rect), BLEND_RGB_MULT)
            floor.blit(added.surface, area, added.pixels(rect), BLEND_RGB_ADD)
            canvas.put(floor.subsurface(area), rect.x, rect.y)
        # Or the floor's own canvas would go on noting what has been drawn on it.
        self._floor.begin_frame(afresh=True)

    def _copy_marks(self) -> None:
        """One copy a frame."""
        floor, tiles = self._floor, [self._camera.tile(square) for square in self._squares]
        rect = tiles[0].unionall(tiles)
        made = Canvas(Surface(floor.pixels(rect).size), floor.scale, (floor.px(rect.x), floor.px(rect.y)))
        made.rect = floor.rect
        made.surface.fill("#ffffff" if self._copies else "#000000")
        self._paint_marks(made)
        for black in self._copies:
            made.surface.blit(black.surface, (0, 0), None, BLEND_RGB_SUB)
        self._copies.append(made)
