"""The user's saved and recent fights, to watch or to resume."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.history.saved_fights import MOST_RECENT, Kept, describe, kept_files
from game.platform.files import user_folder
from game.registry import rule_names
from game.ui.battle.views import view_module
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.disk import legible
from game.ui.kit.keys import reworded
from game.ui.kit.palette import ALARM, DIM, GOLD, TEXT
from game.ui.kit.widgets import Command, Scroll, button, icon_button
from game.ui.screens.lab.opening import open_recording
from game.ui.screens.lab.words import outcome
from game.ui.screens.shared.heading import WIDTH, paint_heading

_ROW = 62
_SHELVES = {
    "saves": ("SAVED FIGHTS", "Nothing yet. Ctrl+S saves a fight, at any point."),
    "recent": ("RECENT FIGHTS", f"Nothing yet. Your last {MOST_RECENT} fights are recorded here."),
}


class RecordingsScene(AppScene):
    def __init__(self, app: AppHost) -> None:
        super().__init__(app)
        self._files = {folder: kept_files(folder) for folder in _SHELVES}
        self._scrolls = {folder: Scroll() for folder in _SHELVES}
        self._known: dict[Path, Kept] = {}

    def paint(self, canvas: Canvas) -> None:
        key = tuple(scroll.first for scroll in self._scrolls.values())
        canvas.baked(self.regions, "all", canvas.rect, key, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        paint_heading(canvas, "RECORDINGS", self.app.router.title)
        left, width = canvas.rect.centerx - WIDTH / 2, WIDTH / 2 - 16
        for column, (folder, (title, empty)) in enumerate(_SHELVES.items()):
            area = FRect(left + column * (width + 24), 108, width, canvas.rect.height - 150)
            canvas.text(title, area.x + 2, 88, 16, GOLD, "display")
            files, scroll = self._files[folder], self._scrolls[folder]
            if not files:
                canvas.text(reworded(empty), area.x + 2, area.y + 20, 16, DIM)
            for number, row in scroll.rows(area, _ROW, len(files), 6):
                self._paint_row(canvas, row, files[number], f"{folder}:{number}")
            scroll.draw(canvas, folder, FRect(area.right + 4, area.y, 4, area.height))
        note = (
            f"These are files in {legible(user_folder())}. Drop any other recording on the window to open it."
        )
        canvas.text(note, left + 2, canvas.rect.bottom - 24, 14, DIM, room=WIDTH)

    def _paint_row(self, canvas: Canvas, row: FRect, path: Path, key: str) -> None:
        kept = self._known.get(path) or self._known.setdefault(path, describe(path))
        canvas.panel(row)
        is_sound = kept.rules in rule_names()
        words, color = outcome(kept.winner) if is_sound else ("Damaged", ALARM)
        canvas.text(
            legible(kept.title).upper(), row.x + 14, row.y + 18, 17, TEXT, "display", room=row.width - 290
        )
        facts = f"{view_module(kept.rules).TITLE} · " if is_sound else ""
        used = canvas.text(f"{facts}{kept.when:%d %b %Y, %H:%M} · ", row.x + 14, row.y + 39, 14, DIM)
        canvas.text(words, row.x + 14 + used, row.y + 39, 14, color, "medium")
        watch = Command(f"watch:{key}", "Watch", partial(open_recording, self.app, path), icon="eye")
        button(canvas, FRect(row.right - 114, row.y + 11, 104, 34), watch)
        if is_sound and kept.winner is None:
            resume = Command(
                f"resume:{key}", "Resume", partial(open_recording, self.app, path, True), icon="play"
            )
            button(canvas, FRect(row.right - 232, row.y + 11, 112, 34), resume, primary=True)
        if kept.rules == "zobo":
            run = partial(open_recording, self.app, path, True, True)
            desk = Command(f"desk:{key}", "Open at the Mastermind's desk", run, icon="scroll")
            icon_button(canvas, FRect(row.right - (154 if kept.winner else 272), row.y + 11, 34, 34), desk)

    def _scroll_at(self, x: float) -> Scroll:
        return self._scrolls["saves" if x < self.app.canvas.rect.centerx else "recent"]

    def on_wheel(self, across: int, down: int) -> None:
        self._scroll_at(self.pointer[0]).by(down)

    def move_focus(self, dx: int, dy: int) -> None:
        """At the end of a list, scroll it."""
        before = self.focused
        if before and dy and before.id.count(":") == 2:
            _, folder, number = before.id.split(":")
            if 0 <= (wanted := int(number) + dy) < len(self._files[folder]):
                self.focus = f"watch:{folder}:{wanted}"
                self._scrolls[folder].reveal(wanted)
                return
        super().move_focus(dx, dy)
