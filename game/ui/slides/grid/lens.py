"""A slide's camera. Up close it raises the canvas's scale, so that every line and label is drawn afresh."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect, Vector2

from components.grid import Square
from game.ui.battle.zobo.board.camera import PIXEL_STEP, TILE_HEIGHT, TILE_WIDTH, Camera
from game.ui.kit.canvas import Canvas, Point

CLOSEST = 3
# Round the squares: for a head and the number over it, for bars and a name, and for labels at the sides.
_ABOVE, _BELOW, _BESIDE = 58, 24, 36
# The rest of the fight stays in view if that costs no more than this share of the size.
_WORTH = 0.7


class GridShot(NamedTuple):
    # In the board's own units, of which a square is 64 wide.
    center: Point
    zoom: float

    def toward(self, goal: "GridShot", share: float) -> "GridShot":
        x, y = Vector2(self.center).lerp(goal.center, share)
        return goal if share >= 1 else GridShot((x, y), self.zoom + (goal.zoom - self.zoom) * share)


def _framing(squares: Sequence[Square], rect: FRect) -> GridShot:
    tiles = [FRect(x * TILE_WIDTH, y * TILE_HEIGHT, TILE_WIDTH, TILE_HEIGHT) for x, y in squares or [(0, 0)]]
    area = tiles[0].unionall(tiles).inflate(2 * _BESIDE, _ABOVE + _BELOW).move(0, (_BELOW - _ABOVE) / 2)
    return GridShot(area.center, min(CLOSEST, rect.width / area.width, rect.height / area.height))


def shot_of(squares: Sequence[Square], wider: Sequence[Square], rect: FRect) -> GridShot:
    close, wide = _framing(squares, rect), _framing(wider, rect)
    return wide if wide.zoom >= _WORTH * close.zoom else close


class Lens(Camera):
    """For a canvas of its `scale` that covers `rect` of the slide, with all `power` times as large."""

    def __init__(self, slide: Canvas, rect: FRect, columns: int, rows: int, shot: GridShot) -> None:
        tile = max(PIXEL_STEP, int(shot.zoom * TILE_WIDTH * slide.scale / PIXEL_STEP) * PIXEL_STEP)
        zoom = tile / TILE_WIDTH / slide.scale
        self.power = max(1, zoom)
        scale, (width, height) = slide.scale * self.power, slide.pixels(rect).size
        self.scale = scale
        super().__init__(FRect(0, 0, width / scale, height / scale), scale, columns, rows)
        # Room for the names under the last row.
        self._room.height += _BELOW - 12
        self._aim(shot.center, zoom / self.power)

    @property
    def can_pan(self) -> bool:
        return False

    def type_size(self, size: float) -> float:
        """What shows as `size` on the slide, or somewhat less when the figures are small."""
        return size * min(1, 0.45 + 0.3 * self.power * self.zoom) / self.power
