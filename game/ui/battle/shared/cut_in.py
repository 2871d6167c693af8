"""What sweeps in to name a big move: a ribbon for an Overdrive, and a band across all for a Finisher."""

from pygame import FRect

from game.ui.battle.shared.looks import looks
from game.ui.battle.shared.motion import is_calm
from game.ui.battle.shared.staging import Staged
from game.ui.kit.canvas import Canvas
from game.ui.kit.easing import ease
from game.ui.kit.figures import Pose
from game.ui.kit.palette import DIM, GOLD, INK, TEXT, mix
from game.ui.kit.posing import playing
from game.ui.kit.widgets import portrait

# The figure and the words are laid out for this width, and close up in a narrower area.
_FULL_WIDTH = 900
# The share of a Finisher that goes to the light gathering on its user, before the band hides them.
_GATHERING = 0.2
_SLANT = 22


def paint_cut_in(
    canvas: Canvas, area: FRect, event: Staged, time: float, figure: str, side: str, note: str = "",
    at_foot: bool = False,
) -> None:  # fmt: skip
    """A ribbon keeps to the top of the area, or to its foot."""
    share = (time - event.time) / event.lasts
    if not (event.name and 0 <= share < 1):
        return
    if event.kind == "overdrive":
        _paint_ribbon(canvas, area, event, 0.5 if is_calm() else share, figure, side, note, at_foot)
    elif (share := 0.5 if is_calm() else (share - _GATHERING) / (1 - _GATHERING)) >= 0:
        _paint_band(canvas, area, event, share, figure, side, note)


def _paint_streaks(canvas: Canvas, rect: FRect, color: str, run: float, count: int) -> None:
    with canvas.clipped(rect):
        for n in range(count):
            x = rect.x + (n * 397 + run * (1 + n % 3 / 2)) % (rect.width + 240) - 240
            canvas.fill(FRect(x, rect.y + rect.height * n / count, 90 + n * 31 % 150, 1 + n % 3), color)


def _paint_ribbon(
    canvas: Canvas, area: FRect, event: Staged, share: float, figure: str, side: str, note: str, at_foot: bool
) -> None:
    forward, fit = 1 if side == "player" else -1, min(1, area.width / _FULL_WIDTH)
    color, width, height = looks("events")[event.kind].color, 600 * fit, round(96 * fit)
    edge, y = area.left if forward > 0 else area.right, area.bottom - height - 14 if at_foot else area.y + 58
    tip = edge + forward * (width + 70) * (ease(share * 9) - ease((share - 0.88) * 9)) - forward * 70
    for back, inset, tone in ((-64, 0, color), (-46, 0, INK), (-34, 0, color), (0, 4, mix(color, INK, 0.84))):
        x, top, foot = tip - forward * back, y + inset, y + height - inset
        tail, neck = edge - forward * 200, x - forward * 30
        canvas.polygon([(tail, top), (neck, top), (x, y + height / 2), (neck, foot), (tail, foot)], tone)
    inner = FRect(tip - 30 - width if forward > 0 else tip + 30, y + 8, width, height - 16)
    _paint_streaks(canvas, inner, mix(color, INK, 0.66), forward * share * 1100, 8)
    face = FRect(0, 0, height + 12, height + 12)
    face.center = tip - forward * (width - 84 * fit), y + height / 2
    portrait(canvas, figure, side, face, color)
    x, y, room = tip - forward * 235 * fit, y + height / 2, 400 * fit
    canvas.text(event.heading.upper(), x, y - 27 * fit, round(19 * fit), color, "display", 0.5, room, True)
    canvas.text(event.name.upper(), x, y + 4 * fit, round(40 * fit), TEXT, "display", 0.5, room, True)
    if note:
        canvas.text(note, x, y + 33 * fit, 13, DIM, align=0.5)


def _paint_band(
    canvas: Canvas, area: FRect, event: Staged, share: float, figure: str, side: str, note: str
) -> None:
    forward, fit = 1 if side == "player" else -1, min(1, area.width / _FULL_WIDTH)
    color, middle = looks("events")[event.kind].color, area.centery - 20
    # It opens like a cut, and closes again.
    half = 94 * (ease(share * 10) - ease((share - 0.9) * 10))
    for reach, tone in ((half + 4, GOLD), (half, mix(color, INK, 0.7)), (half * 0.8, mix(color, INK, 0.86))):
        left, right = middle + _SLANT / 2, middle - _SLANT / 2
        corners = [(area.x, left - reach), (area.right, right - reach), (area.right, right + reach)]
        canvas.polygon([*corners, (area.x, left + reach)], tone)
    inner = FRect(area.x, middle - half * 0.7, area.width, half * 1.4)
    _paint_streaks(canvas, inner, mix(color, INK, 0.6), -forward * share * 2200, 18)
    # The figure and the words come in fast from either side, drift, and leave together.
    coming = forward * area.width * (1 - ease(share * 9))
    centre = area.centerx + forward * (40 * (share - 0.5) + area.width * ease((share - 0.88) * 9))
    pose = playing(Pose("right" if forward > 0 else "left", GOLD), "victory", 0)
    canvas.figure(figure, centre - coming - 270 * forward * fit, middle + 141, 310, pose)
    x, width = centre + coming + 130 * forward * fit, 560 * fit
    canvas.text(event.heading.upper(), x, middle - 40, round(24 * fit), GOLD, "display", 0.5, width, True)
    canvas.text(event.name.upper(), x, middle + 10, round(56 * fit), TEXT, "display", 0.5, width, True)
    if note:
        canvas.text(note, x, middle + 58, 14, DIM, align=0.5)
