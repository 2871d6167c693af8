"""Checks a user's PNG, JPEG or WebP, and makes it a PNG as small as it is ever drawn."""

import io
import struct
import warnings

from PIL import ExifTags, Image, ImageChops, PngImagePlugin

from game.scenario.art.rigs import read_rig

MAX_SIDE, MAX_JPEG_SIDE, KEPT_SIDE = 6000, 8192, 512
MAX_PIXELS = 4096 * 4096
# A picture no larger than this is taken for pixel art, and keeps its hard edges.
PIXEL_ART = 96
# The note in a kept PNG which says that it fills the shipped figures' own frame, and must not be trimmed.
FRAME_NOTE = "fivefold-frame"
# The note that holds the layers of a figure with moving parts.
RIG_NOTE = "fivefold-rig"
MAX_KEPT_BYTES = 5 * KEPT_SIDE**2
DAMAGE = (SyntaxError, OSError, ValueError, EOFError, struct.error)
_DEPTH_AT = 24
# By EXIF orientation.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def small_png(data: bytes) -> bytes:
    """Upright, without its margins, and no larger than a figure is drawn.

    Gives its own result back unchanged. Raises ValueError, with words that follow the picture's name.
    """
    # Pillow warns of a large picture, which has our own limits, and of a damaged EXIF note.
    with warnings.catch_warnings(action="ignore"):
        written = _opened(data)
        try:
            written.load()
            turn = TURNS.get(written.getexif().get(ExifTags.Base.Orientation, 1))
            image = _with_alpha(written, data)
        except DAMAGE:
            raise ValueError("is cut short or damaged") from None
    if (box := image.getchannel("A").getbbox()) is None:
        raise ValueError("is wholly transparent")
    is_bare = (written.format, written.mode) == ("PNG", "RGBA") and written.info.keys() <= {
        FRAME_NOTE,
        RIG_NOTE,
    }
    if is_bare and max(image.size) <= KEPT_SIDE and len(data) < MAX_KEPT_BYTES:
        if RIG_NOTE in written.info:
            read_rig(written.info[RIG_NOTE])
        return data
    image = image.crop(box)
    return shrunk_png(image if turn is None else image.transpose(turn))


def shrunk_png(image: Image.Image, is_framed: bool = False, rig: str = "") -> bytes:
    if (factor := max(image.size) // (2 * KEPT_SIDE)) > 1:
        # Far quicker than resampling, which would not do it for a picture with alpha.
        image = image.reduce(factor)
    image.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    image.info.clear()
    kept, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    if is_framed:
        notes.add_text(FRAME_NOTE, "yes")
    if rig:
        notes.add_text(RIG_NOTE, rig)
    image.save(kept, "PNG", pnginfo=notes)
    return kept.getvalue()


def identified(data: bytes, most: int) -> Image.Image:
    """By its contents, whatever its name ends in. No pixel is read yet."""
    try:
        return Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
    except Image.DecompressionBombError:
        raise ValueError(f"is far over the limit of {most} pixels a side; scale it down") from None
    except DAMAGE:
        raise ValueError(
            "is not a PNG, JPEG or WebP picture; export it as one, since renaming is not enough"
        ) from None


def _opened(data: bytes) -> Image.Image:
    image = identified(data, MAX_SIDE)
    # A phone's JPEG may hold a second picture, and is then an MPO.
    most = MAX_JPEG_SIDE if image.format in ("JPEG", "MPO") else MAX_SIDE
    size = f"{image.width}×{image.height} pixels"
    if max(image.size) > most:
        raise ValueError(f"is {size}, over the limit of {most} a side")
    # Only a JPEG can be read at a fraction of its size.
    image.draft(None, (max(1, image.width * 2 * KEPT_SIDE // max(image.size)), 1))
    if image.width * image.height > MAX_PIXELS:
        raise ValueError(f"is {size}, over the limit of 4096×4096 in all; scale it down")
    return image


def _with_alpha(image: Image.Image, data: bytes) -> Image.Image:
    """As RGBA. Pillow matches a PNG's transparent colour rightly only at 8 bits, and clips 16-bit grey."""
    depth, clear = data[_DEPTH_AT], image.info.get("transparency")
    if image.mode[0] == "I":
        levels = image.convert("I")
        grey = levels.point([round(level / 257) for level in range(65536)], "L")
        alpha = levels.point([0 if level == clear else 255 for level in range(65536)], "L")
        return Image.merge("RGBA", (grey, grey, grey, alpha))
    if clear is not None and image.mode == "L" and depth < 8:
        white = 2**depth - 1
        image.info["transparency"] = (clear & white) * 255 // white
    elif clear is not None and image.mode == "RGB" and depth == 16:
        # Pillow keeps each sample's high byte. Told that they are the other way round, it keeps the low one.
        low = Image.open(io.BytesIO(data))
        low.tile = [(*low.tile[0][:3], "RGB;16L")]  # type: ignore[list-item]
        low.load()
        low.info["transparency"] = tuple(level & 255 for level in clear)
        image.info["transparency"] = tuple(level >> 8 for level in clear)
        whole = image.convert("RGBA")
        whole.putalpha(ImageChops.lighter(whole.getchannel("A"), low.convert("RGBA").getchannel("A")))
        return whole
    return image if image.mode == "RGBA" else image.convert("RGBA")
