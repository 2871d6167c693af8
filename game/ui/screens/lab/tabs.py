"""What the lab's tabs have in common."""

from collections.abc import Hashable
from typing import cast

from pygame import FRect

from game.ui.battle.scene.battle import BattleScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import EDGE, GOLD
from game.ui.kit.widgets import Command, Scroll
from game.ui.screens.lab.versions import LabNotes, notes_of
from game.ui.screens.shared.framing import Frame

# The width of a tab's contents.
WIDTH = 264


class Lab(Frame):
    """What the tabs and the transport share. `LabFrame` makes them and lays them out."""

    tabs: "dict[str, Tab]"
    # Only a strip is left, so that the fight's own type is nearly full size.
    is_folded = False

    @property
    def fight(self) -> BattleScene:
        """The battle scene, which is replaced when the fight's file is loaded again."""
        return cast(BattleScene, self.app.scenes[0])

    @property
    def lab_notes(self) -> LabNotes:
        return notes_of(self.fight.tree)

    @property
    def tab(self) -> "Tab":
        return self.tabs[self.lab_notes.tab or next(iter(self.tabs))]

    @tab.setter
    def tab(self, tab: "Tab") -> None:
        self.lab_notes.tab = tab.name

    @property
    def fold(self) -> Command:
        label = "Unfold the lab" if self.is_folded else "Fold the lab, for a larger fight"
        return Command(
            "fold", label, self._toggle_fold, ("shift+f3",), "sliders" if self.is_folded else "fit"
        )

    def _toggle_fold(self) -> None:
        self.is_folded, self.focus = not self.is_folded, self.focus and "fold"
        self.app.lay_out_again()


class Tab:
    name: str
    icon: str
    lines_a_notch = 1

    def __init__(self, lab: Lab) -> None:
        self.lab, self.scroll = lab, Scroll()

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
