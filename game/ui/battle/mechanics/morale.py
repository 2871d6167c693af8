"""The Morale track: from desperation at −100 to triumph at 100."""

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, INK, MADNESS, TEXT, mix
from systems.mechanics.morale import LIMIT

TRIUMPH, DESPERATION = GOLD, MADNESS
_TROUGH = "#070910"


def paint_track(canvas: Canvas, rect: FRect, value: int, thresholds: tuple[int, ...]) -> None:
    """Filled from the middle. Beyond the nearer threshold the trough is tinted."""
    scale = rect.width / 2 / LIMIT
    canvas.fill(rect, _TROUGH)
    for mark in thresholds[:1]:
        width = (LIMIT - mark) * scale
        canvas.fill(FRect(rect.x, rect.y, width, rect.height), mix(DESPERATION, INK, 0.68))
        canvas.fill(FRect(rect.right - width, rect.y, width, rect.height), mix(TRIUMPH, INK, 0.68))
    filled = FRect(rect.centerx + min(0, value) * scale, rect.y, abs(value) * scale, rect.height)
    canvas.fill(filled, TRIUMPH if value > 0 else DESPERATION)
    for mark in (*thresholds, *(-mark for mark in thresholds)):
        canvas.fill(FRect(rect.centerx + mark * scale - 1, rect.y, 2, rect.height), TEXT)
    canvas.fill(FRect(rect.centerx - 0.5, rect.y, 1, rect.height), DIM)
