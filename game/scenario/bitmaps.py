"""Checks a user's PNG, and makes it as small as it is ever drawn."""

import io

from PIL import Image, PngImagePlugin

MAX_SIDE, KEPT_SIDE = 6000, 512
MAX_PIXELS = 4096 * 4096


def small_png(data: bytes) -> bytes:
    """Without its margins, and no larger than a figure is drawn. Gives its own result back unchanged."""
    try:
        image: Image.Image = PngImagePlugin.PngImageFile(io.BytesIO(data))
    except (SyntaxError, OSError, ValueError):
        raise ValueError("is not a PNG picture; export it as one, since renaming is not enough") from None
    if max(size := image.size) > MAX_SIDE:
        raise ValueError(f"is {size[0]}×{size[1]} pixels, over the limit of {MAX_SIDE} a side")
    if size[0] * size[1] > MAX_PIXELS:
        raise ValueError(f"is {size[0]}×{size[1]} pixels, over the limit of 4096×4096 in all; scale it down")
    try:
        image.load()
        is_bare = image.mode == "RGBA" and not image.info
        # Pillow would clip 16-bit grey to white.
        image = image.point(lambda level: level / 257) if image.mode[0] == "I" else image
        image = image if image.mode == "RGBA" else image.convert("RGBA")
    except (SyntaxError, OSError, ValueError, EOFError):
        raise ValueError("is cut short or damaged") from None
    if (box := image.getchannel("A").getbbox()) is None:
        raise ValueError("is wholly transparent")
    if is_bare and max(size) <= KEPT_SIDE and len(data) < 5 * KEPT_SIDE**2:
        return data
    image = image.crop(box)
    if (factor := max(image.size) // (2 * KEPT_SIDE)) > 1:
        # Far quicker than resampling, which would not do it for a picture with alpha.
        image = image.reduce(factor)
    image.thumbnail((KEPT_SIDE, KEPT_SIDE), Image.Resampling.LANCZOS)
    image.info.clear()
    kept = io.BytesIO()
    image.save(kept, "PNG")
    return kept.getvalue()
