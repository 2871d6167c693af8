"""The band that sweeps over a board or a stage to announce an Overdrive or a Finisher."""

from pygame import FRect

from game.ui.battle.shared.motion import ease, is_calm
from game.ui.kit import raster
from game.ui.kit.canvas import Canvas
from game.ui.kit.figures import Pose
from game.ui.kit.palette import DIM, GOLD, INK, TEXT, mix, side_color

# The figure and the words are laid out for this width, and close up in a narrower area.
_FULL_WIDTH = 900


def _paint_band(canvas: Canvas, rect: FRect, color: str) -> None:
    w, h = rect.size
    streaks = "".join(f"M{(n * 397) % w} {20 + (n * 53) % (h - 40)}h{120 + n * 31 % 160}" for n in range(22))
    band = f"M0 22L{w} 0V{h - 22}L0 {h}Z"
    fill = raster.gradient(mix(color, INK, 0.55), INK, h) + raster.filled(band, "url(#g)", opacity=0.95)
    canvas.shape(
        fill
        + raster.stroke(streaks, color, 2, 0.3)
        + raster.stroke(f"M0 22L{w} 0M0 {h}L{w} {h - 22}", GOLD, 4),
        rect,
    )


def paint_cut_in(
    canvas: Canvas, area: FRect, share: float, figure: str, side: str, heading: str, name: str, note: str = ""
) -> None:
    """`share` runs from 0 to 1."""
    forward, fit = 1 if side == "player" else -1, min(1, area.width / _FULL_WIDTH)
    # In fast, a slow drift, and out fast.
    slide = forward * (area.width * (ease(share * 7) - 1 + ease((share - 0.86) * 7)) + 40 * (share - 0.5))
    slide = 0 if is_calm() else slide
    band = FRect(area.x, area.centery - 125, area.width, 210)
    with canvas.clipped(band.move(slide, 0).inflate(60, 0).clip(area)):
        canvas.stamp(_paint_band, band, side_color(side))
    x, pose = area.centerx + slide, Pose("right" if forward > 0 else "left", GOLD)
    canvas.figure(figure, x - 270 * forward * fit, band.bottom + 36, 310, pose)
    x, y, width = x + 130 * forward * fit, band.centery, 560 * fit
    canvas.text(heading.upper(), x, y - 40, round(24 * fit), GOLD, "display", 0.5, width, outlined=True)
    canvas.text(name.upper(), x, y + 10, round(56 * fit), TEXT, "display", 0.5, width, outlined=True)
    if note:
        canvas.text(note, x, y + 58, 14, DIM, align=0.5)
