"""Writes a GIF a frame at a time, keeping only the last picture and what changed since it."""

import math
from collections import Counter

from PIL import GifImagePlugin, Image, ImageChops

# The palette's last entry stands for "as in the frame before".
_UNCHANGED = 255
_KEEP = 1
_SAME = [255] + [0] * 255
# Pillow looks colours up by their top six bits, so finer differences cannot be told apart.
_COARSE = [level & ~3 | 2 for level in range(256)] * 3


class Swatches:
    """The colours of sample frames, from which one palette is made. A shared palette cannot flicker."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[int, ...]] = Counter()

    def add(self, frame: Image.Image) -> None:
        small = frame.resize((320, 180), Image.Resampling.NEAREST).point(_COARSE)
        for count, color in small.getcolors(small.width * small.height) or ():
            assert isinstance(color, tuple)
            self._counts[color] += count

    def palette(self) -> Image.Image:
        # By area alone, the backdrop would take the colours that faces and bars need.
        share = 20_000 / sum(map(math.sqrt, self._counts.values()))
        pixels = b"".join(
            bytes(color) * math.ceil(math.sqrt(count) * share) for color, count in self._counts.items()
        )
        strip = Image.frombytes("RGB", (len(pixels) // 3, 1), pixels)
        return strip.quantize(_UNCHANGED, Image.Quantize.MEDIANCUT, kmeans=len(self._counts) // 50 + 1)


class Gif:
    """Pillow's own writer would hold every frame in memory until the end."""

    def __init__(self, size: tuple[int, int], palette: Image.Image) -> None:
        self._palette = palette
        blank = Image.new("P", size)
        blank.putpalette(bytes(palette.getpalette() or ())[: 3 * _UNCHANGED].ljust(768, b"\0"))
        self._data = bytearray(b"".join(GifImagePlugin.getheader(blank, info={"loop": 0})[0]))
        self._shown: Image.Image | None = None
        # A frame is written when the next one comes, since only then is its duration known.
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None
        self._milliseconds = 0

    @property
    def size(self) -> int:
        return len(self._data)

    def add(self, frame: Image.Image) -> None:
        indexed = frame.quantize(palette=self._palette, dither=Image.Dither.NONE)
        now = Image.frombytes("L", frame.size, indexed.tobytes())
        before, self._shown = self._shown, now
        if before is None:
            self._waiting = now, (0, 0)
            return
        changes = ImageChops.difference(before, now)
        if box := changes.getbbox():
            patch = now.crop(box)
            patch.paste(_UNCHANGED, mask=changes.crop(box).point(_SAME))
            self._write()
            self._waiting = patch, box[:2]

    def hold(self, milliseconds: int) -> None:
        """Show the latest frame for this much longer."""
        self._milliseconds += milliseconds

    def finish(self) -> bytes:
        self._write()
        return bytes(self._data) + b";"

    def _write(self) -> None:
        assert self._waiting
        pieces = GifImagePlugin.getdata(
            *self._waiting, duration=min(self._milliseconds, 600_000), transparency=_UNCHANGED, disposal=_KEEP
        )
        self._data += b"".join(pieces)
        # The list belongs to a class that lives until the next collection.
        pieces.clear()
        self._milliseconds = 0
