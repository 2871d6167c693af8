"""Which part of the board shows, and how large."""

import math
from collections.abc import Iterable

from pygame import FRect

from components.grid import Square
from game.ui.kit.canvas import Point

TILE_WIDTH, TILE_HEIGHT = 64, 56
WALL_HEIGHT, SIDE_WIDTH, FRONT_HEIGHT = 68, 16, 12
# A tile whose width in pixels is a multiple of this has a whole height too, so no seams show.
PIXEL_STEP = 8
WIDEST_ZOOM, CLOSEST_ZOOM, CLOSEST_FIT = 0.25, 2.0, 1.75
READABLE_ZOOM = 0.5


class Camera:
    def __init__(self, viewport: FRect, scale: float, columns: int, rows: int) -> None:
        self.viewport, self._scale = viewport, scale
        self.columns, self.rows = columns, rows
        height = WALL_HEIGHT + rows * TILE_HEIGHT + FRONT_HEIGHT
        self._room = FRect(-SIDE_WIDTH, -WALL_HEIGHT, columns * TILE_WIDTH + 2 * SIDE_WIDTH, height)
        # The zoom at which all of it just fits.
        self._whole = self._zoom_for(self._room)
        # True once the user has chosen a zoom.
        self.steered = False
        self.fit()

    @property
    def key(self) -> tuple[float, ...]:
        return (self.zoom, *self._origin)

    @property
    def shows_all(self) -> bool:
        return self.zoom <= self._whole

    @property
    def can_pan(self) -> bool:
        return not self.shows_all

    def _zoom_for(self, area: FRect) -> float:
        return min(self.viewport.width / area.width, self.viewport.height / area.height)

    def _aim(self, center: Point, zoom: float) -> None:
        tile = max(PIXEL_STEP, int(zoom * TILE_WIDTH * self._scale / PIXEL_STEP + 1e-6) * PIXEL_STEP)
        self.zoom = tile / TILE_WIDTH / self._scale
        self.width, self.height = TILE_WIDTH * self.zoom, TILE_HEIGHT * self.zoom
        seen = FRect(0, 0, self.viewport.width / self.zoom, self.viewport.height / self.zoom)
        seen.center = center
        self._center = seen.clamp(self._room).center
        self._origin = [
            round((self.viewport.center[axis] - self._center[axis] * self.zoom) * self._scale) / self._scale
            for axis in (0, 1)
        ]

    def fit(self) -> None:
        self._aim(self._room.center, max(WIDEST_ZOOM, min(CLOSEST_FIT, self._zoom_for(self._room))))

    def frame(self, squares: Iterable[Square]) -> None:
        """Show the whole room if it is readable so, and otherwise these squares."""
        self.fit()
        tiles = [FRect(x * TILE_WIDTH, y * TILE_HEIGHT, TILE_WIDTH, TILE_HEIGHT) for x, y in squares]
        if self.zoom < 0.7 and tiles:
            area = tiles[0].unionall(tiles).inflate(2 * TILE_WIDTH, 1.5 * TILE_HEIGHT)
            # Heads and the legend need more room above than feet do below.
            area.y -= TILE_HEIGHT * 0.4
            self._aim(area.center, max(self.zoom, READABLE_ZOOM, min(0.9, self._zoom_for(area))))

    def zoom_by(self, steps: int, around: Point | None = None) -> None:
        least = max(WIDEST_ZOOM, min(CLOSEST_FIT, self._zoom_for(self._room)))
        change = max(self.zoom * 0.2, PIXEL_STEP / TILE_WIDTH / self._scale)
        before, self.steered = self.zoom, True
        self._aim(self._center, max(least, min(CLOSEST_ZOOM, self.zoom + steps * change)))
        if around:
            grown = self.zoom / before - 1
            self.pan((around[0] - self.viewport.centerx) * grown, (around[1] - self.viewport.centery) * grown)

    def pan(self, dx: float, dy: float) -> None:
        self._aim((self._center[0] + dx / self.zoom, self._center[1] + dy / self.zoom), self.zoom)

    def reveal(self, square: Square) -> None:
        wanted = self.tile(square).inflate(2 * self.width, 2 * self.height)
        moved = wanted.clamp(self.viewport)
        self.pan(wanted.x - moved.x, wanted.y - moved.y)

    def point(self, x: float, y: float) -> Point:
        """The screen position of a point given in squares."""
        return self._origin[0] + x * self.width, self._origin[1] + y * self.height

    def middle(self, square: tuple[float, float]) -> Point:
        return self.point(square[0] + 0.5, square[1] + 0.5)

    def tile(self, square: Square, size: tuple[int, int] = (1, 1)) -> FRect:
        return FRect(self.point(*square), (self.width * size[0], self.height * size[1]))

    def square_at(self, point: Point) -> Square | None:
        x, y = self._cell(point)
        return (
            (x, y)
            if self.viewport.collidepoint(point) and 0 <= x < self.columns and 0 <= y < self.rows
            else None
        )

    def _cell(self, point: Point) -> Square:
        return math.floor((point[0] - self._origin[0]) / self.width), math.floor(
            (point[1] - self._origin[1]) / self.height
        )

    def visible(self) -> tuple[range, range]:
        """The columns and rows on screen, and the row below, whose props reach up into view."""
        left, top = self._cell(self.viewport.topleft)
        right, bottom = self._cell(self.viewport.bottomright)
        return range(max(0, left), min(self.columns, right + 1)), range(
            max(0, top), min(self.rows, bottom + 2)
        )


class LowCamera(Camera):
    """Lays the whole room flat along the foot of the viewport, with its figures at full height."""

    _DEPTH, _MARGIN = 147, 24

    def fit(self) -> None:
        view = self.viewport
        self.width = min(80, (view.width - 2 * self._MARGIN) // self.columns)
        self.height, self.zoom = self._DEPTH // self.rows, self.width / TILE_WIDTH * 0.95
        self._origin = [view.centerx - self.width * self.columns / 2, view.bottom - self._DEPTH - 18]
