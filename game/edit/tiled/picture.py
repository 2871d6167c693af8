"""Draws a map's own art as one picture, which covers the board exactly."""

import io
import math
from collections import Counter
from collections.abc import Container

from PIL import Image, ImageChops
from pytiled_parser import Color, ImageLayer

from game.edit.tiled.files import Files
from game.edit.tiled.model import Level, Map, Sheet, Stamp, Thing
from game.edit.tiled.shapes import bounds, outline, size_of
from game.errors import refuse

MOST_SIDE = 4096
# The pixels that may be drawn in all, as a few large tiles can be laid many times; and in one piece.
MOST_WORK, _MOST_AT_ONCE, _LEAST_WORK = 600_000_000, 40_000_000, 1000


def draw(board: Map, files: Files, left_out: Container[Thing]) -> Image.Image | None:
    """None if the map shows nothing."""
    painter = _Painter(board, files)
    for level in board.levels:
        if level.is_shown and level.tint[3]:
            painter.paint(level, [thing for thing in level.things if thing not in left_out])
    if painter.canvas.getbbox() is None:
        return None
    if board.color is None:
        return painter.canvas
    return Image.alpha_composite(Image.new("RGBA", painter.canvas.size, board.color), painter.canvas)


def as_png(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()


class _Painter:
    def __init__(self, board: Map, files: Files) -> None:
        self._board, self._files, self._work = board, files, 0
        (width, height), (columns, rows) = board.cell, board.size
        shrink = min(1, MOST_SIDE / max(width * columns, height * rows))
        # Whole pixels to a square, so that no seam opens between tiles.
        cell = max(1, int(width * shrink)), max(1, int(height * shrink))
        self._scale = cell[0] / width, cell[1] / height
        self.canvas = Image.new("RGBA", (cell[0] * columns, cell[1] * rows))

    def paint(self, level: Level, things: list[Thing]) -> None:
        if isinstance(level.layer, ImageLayer):
            self._paint_image(level, level.layer)
        self._paint_tiles(level)
        if getattr(level.layer, "draw_order", "") != "index":
            things.sort(key=lambda thing: thing.shape.coordinates.y)
        for thing in things:
            if thing.stamp and thing.shape.visible:
                self._paint_object(level, thing, thing.stamp)

    def _spend(self, size: tuple[float, float], times: int = 1) -> None:
        """Before the work, so that too much of it is refused at once."""
        self._work += times * max(pixels := int(size[0] * size[1]), _LEAST_WORK)
        if pixels > _MOST_AT_ONCE or self._work > MOST_WORK:
            limit = f"{MOST_WORK:,} pixels drawn, or {_MOST_AT_ONCE:,} in one piece"
            raise refuse(str(self._files.map), f"the map's art is over the limit of {limit}")

    def _put(self, image: Image.Image, x: float, y: float) -> None:
        left, top = math.floor(x * self._scale[0] + 0.5), math.floor(y * self._scale[1] + 0.5)
        if -image.width < left < self.canvas.width and -image.height < top < self.canvas.height:
            self.canvas.alpha_composite(image, (left, top))

    def _ready(self, image: Image.Image, size: tuple[float, float], level: Level) -> Image.Image:
        """At the picture's scale, and with the layer's tint and opacity."""
        width, height = (max(1, round(abs(side) * by)) for side, by in zip(size, self._scale, strict=True))
        self._spend((width, height))
        method = Image.Resampling.NEAREST if width >= image.width else Image.Resampling.BOX
        image = image.resize((width, height), method)
        if min(level.tint) < 1:
            tint = Image.new("RGBA", image.size, tuple(round(255 * part) for part in level.tint))
            image = ImageChops.multiply(image, tint)
        return image

    def _paint_tiles(self, level: Level) -> None:
        board, (left, top) = self._board, self._board.shift(level)
        across, down = -1 if "left" in board.render_order else 1, -1 if "up" in board.render_order else 1
        ready: dict[Stamp, tuple[Image.Image, float, float]] = {}
        kept, uses = 0, Counter(level.stamps.values())
        for x, y in sorted(level.stamps, key=lambda square: (square[1] * down, square[0] * across)):
            if (stamp := level.stamps[x, y]) not in ready:
                if kept > _MOST_AT_ONCE // 4:
                    ready, kept = {}, 0
                image, tileset = self._cut(stamp), stamp.sheet.tileset
                size = board.cell if tileset.tile_render_size == "grid" else image.size
                nudge = tileset.tile_offset or (0, 0)
                # A tile stands on its square's bottom left corner.
                ready[stamp] = self._ready(image, size, level), nudge[0], nudge[1] - size[1]
                self._spend(ready[stamp][0].size, uses.pop(stamp, 0))
                kept += math.prod(ready[stamp][0].size)
            image, right, lower = ready[stamp]
            self._put(image, left + x * board.cell[0] + right, top + (y + 1) * board.cell[1] + lower)

    def _paint_object(self, level: Level, thing: Thing, stamp: Stamp) -> None:
        art, size = self._cut(stamp), size_of(thing)
        image = self._ready(art, size, level)
        if thing.shape.rotation:
            self._spend((sum(image.size), sum(image.size) / 2))
            image = image.rotate(-thing.shape.rotation, expand=True)
        left, top, right, bottom = bounds(outline(self._board, level, thing))
        # The tileset's offset is scaled and turned with the object.
        across, down = stamp.sheet.tileset.tile_offset or (0, 0)
        nudge = complex(across * size[0] / art.width, down * size[1] / art.height)
        turn = math.radians(thing.shape.rotation)
        nudge *= complex(math.cos(turn), math.sin(turn))
        x = (left + right - image.width / self._scale[0]) / 2 + nudge.real
        self._put(image, x, (top + bottom - image.height / self._scale[1]) / 2 + nudge.imag)

    def _paint_image(self, level: Level, layer: ImageLayer) -> None:
        art = self._files.picture(self._files.map, str(layer.image))
        self._spend(art.size)
        image = self._ready(_keyed(art, layer.transparent_color), art.size, level)
        starts = []
        for axis, repeats in enumerate((layer.repeat_x, layer.repeat_y)):
            start, step = round(self._board.shift(level)[axis] * self._scale[axis]), image.size[axis]
            spots = range(start % step - step, self.canvas.size[axis], step) if repeats else [start]
            starts.append([spot / self._scale[axis] for spot in spots])
        self._spend(image.size, len(starts[0]) * len(starts[1]))
        for y in starts[1]:
            for x in starts[0]:
                self._put(image, x, y)

    def _cut(self, stamp: Stamp) -> Image.Image:
        tile = stamp.tile
        # An animated tile shows its first frame.
        image = self._art(stamp.sheet, tile.animation[0].tile_id if tile and tile.animation else stamp.number)
        flips = Image.Transpose.TRANSPOSE, Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM
        for flip, is_set in zip(flips, (stamp.transposed, stamp.mirrored, stamp.upturned), strict=True):
            image = image.transpose(flip) if is_set else image
        return image

    def _art(self, sheet: Sheet, number: int) -> Image.Image:
        tileset, tile = sheet.tileset, (sheet.tileset.tiles or {}).get(number)
        if tile and tile.image:
            whole = self._files.picture(sheet.file, str(tile.image))
            left, top = tile.x, tile.y
            is_part = (tile.width, tile.height) != (tile.image_width, tile.image_height)
            width, height = (tile.width, tile.height) if is_part else whole.size
        elif tileset.image:
            whole = self._files.picture(sheet.file, str(tileset.image))
            width, height, gap = tileset.tile_width, tileset.tile_height, tileset.spacing
            row, column = divmod(number, max(1, (whole.width - tileset.margin + gap) // (width + gap)))
            left, top = tileset.margin + column * (width + gap), tileset.margin + row * (height + gap)
        else:
            raise refuse(str(sheet.file), f"the map uses tile {number}, which its tileset no longer has")
        if not (0 <= left < left + width <= whole.width and 0 <= top < top + height <= whole.height):
            raise refuse(str(sheet.file), f"the map uses tile {number}, which is off its tileset's picture")
        self._spend((width, height))
        return _keyed(whole.crop((left, top, left + width, top + height)), tileset.transparent_color)


def _keyed(image: Image.Image, clear: Color | None) -> Image.Image:
    """With one colour made transparent."""
    if clear is None:
        return image
    others = image.convert("RGB")
    others.info["transparency"] = tuple(clear[:3])
    keyed = others.convert("RGBA")
    keyed.putalpha(ImageChops.darker(keyed.getchannel("A"), image.getchannel("A")))
    return keyed
