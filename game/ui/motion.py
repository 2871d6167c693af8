"""The animation that every battle view shares, each a function of the time since it began."""

import math

from pygame import FRect

from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD, INK, TEXT, mix

LUNGE_TIME, SWING_TIME = 0.19, 0.41
FLASH_TIME, DRAIN_TIME, FLOAT_TIME, CARD_TIME = 0.08, 0.35, 1.0, 0.75
# Both are 64 wide.
SLASH = "M8 44Q20 12 56 6Q28 22 8 44Z"
SPARK = "M32 4l5 17l17 -7l-11 14l15 9l-18 1l-1 16l-9 -14l-15 9l7 -16l-16 -6l18 -3Z"


def ease(share: float) -> float:
    share = max(0.0, min(1.0, share))
    return share * share * (3 - 2 * share)


def swing(since: float) -> tuple[float, int]:
    """How far forward, and the lean: draw back, lunge, freeze, recover."""
    if since < 0.12:
        return -5 * since / 0.12, -8
    if since < LUNGE_TIME + 0.06:
        return min(1, (since - 0.12) / 0.07) * 23 - 5, 14
    return 18 * (1 - ease((since - 0.25) / 0.16)), 0


def shudder(since: float) -> float:
    return math.sin(since * 55) * 3 if since < 0.22 else 0


def breath(clock: float) -> int:
    """The idle stretch, in percent."""
    return round(1 + math.sin(clock * 3.9))


def rise(share: float) -> float:
    return 18 * (1 - (1 - share) ** 3)


def paint_floater(
    canvas: Canvas,
    text: str,
    color: str,
    icon: str,
    x: float,
    y: float,
    size: float,
    share: float,
    within: FRect,
) -> None:
    """A number or a word over the fight, `share` of the way through its life."""
    width = canvas.measure(text, size, "display") + (size * 0.85 if icon else 0)
    x = max(within.x + 2, min(x - width / 2, within.right - width - 6))
    opacity = min(1, (1 - share) * 4)
    if icon:
        for tint, drop in ((INK, 1.5), (color, 0)):
            canvas.put_faded(
                raster.icon(icon, tint, canvas.px(size * 0.75)), x + drop, y - size * 0.37 + drop, opacity
            )
        x += size * 0.85
    canvas.text(text, x, y, size, mix(color, TEXT, 0.35), "display", outlined=True, opacity=opacity)


def paint_card(canvas: Canvas, text: str, area: FRect, since: float) -> None:
    """A band across an area, naming the turn or the round."""
    if not 0 <= (share := since / CARD_TIME) < 1:
        return
    opacity = min(1, share * 6, (1 - share) * 6)
    band = FRect(area.x, area.centery - 32, area.width, 64)
    canvas.fill(band, INK, round(opacity * 3) / 4)
    for y in (band.y, band.bottom - 2):
        canvas.fill(FRect(band.centerx - 200 * opacity, y, 400 * opacity, 2), GOLD)
    canvas.text(
        text, band.centerx + 30 * (0.5 - share), band.centery, 36, TEXT, "display", 0.5, opacity=opacity
    )
