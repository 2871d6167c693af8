"""Two people at one screen: the pause in which one looks away and the other takes the controls."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.battle import View
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.modes import LogMode
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, INK, PANEL, TEXT, mix, side_color
from game.ui.kit.widgets import Command, button

_WORDS = {
    "enemy": ("MASTERMIND'S TURN", "Players, look away.", "The monsters' orders are about to be on screen."),
    "player": ("PLAYERS' TURN", "Players, you may look.", "The monsters have queued. Only their tells show."),
}
_TOLD = {
    "all": "The monsters have queued. Their whole queues show.",
    "none": "The monsters have queued. Nothing is told.",
}


class Handover(LogMode):
    """It is made from the view of the side that comes next, so it holds nothing of the other's."""

    def __init__(self, scene: BattleHost, view: View, begin: Callable[[], object]) -> None:
        super().__init__(scene, view.observation, view.side)
        self._ready = Command("ready", "READY", begin, ("return",))
        tip = "Open the Mastermind's desk, where nobody is asked to look away"
        self._alone = Command("alone", "I run both sides", scene.toggle_desk, ("ctrl+m",), "scroll", tip)

    @property
    def phase(self) -> str:
        return "HAND OVER"

    def shortcuts(self) -> Sequence[Command]:
        return [self._ready]

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        super().paint_panel(canvas, camera, layout)
        canvas.fill(layout.board, INK, 0.6)
        rect = FRect(0, 0, 520, 236)
        rect.center = layout.board.center
        canvas.baked(self._scene.regions, "handover", rect, self, partial(self._paint_card, rect=rect), True)

    def _paint_card(self, canvas: Canvas, rect: FRect) -> None:
        (title, call, reason), color = _WORDS[self.side], side_color(self.side)
        if self.side == "player":
            reason = _TOLD.get(self.stage.observation.rules.tells, reason)
        canvas.panel(rect, color, mix(color, PANEL, 0.8), cut=0, line=2)
        width = canvas.text(title, rect.centerx + 24, rect.y + 48, 34, color, "display", 0.5, outlined=True)
        icon = "lock" if self.side == "enemy" else "eye"
        canvas.icon(icon, rect.centerx - width / 2 - 6, rect.y + 48, 34, color)
        canvas.text(call, rect.centerx, rect.y + 102, 22, TEXT, "medium", 0.5)
        canvas.text(reason, rect.centerx, rect.y + 132, 16, DIM, align=0.5)
        button(canvas, FRect(rect.centerx - 228, rect.bottom - 70, 220, 46), self._alone, size=15)
        button(canvas, FRect(rect.centerx + 8, rect.bottom - 70, 220, 46), self._ready, True, 20)
