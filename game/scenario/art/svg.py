"""Draws a user's SVG, once. From then on it is a PNG like any other."""

import io
import subprocess
import sys

from PIL import Image

from game.scenario.art import raster, svg_process
from game.scenario.art.svg_process import FRAMED, MAX_MEMORY, MAX_SECONDS, REFUSED

MAX_BYTES = 5_000_000
_INSTEAD = "simplify it, or export it as a PNG"


def drawn_png(data: bytes) -> bytes:
    """Raises ValueError, with words that follow the picture's name."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"is over the limit of {MAX_BYTES // 1_000_000} MB for an SVG; {_INSTEAD}")
    try:
        # With -P, no module is looked for beside the program or in the current folder.
        done = subprocess.run([sys.executable, "-P", svg_process.__file__], input=data, capture_output=True)
    except OSError as error:
        raise ValueError(f"cannot be drawn, as no process could be started ({error.strerror})") from None
    if done.returncode == REFUSED:
        raise ValueError(done.stdout.decode(errors="replace"))
    if done.returncode not in (0, FRAMED):
        limits = f"{MAX_SECONDS} seconds and {MAX_MEMORY // 10**9} GB of memory"
        raise ValueError(f"cannot be drawn within the limit of {limits}; {_INSTEAD}")
    image = Image.open(io.BytesIO(done.stdout), formats=["PNG"]).convert("RGBA")
    if (box := image.getchannel("A").getbbox()) is None:
        raise ValueError("has nothing on its page; move the drawing onto it, or fit the page to the drawing")
    if done.returncode == FRAMED:
        return raster.shrunk_png(image, is_framed=True)
    image = image.crop(box)
    if (side := max(image.size)) <= raster.PIXEL_ART:
        # A small drawing on a large page is no pixel art.
        factor = raster.KEPT_SIDE // side
        image = image.resize((image.width * factor, image.height * factor), Image.Resampling.BICUBIC)
    return raster.shrunk_png(image)
