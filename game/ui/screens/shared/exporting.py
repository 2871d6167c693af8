"""The buttons that start an export, with its progress, and a menu of them for a demo or a talk."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from game.errors import ScenarioError
from game.history.saved_fights import new_file
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD, TEXT
from game.ui.kit.popup import Popup
from game.ui.kit.widgets import Command, bar, button, icon_button
from game.ui.window.filming import Filming, Request
from systems.core.text import capitalized

# By ending: the label, the icon and what it is. Pictures go into a folder, which has none.
_FORMATS = {
    ".html": ("A web page", "scroll", "One file, for any browser"),
    ".mp4": ("A video", "play", "An MP4, for slides"),
    ".gif": ("A GIF", "repeat", "For a chat or a forum post"),
    "": ("Numbered pictures", "grid", "A folder with a PNG of each step"),
}
_PITCH = 38
# A button this wide says what it makes, and a narrower one has that as its tip.
_WIDE = 380


class ExportButtons:
    HEIGHT = len(_FORMATS) * _PITCH

    def __init__(self, app: AppHost, name: Callable[[], str], request: Callable[[Path], Request]) -> None:
        """`name` goes into the file's. `request` is given that file, and may raise ScenarioError."""
        self._app, self._name, self._request = app, name, request
        self._running: Filming | None = None
        self._progress = 0
        # What was last made, or went wrong.
        self.made: Path | None = None
        self.note = "", DIM

    def _start(self, suffix: str) -> None:
        app = self._app
        assert app.start_export
        # A button stays on screen for a few frames after it was pressed.
        if app.filming and app.filming.is_running:
            return
        try:
            request = self._request(new_file("exports", self._name(), suffix))
            app.filming = self._running = Filming(app.start_export, request)
            self.note = "", DIM
        except ScenarioError as error:
            self.note = str(error), ALARM

    def update(self) -> None:
        filming = self._app.filming
        if self._running and self._running is filming and not filming.is_running:
            self.made, error = filming.state.written, filming.state.error
            self.note = (capitalized(error), ALARM) if error else (f"Saved {self.made}", ALLY)
        self._running = filming if filming and filming.is_running else None
        self._progress = round(filming.state.progress * 100) if filming else 0

    def key(self) -> Hashable:
        return self.note, self._running and self._progress

    def paint(self, canvas: Canvas, rect: FRect) -> None:
        """The note takes what is left of `rect`."""
        row = rect.move_to(h=_PITCH - 6)
        if running := self._running:
            label = _FORMATS[running.request.out.suffix][0]
            canvas.text(f"Making {label[0].lower()}{label[1:]}", row.x, row.centery, 15, TEXT)
            canvas.text(f"{self._progress}%", row.right, row.centery, 15, GOLD, "display", 1)
            bar(canvas, FRect(row.x, row.bottom, row.width, 8), self._progress, 100, GOLD)
            button(canvas, row.move(0, 56), Command("cancel", "Cancel", running.stop, icon="close"))
            canvas.paragraph("It goes on if you leave this.", row.x, row.y + 98, row.width, 14, DIM)
        else:
            for number, (suffix, (label, icon, tip)) in enumerate(_FORMATS.items()):
                place, start = row.move(0, number * _PITCH), partial(self._start, suffix)
                command = Command(suffix[1:] or "pictures", label, start, icon=icon)
                if place.width < _WIDE:
                    button(canvas, place, replace(command, tip=tip))
                else:
                    button(canvas, place, command)
                    canvas.text(tip, place.right - 14, place.centery, 14, DIM, align=1)
        text, color = self.note
        lines = max(1, int(rect.height - self.HEIGHT) // 18)
        canvas.paragraph(text, rect.x, rect.y + self.HEIGHT, rect.width, 14, color, lines)


class ShareMenu(Popup):
    backdrop = "dimmed"

    def __init__(self, app: AppHost, name: str, request: Callable[[Path], Request]) -> None:
        """See ExportButtons."""
        super().__init__(app)
        self._name, self.buttons = name, ExportButtons(app, lambda: name, request)
        self.buttons.update()
        self.focus = "html"

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.buttons.update()

    def paint(self, canvas: Canvas) -> None:
        self.rect = canvas.centred(440, ExportButtons.HEIGHT + 150)
        canvas.baked(self.regions, "share", self.rect, self.buttons.key(), self._paint, floating=True)

    def _paint(self, canvas: Canvas) -> None:
        rect = self.rect
        canvas.panel(rect, GOLD, cut=0)
        x = rect.x + 32 + canvas.text("SHARE", rect.x + 20, rect.y + 30, 20, GOLD, "display")
        canvas.text(self._name, x, rect.y + 30, 16, TEXT, room=rect.right - 56 - x)
        self.buttons.paint(canvas, FRect(rect.x + 20, rect.y + 58, rect.width - 40, rect.height - 70))
        close = Command("close", "Close", self.dismiss, ("escape",), "close")
        icon_button(canvas, FRect(rect.right - 46, rect.y + 17, 26, 26), close)
