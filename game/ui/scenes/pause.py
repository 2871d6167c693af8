"""The pause menu, and the pages that it opens."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import FRect

from game.ui.app import App
from game.ui.battle_view import view_module
from game.ui.fight import Fight
from game.ui.kit.canvas import Canvas
from game.ui.kit.page import Page, Passage, heading
from game.ui.kit.palette import DIM, GOLD, TEXT
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button
from game.ui.scenes import leave
from game.ui.scenes.title import TitleScene

_EVERYWHERE = (
    heading("While a turn plays"),
    Passage("Pause or go on · one step · change the speed · skip to the end", lead="Space · → · F · Enter"),
    Passage(""),
    heading("Everywhere"),
    Passage("Move the focus; the arrow keys and Enter then work it, and Esc lets go", lead="Tab, Shift+Tab"),
    Passage("The log · these controls · the menu · full screen", lead="L · H · Esc · F11"),
)


def open_controls(app: App, *rules: str) -> None:
    own = [passage for name in rules for passage in (*view_module(name).controls(), Passage(""))]
    app.open(Page(app, "Controls", [*own, *_EVERYWHERE]))


class PauseScene(Scene):
    backdrop = "dimmed"

    def __init__(self, app: App, fight: Fight, seed: int, pages: Sequence[Command]) -> None:
        super().__init__(app)
        self._facts = f"Opponent: {fight.enemy} · Seed {seed}"
        self._commands = (
            Command("resume", "Resume", lambda: app.close(self), ("escape",), "play"),
            *pages,
            Command("fullscreen", "Full screen", app.toggle_fullscreen, ("f11",), "fit"),
            replace(leave.retry(app, fight), label="Start again", keys=()),
            replace(leave.choose_another(app, fight), keys=()),
            Command("title", "Title screen", lambda: app.show(TitleScene(app)), icon="back"),
            Command("quit", "Quit", app.quit, icon="escape"),
        )
        self.focus = "resume"

    def paint(self, canvas: Canvas) -> None:
        rect = FRect(0, 0, 340, 100 + len(self._commands) * 46)
        rect.center = canvas.rect.center
        canvas.panel(rect, GOLD, cut=14)
        canvas.text("PAUSED", rect.centerx, rect.y + 36, 28, TEXT, "display", 0.5)
        canvas.text(self._facts, rect.centerx, rect.y + 64, 14, DIM, align=0.5, room=300)
        for number, command in enumerate(self._commands):
            button(canvas, FRect(rect.x + 24, rect.y + 86 + number * 46, 292, 38), command, number == 0, 16)
