"""What the picker and the set-up screen share: the heading, and a tab for each rule set."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.load.shelf import rules_in_order
from game.ui.battle.views import view_module
from game.ui.kit.backdrop import paint_backdrop
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import TEXT
from game.ui.kit.widgets import Command, button

WIDTH = 1232
_GAP = 6
# A button's margins and its key cap.
_TRIM = 54


def paint_heading(canvas: Canvas, title: str, go_back: Callable[[], object]) -> None:
    paint_backdrop(canvas)
    canvas.fill(canvas.rect, "#05060c", 0.66)
    left = canvas.rect.centerx - WIDTH / 2
    canvas.text(title, left + 2, 38, 28, TEXT, "display")
    button(canvas, FRect(left + WIDTH - 110, 21, 110, 34), Command("back", "Back", go_back, ("escape",)))


def paint_tabs(
    canvas: Canvas, strip: FRect, current: str, show: Callable[[str], object], size: float = 16
) -> None:
    """Each is as wide as its title needs, and they shrink together if the strip is too short."""
    titles = {rules: view_module(rules).TITLE for rules in rules_in_order()}
    widths = [canvas.measure(title, size, "display") + _TRIM for title in titles.values()]
    share = min(1.1, (strip.width - _GAP * (len(widths) - 1)) / sum(widths))
    x = strip.x
    for number, ((rules, title), width) in enumerate(zip(titles.items(), widths, strict=True), 1):
        tab = FRect(x, strip.y, int(width * share), strip.height)
        command = Command(
            f"rules:{rules}", title, partial(show, rules), (str(number),), tip=view_module(rules).SUMMARY
        )
        button(canvas, tab, command, rules == current, size)
        x = tab.right + _GAP
