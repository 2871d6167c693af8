"""The pause menu."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.ui.app import App
from game.ui.fight import Fight
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import DIM, GOLD, TEXT
from game.ui.kit.scene import Scene
from game.ui.kit.widgets import Command, button
from game.ui.scenes import leave
from game.ui.scenes.title import TitleScene
from game.ui.setup.words import who_plays


class PauseScene(Scene):
    backdrop = "dimmed"

    def __init__(self, app: App, fight: Fight, seed: int, pages: Sequence[Command]) -> None:
        super().__init__(app)
        self._facts = who_plays(fight), "Table mode · " * fight.typed_dice + f"Seed {seed}"
        self._commands = (
            Command("resume", "Resume", lambda: app.close(self), ("escape",), "play"),
            *pages,
            Command("fullscreen", "Full screen", app.toggle_fullscreen, ("f11",), "fit"),
            replace(leave.retry(app, fight), label="Start again", keys=()),
            replace(leave.change_setup(app, fight), keys=()),
            replace(leave.choose_another(app, fight), keys=()),
            Command(
                "title",
                "Title screen",
                partial(app.unless_unsaved, lambda: app.show(TitleScene(app))),
                icon="back",
            ),
            Command("quit", "Quit", app.quit, icon="escape"),
        )
        self.focus = "resume"

    def paint(self, canvas: Canvas) -> None:
        rect = FRect(0, 0, 640, 118 + (rows := (len(self._commands) + 1) // 2) * 46)
        rect.center = canvas.rect.center
        canvas.panel(rect, GOLD, cut=14)
        canvas.text("PAUSED", rect.centerx, rect.y + 36, 28, TEXT, "display", 0.5)
        for row, facts in enumerate(self._facts):
            canvas.text(facts, rect.centerx, rect.y + 64 + row * 19, 14, DIM, align=0.5, room=300)
        for number, command in enumerate(self._commands):
            button(
                canvas,
                FRect(rect.x + 24 + number // rows * 300, rect.y + 104 + number % rows * 46, 292, 38),
                command,
                number == 0,
                16,
            )
