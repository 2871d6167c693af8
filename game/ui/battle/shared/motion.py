"""The animation that every battle view shares, each a function of the time since it began.

With reduced motion, each of these stands still.
"""

import math

from pygame import FRect

from game import settings
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.easing import ease
from game.ui.kit.palette import GOLD, INK, TEXT, mix

LUNGE_TIME, SWING_TIME = 0.19, 0.41
# How far into a blow the weapon is fully drawn back.
DRAWN_BACK = 0.1
DRAIN_TIME, FLOAT_TIME, CARD_TIME = 0.35, 1.0, 0.75
DRAW_BACK_LEAN = 8
_SMALL = 18


def is_calm() -> bool:
    return settings.current.reduced_motion


def swing(since: float) -> tuple[float, int]:
    """How far forward, and the lean: draw back, lunge, freeze, recover."""
    if is_calm():
        return 0, 0
    if since < 0.12:
        return -5 * since / 0.12, -DRAW_BACK_LEAN
    if since < LUNGE_TIME + 0.06:
        return min(1, (since - 0.12) / 0.07) * 23 - 5, 14
    return 18 * (1 - ease((since - 0.25) / 0.16)), 0


def sway(phase: float, size: float) -> float:
    return 0 if is_calm() else math.sin(phase) * size


def breath(clock: float) -> int:
    """The idle stretch, in percent."""
    return 0 if is_calm() else round(1 + math.sin(clock * 3.9))


def rise(share: float) -> float:
    return 18 if is_calm() else 18 * (1 - (1 - share) ** 3)


def draining(since: float) -> float:
    """How much of what a bar has just lost still shows."""
    return max(0, 1 - since / DRAIN_TIME)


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
    if size < _SMALL:
        # Small words are lost on a figure with nothing behind them.
        backing = FRect(0, 0, math.ceil(width / 8) * 8 + 6, size + 2)
        backing.center = x + width / 2, y
        pill = f'<rect width="{backing.width}" height="{backing.height}" rx="6" fill="{INK}" opacity="0.72"/>'
        canvas.shape(pill, backing, opacity)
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
    reach, drift = (200, 0.0) if is_calm() else (200 * opacity, 30 * (0.5 - share))
    for y in (band.y, band.bottom - 2):
        canvas.fill(FRect(band.centerx - reach, y, 2 * reach, 2), GOLD)
    canvas.text(text, band.centerx + drift, band.centery, 36, TEXT, "display", 0.5, opacity=opacity)
