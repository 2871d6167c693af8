"""The city behind the menus."""

import math

from game.ui.kit import raster
from game.ui.kit.canvas import DESIGN_SIZE, Canvas


def paint_backdrop(canvas: Canvas, opacity: float = 1) -> None:
    """Cover the window, keeping the terrace at the bottom."""
    cover = max(canvas.rect.width / DESIGN_SIZE[0], canvas.rect.height / DESIGN_SIZE[1])
    width, height = (math.ceil(side * cover * canvas.scale) for side in DESIGN_SIZE)
    picture = raster.artwork("backdrops/title", width, height)
    x, y = canvas.rect.right - width / canvas.scale, canvas.rect.bottom - height / canvas.scale
    canvas.put_faded(picture, x, y, opacity)
