"""The pause menu."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, TEXT
from game.ui.kit.widgets import Command, button


class PauseScene(AppScene):
    backdrop = "dimmed"

    def __init__(
        self, app: AppHost, facts: Sequence[str], pages: Sequence[Command], ways_out: Sequence[Command]
    ) -> None:
        super().__init__(app)
        self._facts = facts
        self._commands = (
            Command("resume", "Resume", lambda: app.close(self), ("escape",), "play"),
            *pages,
            Command("settings", "Settings", app.router.settings, icon="gear"),
            Command("fullscreen", "Full screen", app.toggle_fullscreen, ("f11",), "fit"),
            *ways_out,
        )
        self.focus = "resume"

    def paint(self, canvas: Canvas) -> None:
        rect = FRect(0, 0, 640, 118 + (rows := (len(self._commands) + 1) // 2) * 46)
        rect.center = canvas.rect.center
        canvas.panel(rect, GOLD, cut=14)
        canvas.text("PAUSED", rect.centerx, rect.y + 36, 28, TEXT, "display", 0.5)
        for row, facts in enumerate(self._facts):
            canvas.text(facts, rect.centerx, rect.y + 64 + row * 19, 14, DIM, align=0.5, room=590)
        for number, command in enumerate(self._commands):
            at = FRect(rect.x + 24 + number // rows * 300, rect.y + 104 + number % rows * 46, 292, 38)
            button(canvas, at, command, number == 0, 16)
