"""After an unexpected error: keep the fight and the details, say where they are, and go on."""

import platform
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Protocol, runtime_checkable

import pygame

from game.history.saved_fights import new_file
from game.platform.files import write_safely
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.palette import BACKGROUND, DIM, GOLD
from game.ui.kit.widgets import Command

TITLE = "Something went wrong"


@runtime_checkable
class _OpenFight(Protocol):
    """Not the battle's own class: loading that could be what failed."""

    fight: object

    def save(self, path: Path | None = None) -> Path: ...


class CrashScene(Notice, AppScene):
    # What was on screen may be what failed, so nothing else is drawn.
    backdrop = ""

    def __init__(self, app: AppHost, passages: list[Passage]) -> None:
        onward = Command("title", "Go to the title", self._title, ("return", "escape"), "back")
        super().__init__(app, TITLE, passages, (onward, Command("quit", "Quit", app.quit, icon="escape")))

    def paint(self, canvas: Canvas) -> None:
        canvas.clear(canvas.rect, BACKGROUND)
        super().paint(canvas)

    def answer(self, answer: Command) -> None:
        answer.run()

    def _title(self) -> None:
        self.app.unless_unsaved(self.app.router.title)


def _kept(what: str, *ways: Callable[[], Path]) -> list[Passage]:
    """Save by the first way that works. Anything may fail now, and must not hide the first error."""
    for way in ways:
        try:
            return [Passage(f"{what} saved as"), Passage(str(way()), GOLD, "medium", 18)]
        except Exception as error:
            failure = _in_brief(error)
    return [Passage(f"{what} not saved: {failure}")]


def _in_brief(error: Exception) -> str:
    return " ".join("".join(traceback.format_exception_only(error)).split())[:200]


def save_crash_report(app: AppHost, error: Exception) -> list[Passage]:
    """Save the open fight and the traceback. Returns a report, and prints it on standard error."""
    # For when the user's own folder cannot be written.
    spare = cache(lambda: Path(tempfile.mkdtemp(prefix="fivefold-")))
    told = [Passage("Fivefold met an error that it did not expect."), Passage(_in_brief(error), DIM)]
    if app.scenes and isinstance(scene := app.scenes[0], _OpenFight):
        told += _kept("The fight was", scene.save, lambda: scene.save(spare() / "fight.json"))
    details = (
        f"Python {platform.python_version()}, pygame-ce {pygame.version.ver}, {platform.platform()}",
        f"Screens: {', '.join(type(each).__name__ for each in app.scenes)}",
        " ".join(passage.text for passage in told[2:]),
        "".join(traceback.format_exception(error)),
    )

    def write(path: Path) -> Path:
        return write_safely(path, "\n".join(details).encode(errors="replace"))

    told += _kept(
        "The details were",
        lambda: write(new_file("errors", "error", ".txt")),
        lambda: write(spare() / "error.txt"),
    )
    print("".join((" " if each.indent else "\n") + each.text for each in told).strip(), file=sys.stderr)
    return told


def recover(app: AppHost, error: Exception) -> None:
    told = save_crash_report(app, error)
    bottom = app.scenes[:1]
    app.scenes[:], app.frame_scene = [CrashScene(app, told)], None
    stops = [each.leave for scene in bottom for each in (scene, scene.frame_scene) if each]
    for stop in [*stops, app.stop_workers]:
        with suppress(Exception):
            stop()
    app.lay_out_again()
