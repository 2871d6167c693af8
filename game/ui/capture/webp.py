"""A web page's pictures, kept within the bytes that they are allowed."""

import io
from base64 import b64encode
from typing import NamedTuple

from PIL import Image, ImageChops

# For a still, the share of its width and the quality, from the best down.
_GRADES = ((1, 82), (1, 62), (1, 40), (0.75, 40), (0.5, 40), (0.35, 25), (0.2, 10), (0.1, 0))
# A square of this many pixels is sent again if any of them has changed by more than the eye would catch.
_BLOCK, _CHANGED, _ANY = 32, [0] * 5 + [255] * 251, [0] + [255] * 255
_MOVING_QUALITY = 50
# About what a pixel costs at that quality, in characters.
_PIXEL_COST = 0.05


def _encoded(image: Image.Image, quality: int, effort: int) -> str:
    image.save(data := io.BytesIO(), "webp", quality=quality, method=effort)
    return b64encode(data.getvalue()).decode()


def still_within(image: Image.Image, allowed: float) -> str:
    """In base 64, and as good as fits in so many characters."""
    for share, quality in _GRADES:
        smaller = image.resize((round(image.width * share), round(image.height * share)))
        if len(text := _encoded(smaller, quality, 3)) <= allowed:
            break
    return text


class Patch(NamedTuple):
    """What has changed in a frame, and where it goes."""

    frame: int
    x: int
    y: int
    width: int
    height: int
    picture: str


class Patcher:
    """Follows what the browser has on screen."""

    def __init__(self, shown: Image.Image | None) -> None:
        self._shown = shown and shown.copy()
        self._is_blurred = False

    def patch(self, frame: int, image: Image.Image, allowed: float) -> Patch | None:
        """At half the resolution, if it would be far over what is allowed. None if nothing has changed."""
        can_afford_all = image.width * image.height * _PIXEL_COST < allowed
        if self._shown is None or (self._is_blurred and can_afford_all):
            self._shown, self._is_blurred = image.copy(), False
            mask = Image.new("L", image.size, 255)
        else:
            changes = ImageChops.difference(self._shown, image).convert("L").point(_CHANGED)
            # In two stages, so that a single pixel is not rounded away.
            blocks = changes.reduce(8).point(_ANY).reduce(_BLOCK // 8).point(_ANY)
            whole = blocks.width * _BLOCK, blocks.height * _BLOCK
            mask = blocks.resize(whole, Image.Resampling.NEAREST).crop((0, 0, *image.size))
        if not (box := mask.getbbox()):
            return None
        part, mask = image.crop(box), mask.crop(box)
        self._shown.paste(part, box, mask)
        place, pixels = (*box[:2], *part.size), mask.histogram()[255]
        if pixels * _PIXEL_COST > 2 * allowed:
            part, mask, self._is_blurred = part.reduce(2), mask.reduce(2), True
        part.putalpha(mask)
        return Patch(frame, *place, _encoded(part, _MOVING_QUALITY, 1))
