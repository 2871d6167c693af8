"""The round's markers, in a row along the top."""

from collections.abc import Collection, Sequence

from pygame import FRect

from components.turn_order import Markers
from game.ui.battle.stage.actors import Cast
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import DIM, EDGE, GOLD, INK, SP, side_color
from game.ui.kit.units import paint_face, paint_side_sign
from game.ui.kit.widgets import pill

MOST_MARKERS = 16


def paint_strip(
    canvas: Canvas, area: FRect, markers: Markers, cast: Cast, planned: Sequence[str], movers: Collection[str]
) -> None:
    """`planned` is the order as the highlighted choice would leave it."""
    now, current = markers.order, markers.acting
    first = max(0, min(planned.index(current) - 2, len(planned) - MOST_MARKERS)) if current in planned else 0
    shown = planned[first : first + MOST_MARKERS]
    pitch = min(68, (area.width - 14) / max(1, len(shown)))
    x = area.centerx - (len(shown) * pitch + 14 - pitch * 0.28) / 2
    for name in shown:
        who, is_now, done = cast[name].who, name == current, name in markers.done
        side = int(pitch * 0.72) + (14 if is_now else 0)
        rect = FRect(x, area.y + 4, side, side)
        shift = planned.index(name) - now.index(name) if name in movers else 0
        edge = SP if shift else GOLD if is_now else EDGE if done else side_color(who.side)
        paint_face(canvas, who, rect, edge, (done and not is_now) or cast[name].state != "up")
        if shift:
            text = f"{'←' if shift < 0 else '→'} {abs(shift)}"
            pill(canvas, text, rect.centerx, rect.bottom + 3, SP, INK, 13, color=INK)
        elif is_now:
            pill(canvas, "NOW", rect.centerx, rect.bottom + 1, GOLD, INK, 13, color=INK)
        elif done:
            canvas.icon("check", rect.right - 8, rect.bottom - 8, 13, DIM)
        else:
            paint_side_sign(canvas, who.side, rect.centerx, rect.bottom + 3)
        state = "acts now" if is_now else "has acted this round" if done else "has yet to act"
        canvas.targets.append(Target(f"marker:{name}", rect, tip=f"{who.name} {state}", focusable=False))
        x += pitch + (14 if is_now else 0)
        if name != shown[-1] and pitch > 55:
            canvas.text("›", x - pitch * 0.14, area.y + 27, 18, DIM, "medium", 0.5)
    if later := len(planned) - first - len(shown):
        canvas.text(f"+{later}", x - 4, area.y + 22, 14, DIM, "display")
