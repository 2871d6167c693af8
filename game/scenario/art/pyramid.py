"""A large picture, held as compressed pieces at halving sizes, so that any part is quick to draw."""

import io
import warnings
from functools import lru_cache
from itertools import product
from math import ceil, floor, log2

from PIL import ExifTags, Image

from game.scenario.art.raster import DAMAGE, TURNS, identified

MAX_SIDE, MAX_PIXELS = 16_000, 80_000_000
# Pillow holds a WebP four times over as it reads it.
MAX_WEBP_PIXELS = 25_000_000
_PIECE = 512
# A picture of no more pixels than this is held exactly.
_EXACT = 2048 * 2048
# What shows through: a dark ground, or paper under a drawing that is all dark lines.
_DARK, _PAPER, _INKY = "#14121f", "#d9cfb8", 40
# Left, top, right and bottom.
Box = tuple[float, float, float, float]
Size = tuple[int, int]


class Pyramid:
    def __init__(self, data: bytes, most: int = MAX_SIDE) -> None:
        """Upright and opaque. Raises ValueError, with words that follow the picture's name."""
        # Pillow warns of a large picture, which has our own limits, and of a damaged EXIF note.
        with warnings.catch_warnings(action="ignore"):
            image = identified(data, most)
            if max(image.size) > most or image.width * image.height > MAX_PIXELS:
                limit = f"{most} a side and {MAX_PIXELS // 1_000_000} million in all"
                raise ValueError(f"is {image.width}×{image.height} pixels, over the limit of {limit}")
            if image.format == "WEBP" and image.width * image.height > MAX_WEBP_PIXELS:
                limit = f"{MAX_WEBP_PIXELS // 1_000_000} million for a WebP; save it as a JPEG"
                raise ValueError(f"is {image.width}×{image.height} pixels, over the limit of {limit}")
            try:
                image.load()
                way = image.getexif().get(ExifTags.Base.Orientation, 1)
            except DAMAGE:
                raise ValueError("is cut short or damaged") from None
        way = way if way in TURNS else 1
        self.size: Size = (image.height, image.width) if way > 4 else image.size
        self.is_exact = image.width * image.height <= _EXACT
        self._levels: list[tuple[Size, dict[Size, bytes]]] = []
        ground, size = _ground(image), self.size
        while not self._levels or max(self._levels[-1][0]) > _PIECE:
            # A piece at a time, as a copy of the whole would double the memory that it takes.
            half, pieces = Image.new("RGB", (ceil(size[0] / 2), ceil(size[1] / 2))), {}
            for x, y in product(range(0, size[0], _PIECE), range(0, size[1], _PIECE)):
                box = x, y, min(x + _PIECE, size[0]), min(y + _PIECE, size[1])
                piece = _opaque(_upright(image, box, way), ground)
                half.paste(piece.reduce(2), (x // 2, y // 2))
                piece.save(
                    held := io.BytesIO(), "PPM" if self.is_exact else "JPEG", quality=90, subsampling=0
                )
                pieces[x, y] = held.getvalue()
            self._levels.append((size, pieces))
            image, size, way = half, half.size, 1

    def part(self, box: Box, size: Size, is_blocky: bool = False) -> Image.Image:
        """`box` is in shares of the whole, from 0 to 1. `is_blocky` enlarges with hard edges."""
        shrink = min((box[2 + axis] - box[axis]) * self.size[axis] / size[axis] for axis in (0, 1))
        number = max(0, min(len(self._levels) - 1, floor(log2(shrink))))
        whole, pieces = self._levels[number]
        left, top, right, bottom = (
            max(0, min(1, share)) * self.size[n % 2] / 2**number for n, share in enumerate(box)
        )
        # With a margin, so that parts that meet show no seam.
        x0, y0 = max(0, floor(left) - 5), max(0, floor(top) - 5)
        x1, y1 = min(whole[0], ceil(right) + 5), min(whole[1], ceil(bottom) + 5)
        sheet = Image.new("RGB", (x1 - x0, y1 - y0))
        for x, y in product(range(x0 - x0 % _PIECE, x1, _PIECE), range(y0 - y0 % _PIECE, y1, _PIECE)):
            sheet.paste(_unpacked(pieces[x, y]), (x - x0, y - y0))
        blend = Image.Resampling.NEAREST if is_blocky and shrink < 0.7 else Image.Resampling.BICUBIC
        return sheet.resize(size, blend, (left - x0, top - y0, right - x0, bottom - y0))

    def within(self, side: float) -> Image.Image:
        """All of it, no larger than this."""
        scale = min(1, side / max(self.size))
        width, height = (max(1, round(length * scale)) for length in self.size)
        return self.part((0, 0, 1, 1), (width, height))


@lru_cache(maxsize=24)
def _unpacked(piece: bytes) -> Image.Image:
    return Image.open(io.BytesIO(piece), formats=["PPM", "JPEG"])


def _upright(image: Image.Image, box: tuple[int, int, int, int], way: int) -> Image.Image:
    """`box` is of the picture as it is seen, and `way` is its EXIF orientation."""
    left, top, right, bottom = (box[1], box[0], box[3], box[2]) if way > 4 else box
    if way in (2, 3, 7, 8):
        left, right = image.width - right, image.width - left
    if way in (3, 4, 6, 7):
        top, bottom = image.height - bottom, image.height - top
    piece = image.crop((left, top, right, bottom))
    return piece.transpose(TURNS[way]) if way in TURNS else piece


def _opaque(piece: Image.Image, ground: str) -> Image.Image:
    if piece.mode[0] == "I":
        # Pillow would clip 16-bit grey.
        return piece.convert("I").point(lambda level: level / 257 + 0.5).convert("L").convert("RGB")
    if piece.has_transparency_data:
        piece = Image.alpha_composite(Image.new("RGBA", piece.size, ground), piece.convert("RGBA"))
    return piece.convert("RGB")


def _ground(image: Image.Image) -> str:
    if not image.has_transparency_data:
        return _DARK
    sample = _opaque(image.resize((256, 256), Image.Resampling.NEAREST), "black").convert("L")
    return _DARK if any(sample.histogram()[_INKY:]) else _PAPER
