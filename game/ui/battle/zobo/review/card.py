"""The card over the board that says who has just fallen. It asks for nothing, and goes at the first order."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.ui.battle.shared.falls import Fall, falls_height, falls_width, paint_falls
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import ALARM, PANEL, mix
from game.ui.kit.widgets import Command, icon_button

# Two falls and a count of the rest, or three.
_ROOM = 116


def paint_fall_card(
    canvas: Canvas, board: FRect, falls: Sequence[Fall], avoid: Sequence[FRect], close: Callable[[], object]
) -> None:
    """At the foot of the board or at its head, whichever covers less of what it should `avoid`."""
    # The camera's buttons are in the corner.
    width = min(board.width - 76, falls_width(canvas, falls) + 56)
    foot = FRect(board.centerx - width / 2, 0, width, falls_height(falls, _ROOM) + 10)
    head = foot.move(0, board.y + 28)
    foot.bottom = board.bottom - 4
    rect = min(foot, head, key=lambda place: len(place.collidelistall(avoid)))
    canvas.stamp(_paint_card, rect, tuple(falls))
    # A click on it must not give an order on the square beneath.
    canvas.targets.append(Target("falls", rect, close, focusable=False))
    command = Command("close-falls", "Put this away", close, icon="close")
    icon_button(canvas, FRect(rect.right - 30, rect.y + 8, 22, 22), command)


def _paint_card(canvas: Canvas, rect: FRect, falls: tuple[Fall, ...]) -> None:
    canvas.panel(rect, ALARM, mix(ALARM, PANEL, 0.85), line=1.5)
    paint_falls(canvas, FRect(rect.x + 12, rect.y + 5, rect.width - 48, rect.height - 10), falls)
