"""The frame round a fight in the lab: the scrub bar beneath it, and a column of tabs beside it."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ui.fight import has_desk
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.palette import EDGE, GOLD, PANEL
from game.ui.kit.toggles import chip
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.lab import transport
from game.ui.screens.lab.advice import AdviceTab
from game.ui.screens.lab.branches import BranchesTab
from game.ui.screens.lab.inspector import InspectorTab
from game.ui.screens.lab.log import LogTab
from game.ui.screens.lab.odds import OddsTab
from game.ui.screens.lab.sharing import ShareTab
from game.ui.screens.lab.side_by_side import SideBySide, compare_command
from game.ui.screens.lab.tabs import WIDTH, Lab, Tab
from game.ui.window.frame_rate import FPS

SIDE, FOOT, FOLDED_FOOT = WIDTH + 24, 156, 48


class LabFrame(Lab):
    kinds: Sequence[type[Tab]] = LogTab, BranchesTab, InspectorTab, AdviceTab, OddsTab, ShareTab

    def __init__(self, app: AppHost) -> None:
        super().__init__(app)
        self.tabs = {kind.name: kind(self) for kind in self.kinds}
        # As they were in the last frame. A reload replaces the fight, and closes what was over it.
        self._scenes = list(app.scenes)

    def opening(self, screen: FRect) -> FRect:
        if self.is_folded:
            return FRect(0, 0, screen.width, screen.height - FOLDED_FOOT)
        return FRect(0, 0, screen.width - SIDE, screen.height - FOOT)

    def commands(self) -> Sequence[Command]:
        if any(isinstance(scene, SideBySide) for scene in self.app.scenes):
            return ()
        compare = compare_command(self.app, self.fight.tree)
        return [*transport.transport(self.fight), *transport.branching(self.fight), compare, self.fold]

    @property
    def frame_rate(self) -> int:
        return FPS // 2 if any(tab.is_busy for tab in self.tabs.values()) else 0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        before, self._scenes = self._scenes, list(self.app.scenes)
        for scene in before:
            if isinstance(scene, SideBySide) and before[0] is not self.fight:
                scene.follow_reload(self.fight.tree)
                self._scenes.append(scene)
        for tab in self.tabs.values():
            tab.update()

    def leave(self) -> None:
        for tab in self.tabs.values():
            tab.close()

    def paint_frame(self, canvas: Canvas, viewport: FRect) -> None:
        if self.is_folded:
            transport.paint_folded(canvas, self, FRect(0, viewport.bottom, viewport.width, FOLDED_FOOT))
            return
        transport.paint(canvas, self, FRect(0, viewport.bottom, viewport.width, FOOT))
        self.paint_column(canvas, viewport)

    def paint_column(self, canvas: Canvas, viewport: FRect) -> None:
        head = FRect(viewport.right, 0, SIDE, 92)
        canvas.baked(self.regions, "head", head, self.tab.name, partial(self._paint_head, rect=head))
        body = FRect(viewport.right, head.bottom, SIDE, canvas.rect.height - head.bottom)
        key = self.tab.name, self.tab.key(), self.tab.scroll.first
        canvas.baked(self.regions, "tab", body, key, partial(self._paint_tab, rect=body))

    def _paint_head(self, canvas: Canvas, rect: FRect) -> None:
        canvas.fill(rect, PANEL)
        canvas.fill(FRect(rect.x, rect.y, 2, rect.height), EDGE)
        self.paint_title(canvas, rect)
        pitch = (rect.width - 14) / len(self.tabs)
        for number, tab in enumerate(self.tabs.values()):
            cell = FRect(rect.x + 8 + number * pitch, 44, pitch - 2, 42)
            target = Target(f"tab:{tab.name}", cell, partial(setattr, self, "tab", tab))
            chip(canvas, target, tab.name, tab is self.tab, size=13, icon=tab.icon)

    def paint_title(self, canvas: Canvas, rect: FRect) -> None:
        canvas.text("LAB", rect.x + 14, 22, 22, GOLD, "display")
        tip = "F6 gives the keyboard to the lab, and Esc gives it back"
        canvas.tip("lab", FRect(rect.x + 8, 8, 52, 28), tip)
        if has_desk(self.fight.fight.scenario):
            about = "The Mastermind's desk (Ctrl+M): run a game by post from where this branch ends"
            desk = Command("desk", "Desk", lambda: self.fight.toggle_desk(), tip=about)
            button(canvas, FRect(rect.right - 222, 8, 54, 28), desk)
        edit = Command("editor", "Editor", lambda: self.fight.edit_fight(), hint="F5")
        button(canvas, FRect(rect.right - 163, 8, 89, 28), edit)
        icon_button(canvas, FRect(rect.right - 69, 8, 28, 28), self.fold)
        close = Command("close", "Close the lab", lambda: self.fight.toggle_lab(), (), "close", hint="F3")
        icon_button(canvas, FRect(rect.right - 36, 8, 28, 28), close)

    def _paint_tab(self, canvas: Canvas, rect: FRect) -> None:
        canvas.fill(rect, PANEL)
        canvas.fill(FRect(rect.x, rect.y, 2, rect.height), EDGE)
        self.tab.paint(canvas, FRect(rect.x + 12, rect.y + 2, WIDTH, rect.height - 12))

    def on_wheel(self, across: int, down: int) -> None:
        if not self.is_folded and self.pointer[0] > self.app.window_canvas.rect.width - SIDE:
            self.tab.wheel(down)
        elif down:
            self.fight.replay.step(down)

    def on_shortcut(self, key: str) -> bool:
        if key in ("page up", "page down"):
            self.tab.scroll.page(key)
            return True
        return super().on_shortcut(key)
