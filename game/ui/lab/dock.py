"""The frame round a fight in the lab: the scrub bar beneath it, and a column of tabs beside it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from pygame import FRect

from game.ui.app import App
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import BUTTON, DIM, EDGE, GOLD, INK, PANEL, TEXT
from game.ui.kit.scene import Dock
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.lab import foot
from game.ui.lab.advice import AdviceTab
from game.ui.lab.inspector import InspectorTab
from game.ui.lab.odds import OddsTab
from game.ui.lab.sharing import ShareTab
from game.ui.lab.tabs import BranchesTab, LogTab, Tab

if TYPE_CHECKING:
    from game.ui.scenes.battle import BattleScene

SIDE, FOOT = 288, 156


class LabDock(Dock):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        kinds = LogTab, BranchesTab, InspectorTab, AdviceTab, OddsTab, ShareTab
        self.tabs: dict[str, Tab] = {kind.name: kind(self) for kind in kinds}
        self.tab = self.tabs[LogTab.name]

    @property
    def fight(self) -> "BattleScene":
        """It changes when the fight's file is loaded again."""
        return cast("BattleScene", self.app.scenes[0])

    def hole(self, screen: FRect) -> FRect:
        return FRect(0, 0, screen.width - SIDE, screen.height - FOOT)

    def commands(self) -> Sequence[Command]:
        return [*foot.transport(self.fight), *foot.branching(self.fight)]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for tab in self.tabs.values():
            tab.update()

    def leave(self) -> None:
        for tab in self.tabs.values():
            tab.close()

    def paint(self, canvas: Canvas) -> None:
        hole = self.hole(canvas.rect)
        foot.paint(canvas, self, FRect(0, hole.bottom, hole.width, FOOT))
        head = FRect(hole.right, 0, SIDE, 92)
        canvas.baked(self.regions, "head", head, self.tab.name, partial(self._paint_head, rect=head))
        body = FRect(hole.right, head.bottom, SIDE, canvas.rect.height - head.bottom)
        key = self.tab.name, self.tab.key(), self.tab.scroll.first
        canvas.baked(self.regions, "tab", body, key, partial(self._paint_tab, rect=body))

    def _paint_head(self, canvas: Canvas, rect: FRect) -> None:
        canvas.fill(rect, PANEL)
        canvas.fill(FRect(rect.x, rect.y, 2, rect.height), EDGE)
        canvas.text("LAB", rect.x + 14, 22, 22, GOLD, "display")
        tip = "F6 gives the keyboard to the lab, and Esc gives it back"
        canvas.targets.append(Target("lab", FRect(rect.x + 8, 8, 56, 28), tip=tip, focusable=False))
        edit = Command("editor", "Edit the fight", lambda: self.fight.edit_fight(), (), "pencil", hint="F5")
        button(canvas, FRect(rect.right - 206, 8, 164, 28), edit)
        close = Command("close", "Close the lab", lambda: self.fight.toggle_lab(), (), "close", hint="F3")
        icon_button(canvas, FRect(rect.right - 36, 8, 28, 28), close)
        pitch = (rect.width - 14) / len(self.tabs)
        for number, tab in enumerate(self.tabs.values()):
            cell, lit = FRect(rect.x + 8 + number * pitch, 44, pitch - 2, 42), tab is self.tab
            canvas.box(cell, GOLD if lit else BUTTON, GOLD if lit else EDGE, 4)
            canvas.icon(tab.icon, cell.centerx, cell.y + 14, 16, INK if lit else TEXT)
            canvas.text(
                tab.name, cell.centerx, cell.y + 32, 12, INK if lit else DIM, "medium", 0.5, cell.width - 2
            )
            canvas.targets.append(Target(f"tab:{tab.name}", cell, partial(setattr, self, "tab", tab)))

    def _paint_tab(self, canvas: Canvas, rect: FRect) -> None:
        canvas.fill(rect, PANEL)
        canvas.fill(FRect(rect.x, rect.y, 2, rect.height), EDGE)
        self.tab.paint(canvas, FRect(rect.x + 12, rect.y + 2, rect.width - 24, rect.height - 12))

    def on_wheel(self, across: int, down: int) -> None:
        if self.pointer[0] > self.app.whole.rect.width - SIDE:
            self.tab.wheel(down)
        elif down:
            self.fight.deck.step(down)

    def on_shortcut(self, key: str) -> bool:
        if key in ("page up", "page down"):
            self.tab.scroll.by(max(1, self.tab.scroll.shown - 1) * (1 if key == "page down" else -1))
            return True
        return super().on_shortcut(key)
