"""Getting a fight out: a saved file, an export, a picture, or its log as text."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.errors import ScenarioError
from game.history.saved_fights import new_file, write_branches
from game.history.text import forum_post
from game.lab.readers.table import reader_for
from game.platform.tracked import TrackedFile
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, GOLD, TEXT
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.lab.tabs import Lab, Tab, paint_heading
from game.ui.screens.shared.exporting import ExportButtons
from game.ui.window.filming import Request


class ShareTab(Tab):
    name, icon = "Share", "save"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        # The first and the last turn of an export. None is the fight's own end.
        self._stretch: list[int | None] = [None, None]
        self._buttons = ExportButtons(lab.app, lambda: lab.fight.tree.branch.scenario.name, self._request)

    @property
    def made(self) -> Path | None:
        return self._buttons.made

    @property
    def _turns(self) -> int:
        last = self.lab.fight.tree.branch.last_turn
        return (last and last.turn) or 1

    def _ends(self) -> tuple[int, int]:
        last = min(self._turns, self._stretch[1] or self._turns)
        return min(last, self._stretch[0] or 1), last

    def _move(self, end: int, step: int) -> None:
        self._stretch[end] = max(1, min(self._turns, self._ends()[end] + step))
        if self._stretch[1] == self._turns:
            self._stretch[1] = None

    def _make(self, what: str, work: Callable[[], Path]) -> None:
        try:
            self._buttons.made = work()
            self._buttons.note = f"{what} {self.made}", ALLY
        except ScenarioError as error:
            self._buttons.note = str(error), ALARM

    def _write_log(self) -> Path:
        branch = self.lab.fight.tree.branch
        text = forum_post(branch)
        path = TrackedFile(new_file("exports", branch.scenario.name, ".txt")).write(text.encode())
        with suppress(pygame.error):
            pygame.scrap.put_text(text)
        return path

    def _request(self, out: Path) -> Request:
        scene, (first, last) = self.lab.fight, self._ends()
        recording = write_branches(scene.tree, out.with_name(f".{out.stem}.json"), scene.fight.players)
        return Request(recording, out, first, self._stretch[1] and last, is_scratch=True)

    def update(self) -> None:
        self._buttons.update()

    def key(self) -> Hashable:
        return self._ends(), self._buttons.key()

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        scene, app = self.lab.fight, self.lab.app
        save, shoot = partial(self._make, "Saved", scene.save), partial(self._make, "Saved", app.screenshot)
        copy = partial(self._make, "Copied, and saved as", self._write_log)
        about_saving = "One file with every branch. Recordings, on the title screen, resumes it."
        commands = (
            Command("save", "Save the fight", save, icon="save", tip=about_saving, hint="Ctrl+S"),
            Command("picture", "Take a screenshot", shoot, icon="fit", hint="F12"),
            Command("text", "Copy the log as text", copy, icon="log", tip="For a forum post"),
        )
        for number, command in enumerate(commands):
            button(canvas, FRect(rect.x, rect.y + 2 + number * 40, rect.width, 34), command)
        paint_heading(canvas, "Export", rect, y := rect.y + 142)
        word = reader_for(scene.fight.scenario).round_word
        for end, (label, turn) in enumerate(zip(("From", "To"), self._ends(), strict=True)):
            row = FRect(rect.x, y + 14 + end * 32, rect.width, 28)
            canvas.text(f"{label} {word}", row.x, row.centery, 15, TEXT)
            canvas.text(str(turn), row.right - 50, row.centery, 16, GOLD, "display", 0.5)
            for step, way, icon, inset in ((-1, "Earlier", "minus", 100), (1, "Later", "plus", 28)):
                move = Command(f"{label.lower()}{step:+}", way, partial(self._move, end, step), icon=icon)
                icon_button(canvas, FRect(row.right - inset, row.y, 28, 28), move)
        self._buttons.paint(canvas, FRect(rect.x, y + 84, rect.width, rect.bottom - y - 84))
