"""A scenario's `[[guide]]`: one lesson at a time, each waiting until the player has done it."""

import math
from typing import Any

from pygame import FRect

from game.progress.file import ProgressFile
from game.progress.keys import lesson_keys
from game.scenario.validate.models import GuideStep
from game.ui.battle.shared.motion import is_calm
from game.ui.battle.shared.view import BattleView
from game.ui.fight import Fight
from game.ui.kit.canvas import Canvas, Target, leading
from game.ui.kit.palette import ALLY, DIM, PANEL, TEXT, mix
from game.ui.kit.widgets import Command, button, icon_button


class Guide:
    def __init__(self, fight: Fight, view: BattleView[Any], progress: ProgressFile, is_resumed: bool) -> None:
        # Whoever is trying a fight in the editor needs to see every lesson, every time.
        self._view, self._progress = view, ProgressFile() if fight.back_to_editor else progress
        lessons = zip(lesson_keys(fight.scenario), fight.scenario.header.guide, strict=True)
        self._all = list(lessons) if fight.humans == ["player"] else []
        # Those that were finished before this fight are left out.
        self._steps = [(key, step) for key, step in self._all if key not in self._progress.now.lessons]
        self._at = 0
        # Noted beside the lessons. A closed guide stays so for the rest of that fight, but not for a new one.
        self._closed = f"closed:{self._all[0][0]}" if self._all else ""
        if self._closed in self._progress.now.lessons:
            if is_resumed:
                self._at = len(self._steps)
            else:
                self._progress.change(lambda progress: progress.unlearn([self._closed]))

    @property
    def has_lessons(self) -> bool:
        return bool(self._all)

    @property
    def _step(self) -> GuideStep | None:
        return self._steps[self._at][1] if self._at < len(self._steps) else None

    @property
    def lesson(self) -> GuideStep | None:
        return step if (step := self._step) and step.turn == self._view.turn else None

    def update(self) -> None:
        while (step := self._step) and step.turn < self._view.turn:
            self._at += 1
        if (lesson := self.lesson) and lesson.until != "next" and self._view.has_done(lesson.until):
            self._next()

    def note_orders_given(self) -> None:
        if (lesson := self.lesson) and lesson.until == "execute":
            self._next()

    def start_over(self) -> None:
        keys = [self._closed, *(key for key, _ in self._all)]
        self._progress.change(lambda progress: progress.unlearn(keys))
        self._steps, self._at = self._all, 0

    def commands(self) -> list[Command]:
        if (lesson := self.lesson) is None:
            return []
        onward = Command("guide-next", "Got it", self._next, ("return",))
        stop = Command("guide-stop", "Stop the guide", self._stop, icon="close")
        return [stop, onward] if lesson.until == "next" else [stop]

    def _next(self) -> None:
        if self._step:
            key, self._at = self._steps[self._at][0], self._at + 1
            self._progress.change(lambda progress: progress.learn(key))

    def _stop(self) -> None:
        self._at = len(self._steps)
        self._progress.change(lambda progress: progress.learn(self._closed))

    def paint(self, canvas: Canvas, time: float) -> None:
        if (lesson := self.lesson) is None:
            return
        spots = self._view.spots()
        if spot := spots.get(lesson.point):
            pulse = mix(ALLY, TEXT, 0.5 if is_calm() else round(1.5 + 1.5 * math.sin(time * 5)) / 3)
            for side in _frame(spot.inflate(8, 8), 3):
                canvas.fill(side, pulse)
        if not ((aside := spots.get("aside")) and self._paint_aside(canvas, aside, lesson.text)):
            self._paint_across(canvas, spots["guide"], lesson.text)

    def _paint_aside(self, canvas: Canvas, room: FRect, text: str) -> bool:
        """Beside the field, where it hides nothing. False if it does not fit there."""
        width = room.width - 24
        heights = {size: len(canvas.wrap(text, width, size)) * leading(size) + 42 for size in (16, 15, 14)}
        if not (size := next((size for size, height in heights.items() if height <= room.height), 0)):
            return False
        rect = FRect(room.topleft, (room.width, heights[size]))
        stop, *onward = self.commands()
        canvas.panel(rect, ALLY, mix(ALLY, PANEL, 0.8), line=2)
        canvas.targets.append(Target("guide", rect, focusable=False))
        canvas.icon("question", rect.x + 20, rect.y + 20, 18, ALLY)
        canvas.text(f"{self._at + 1}/{len(self._steps)}", rect.x + 34, rect.y + 20, 13, DIM, "medium")
        canvas.paragraph(text, rect.x + 12, rect.y + 36, width, size, most=12)
        icon_button(canvas, FRect(rect.right - 30, rect.y + 9, 22, 22), stop)
        for command in onward:
            button(canvas, FRect(rect.right - 140, rect.y + 7, 104, 26), command, primary=True)
        return True

    def _paint_across(self, canvas: Canvas, spot: FRect, text: str) -> None:
        stop, *onward = self.commands()
        rect = spot.copy()
        room = rect.width - (200 if onward else 90)
        rect.height = max(60, len(canvas.wrap(text, room, 16)) * leading(16) + 20)
        canvas.panel(rect, ALLY, mix(ALLY, PANEL, 0.8), line=2)
        canvas.targets.append(Target("guide", rect, focusable=False))
        canvas.icon("question", rect.x + 24, rect.centery - 8, 20, ALLY)
        canvas.text(
            f"{self._at + 1}/{len(self._steps)}", rect.x + 24, rect.centery + 14, 12, DIM, "medium", 0.5
        )
        tall = len(canvas.wrap(text, room, 16)) * leading(16)
        canvas.paragraph(text, rect.x + 48, rect.centery - tall / 2, room, 16)
        icon_button(canvas, FRect(rect.right - 30, rect.centery - 11, 22, 22), stop)
        for command in onward:
            button(canvas, FRect(rect.right - 140, rect.centery - 15, 104, 30), command, primary=True)


def _frame(rect: FRect, line: float) -> list[FRect]:
    return [
        FRect(rect.x, rect.y, rect.width, line),
        FRect(rect.x, rect.bottom - line, rect.width, line),
        FRect(rect.x, rect.y, line, rect.height),
        FRect(rect.right - line, rect.y, line, rect.height),
    ]
