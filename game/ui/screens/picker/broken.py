"""A user's file that does not load, as the picker shows it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.errors import ScenarioError
from game.scenario.read.access import folder_wanted
from game.ui.host import AppHost
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import Canvas, leading
from game.ui.kit.disk import legible
from game.ui.kit.palette import ALARM, BACKGROUND, DIM, EDGE, GOLD, TEXT
from game.ui.kit.widgets import Command, button
from game.ui.screens.shared.mistakes import list_mistakes, mistake_passages
from systems.core.text import count

_SIZE, _MOST_LINES = 16, 3


def paint_broken_row(canvas: Canvas, rect: FRect, file: Path, error: ScenarioError, chosen: bool) -> None:
    face = FRect(rect.x + 9, rect.y + 7, 42, 42)
    canvas.box(face, BACKGROUND, ALARM, 2, 1.5)
    canvas.icon("warning", *face.center, 24, ALARM)
    name = legible(file.name).upper()
    canvas.text(name, rect.x + 62, rect.y + 19, 17, GOLD if chosen else TEXT, "display", room=296)
    canvas.text(count(len(error.mistakes), "mistake"), rect.x + 62, rect.y + 39, 14, ALARM)


def paint_broken_detail(
    app: AppHost, canvas: Canvas, rect: FRect, file: Path, error: ScenarioError, reload: Callable[[], object]
) -> None:
    x, y, room = rect.x + 24, rect.y + 96, rect.width - 48
    canvas.icon("warning", x + 16, rect.y + 42, 32, ALARM)
    heading = f"{count(len(error.mistakes), 'mistake')} to mend".upper()
    canvas.text(heading, x + 46, rect.y + 32, 24, TEXT, "display")
    canvas.text(legible(str(file)), x + 46, rect.y + 58, 14, DIM, room=room - 46)
    canvas.fill(FRect(x, rect.y + 80, room, 1), EDGE)
    for passage in mistake_passages(error, file):
        if y + _MOST_LINES * leading(_SIZE) > rect.bottom - 70:
            break
        canvas.text(passage.lead, x, y + leading(_SIZE) / 2, _SIZE, ALARM, "medium", room=140)
        y += canvas.paragraph(passage.text, x + 150, y, room - 150, _SIZE, TEXT, _MOST_LINES) + 10
    if folder_wanted(error.mistakes):
        allow = Command(
            "folder", "Allow the folder…", partial(offer_folder, app, error.mistakes, reload), ("a",)
        )
        button(canvas, FRect(x, rect.bottom - 53, 220, 34), allow, True)
    else:
        canvas.text("Mend the file and save it, and it will show here.", x, rect.bottom - 36, 15, DIM)
    whole = Command("mistakes", "Read them all", lambda: list_mistakes(app, error, file), ("m",), "log")
    button(canvas, FRect(rect.right - 344, rect.bottom - 53, 180, 34), whole)
    edit = Command("edit", "Edit", lambda: _edit(app, file), ("e",), "pencil", "Mend it in the editor")
    button(canvas, FRect(rect.right - 154, rect.bottom - 53, 134, 34), edit)


def _edit(app: AppHost, file: Path) -> None:
    try:
        app.router.edit_file(file)
    except ScenarioError:
        app.scene.toast("the editor cannot read this file; mend it in a text editor first")
