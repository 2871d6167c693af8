"""Getting a fight out: a saved file, a GIF, a picture, or its log as text."""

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
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, TEXT
from game.ui.kit.scene import sentence
from game.ui.kit.widgets import Command, bar, button, icon_button
from game.ui.screens.lab.tabs import Lab, Tab, paint_heading
from game.ui.window.filming import Filming


class ShareTab(Tab):
    name, icon = "Share", "save"

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        # The first and the last turn of a GIF. None is the fight's own end.
        self._stretch: list[int | None] = [None, None]
        self._running: Filming | None = None
        self._progress = 0
        # What was last made, or went wrong.
        self.made: Path | None = None
        self._note = "", DIM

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
            self.made = work()
            self._note = f"{what} {self.made}", ALLY
        except ScenarioError as error:
            self._note = str(error), ALARM

    def _write_log(self) -> Path:
        branch = self.lab.fight.tree.branch
        text = forum_post(branch)
        path = TrackedFile(new_file("exports", branch.scenario.name, ".txt")).write(text.encode())
        with suppress(pygame.error):
            pygame.scrap.put_text(text)
        return path

    def _export(self) -> None:
        scene, (first, last) = self.lab.fight, self._ends()
        start = scene.app.start_export
        assert start
        try:
            out = new_file("exports", scene.tree.branch.scenario.name, ".gif")
            recording = write_branches(scene.tree, out.with_name(f".{out.stem}.json"), scene.fight.players)
            scene.app.filming = Filming(start, recording, out, first, self._stretch[1] and last)
        except ScenarioError as error:
            self._note = str(error), ALARM

    def update(self) -> None:
        filming = self.lab.app.filming
        if self._running and self._running is filming and not filming.is_running:
            self.made, error = filming.out if filming.state.done else None, filming.state.error
            self._note = (sentence(error), ALARM) if error else (f"Saved {filming.out}", ALLY)
        self._running = filming if filming and filming.is_running else None
        self._progress = round(filming.state.progress * 100) if filming else 0

    def key(self) -> Hashable:
        return self._ends(), self._note, self._running and self._progress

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
        paint_heading(canvas, "A GIF", rect, y := rect.y + 142)
        word = reader_for(scene.fight.scenario).round_word
        for end, (label, turn) in enumerate(zip(("From", "To"), self._ends(), strict=True)):
            row = FRect(rect.x, y + 14 + end * 32, rect.width, 28)
            canvas.text(f"{label} {word}", row.x, row.centery, 15, TEXT)
            canvas.text(str(turn), row.right - 50, row.centery, 16, GOLD, "display", 0.5)
            for step, way, icon, inset in ((-1, "Earlier", "minus", 100), (1, "Later", "plus", 28)):
                move = Command(f"{label.lower()}{step:+}", way, partial(self._move, end, step), icon=icon)
                icon_button(canvas, FRect(row.right - inset, row.y, 28, 28), move)
        gif = (
            Command("cancel", "Cancel", self._running.stop, icon="close")
            if self._running
            else Command("gif", "Make the GIF", self._export, icon="play")
        )
        button(canvas, FRect(rect.x, y + 84, rect.width, 34), gif, not self._running)
        if self._running:
            bar(canvas, FRect(rect.x, y + 126, rect.width, 7), self._progress, 100, GOLD)
        canvas.paragraph(self._note[0], rect.x, y + 144, rect.width, 14, self._note[1], most=12)
