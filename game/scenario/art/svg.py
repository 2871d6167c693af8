"""Draws a user's SVG, once. From then on it is a PNG, with a note that holds any moving parts."""

import io
import subprocess
import sys

from PIL import Image

from game.scenario.art import raster, svg_process
from game.scenario.art.rigs import fitted_rig, read_rig
from game.scenario.art.svg_process import CUT, FRAMED, HAS_PARTS, MAX_MEMORY, MAX_SECONDS, REFUSED

MAX_BYTES = 5_000_000
_INSTEAD = "simplify it, or export it as a PNG"


def _drawn(data: bytes, *flags: str) -> subprocess.CompletedProcess[bytes]:
    try:
        # With -P, no module is looked for beside the program or in the current folder.
        command = [sys.executable, "-P", svg_process.__file__, *flags]
        done = subprocess.run(command, input=data, capture_output=True)
    except OSError as error:
        raise ValueError(f"cannot be drawn, as no process could be started ({error.strerror})") from None
    if done.returncode == REFUSED:
        raise ValueError(done.stdout.decode(errors="replace"))
    if done.returncode not in (0, FRAMED):
        limits = f"{MAX_SECONDS} seconds and {MAX_MEMORY // 10**9} GB of memory"
        raise ValueError(f"cannot be drawn within the limit of {limits}; {_INSTEAD}")
    return done


def drawn_png(data: bytes) -> bytes:
    """Raises ValueError, with words that follow the picture's name."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"is over the limit of {MAX_BYTES // 1_000_000} MB for an SVG; {_INSTEAD}")
    done = _drawn(data)
    page, is_framed = (
        Image.open(io.BytesIO(done.stdout), formats=["PNG"]).convert("RGBA"),
        done.returncode == FRAMED,
    )
    if (box := page.getchannel("A").getbbox()) is None:
        raise ValueError("has nothing on its page; move the drawing onto it, or fit the page to the drawing")
    image = page.copy() if is_framed else page.crop(box)
    if (side := max(image.size)) <= raster.PIXEL_ART:
        # A small drawing on a large page is no pixel art.
        factor = raster.KEPT_SIDE // side
        image = image.resize((image.width * factor, image.height * factor), Image.Resampling.BICUBIC)
    # One with a background stands as a card, which has nothing to move.
    if done.stdout.endswith(HAS_PARTS) and image.getchannel("A").getextrema() != (255, 255):
        try:
            return _with_rig(image, fitted_rig(_drawn(data, CUT).stdout, page, is_framed), is_framed)
        except ValueError:
            # A group may be called "head" by chance, and a picture is not refused for that.
            if b"data-pivot" in data:
                raise
    return raster.shrunk_png(image, is_framed)


def _with_rig(image: Image.Image, rig: str, is_framed: bool) -> bytes:
    read_rig(rig)
    if len(png := raster.shrunk_png(image, is_framed, rig)) >= raster.MAX_KEPT_BYTES:
        raise ValueError(f"has moving parts with too much detail to keep; {_INSTEAD}")
    return png
