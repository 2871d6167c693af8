"""What the lab's tabs have in common."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import EDGE, GOLD
from game.ui.kit.widgets import Scroll

if TYPE_CHECKING:
    from game.ui.screens.lab.frame import LabFrame

# Of what a tab shows.
WIDTH = 264


class Tab:
    name: str
    icon: str
    lines_a_notch = 1

    def __init__(self, dock: "LabFrame") -> None:
        self.dock, self.scroll = dock, Scroll()

    @property
    def is_busy(self) -> bool:
        """Whether it has work in hand that waits on the next frame."""
        return False

    def key(self) -> Hashable:
        """Changes whenever what it shows does."""
        raise NotImplementedError

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        raise NotImplementedError

    def update(self) -> None:
        """Every frame, open or not."""

    def close(self) -> None:
        pass

    def wheel(self, down: int) -> None:
        self.scroll.by(down * self.lines_a_notch)

    def paint_scroll(self, canvas: Canvas, rect: FRect) -> None:
        self.scroll.draw(canvas, "scroll", FRect(rect.right + 4, rect.y, 4, rect.height))


def paint_heading(canvas: Canvas, text: str, rect: FRect, y: float) -> None:
    used = canvas.text(text.upper(), rect.x, y, 13, GOLD, "display", room=rect.width)
    canvas.fill(FRect(rect.x + used + 8, y, max(0, rect.width - used - 8), 1), EDGE)
