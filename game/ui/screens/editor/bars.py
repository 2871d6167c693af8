"""The editor's top and bottom bars, and the stage of a fight that has no map."""

from functools import partial

from pygame import FRect

from game.edit import grid
from game.edit.revision import Problem
from game.edit.roster import is_fighter
from game.scenario.read.access import folder_wanted
from game.ui.battle.shared.objectives import USUAL_WIN
from game.ui.battle.views import view_module
from game.ui.kit.canvas import Canvas, Target
from game.ui.kit.disk import legible
from game.ui.kit.keys import reworded
from game.ui.kit.palette import ALARM, ALLY, DIM, EDGE, GOLD, INK, PANEL, TEXT
from game.ui.kit.widgets import Command, button, icon_button, pill
from game.ui.screens.editor.keys import key_passages
from game.ui.screens.editor.state import EditorState
from game.ui.screens.shared import poster
from game.ui.screens.shared.controls import ControlsPage
from game.ui.screens.shared.gallery import Card, Gallery
from systems.core.text import capitalized


def paint_header(scene: EditorState, canvas: Canvas, rect: FRect) -> None:
    work, y = scene.work, rect.centery - 1
    canvas.panel(rect.inflate(4, 2).move(0, -3), cut=0)
    pill(canvas, "EDITOR", 54, y, GOLD, GOLD, 15, "pencil", INK)
    room = rect.width - 560
    x = 112 + canvas.text(scene.now.title.upper(), 112, y, 20, TEXT, "display", room=room - 340) + 14
    where = legible(work.path.name) if work.path else "Not in a file of yours yet"
    x += canvas.text(where, x, y + 1, 14, DIM, room=220) + 14
    if work.unsaved:
        canvas.disc(x + 4, y + 1, 4, GOLD)
        canvas.text("Unsaved", x + 14, y + 1, 14, GOLD, "medium")
    undo, redo = partial(scene.travel, work.undo), partial(scene.travel, work.redo)
    no_undo = "" if work.can_undo else "there is nothing to undo"
    no_redo = "" if work.can_redo else "there is nothing to redo"
    small = (
        Command("undo", "Undo", undo, ("ctrl+z", "z"), "undo", refusal=no_undo),
        Command("redo", "Redo", redo, ("ctrl+y", "ctrl+shift+z", "y"), "repeat", refusal=no_redo),
        Command("keys", "Keys", partial(_open_keys, scene), ("f1",), "keyboard"),
    )
    for number, command in enumerate(small):
        icon_button(canvas, FRect(rect.right - 384 + number * 38, y - 15, 34, 30), command)
    tip = legible(work.path) if work.path else "As a new file among your own scenarios"
    save = Command("save", "Save", scene.saver.save, ("ctrl+s",), "save", tip)
    button(canvas, FRect(rect.right - 262, y - 15, 144, 30), save)
    button(
        canvas, FRect(rect.right - 112, y - 15, 104, 30), Command("back", "Leave", scene.go_back, ("escape",))
    )


def _open_keys(scene: EditorState) -> None:
    scene.app.open(ControlsPage(scene.app, "The editor's keys", key_passages(grid.has_map(scene.now))))


def paint_footer(scene: EditorState, explanation: str, canvas: Canvas, whole: FRect) -> None:
    fight, rect = scene.now, FRect(whole.x, whole.y + 4, whole.width - 232, whole.height - 12)
    problems = fight.problems
    sides = [member.side for member in fight.members if is_fighter(fight.value(member.path))]
    heroes, monsters = sides.count("player"), sides.count("enemy")
    icon, color, words = "check", ALLY, f"Ready to play: {heroes} against {monsters}."
    if problems:
        icon, color, words = "warning", ALARM, capitalized(legible(problems[0].message))
    canvas.panel(rect, ALARM if problems else EDGE)
    if not (heroes and monsters) and len(problems) <= 2:
        words = reworded("Each side needs someone. Add a hero (H) and a monster (M).")
    if folder := folder_wanted(fight.mistakes):
        words = f"It names a file outside its own folder. Play asks whether to allow {legible(folder)}"
    canvas.icon(icon, rect.x + 22, rect.centery, 18, color)
    room = rect.width - (190 if len(problems) > 1 else 56)
    second = scene.news or ("" if problems else explanation)
    if second == explanation and canvas.measure(second, 15) > room:
        words, color, second = explanation, TEXT, ""
    if second:
        canvas.text(words, rect.x + 42, rect.centery - 10, 15, color, room=room)
        canvas.text(second, rect.x + 42, rect.centery + 10, 15, GOLD if scene.news else TEXT, room=room)
    else:
        canvas.centred_paragraph(words, rect.x + 42, rect.centery, room, 15, color, 2)
    go = partial(scene.point_at, problems[0]) if problems else None
    tip = scene.news or ("Show where it is (P)" if problems else "")
    canvas.targets.append(
        Target("problem", FRect(rect.topleft, (room + 42, rect.height)), go, ("p",), tip, focusable=bool(go))
    )
    if len(problems) > 1:
        more = Command("problems", f"All {len(problems)}", partial(_list_problems, scene), ("shift+p",))
        button(canvas, FRect(rect.right - 142, rect.centery - 15, 132, 30), more)
    play = Command("play", "PLAY", scene.play, ("f5",), "play", "F5 in the fight comes back here")
    button(canvas, FRect(rect.right + 8, rect.y, 216, rect.height), play, not problems, 20)


def _list_problems(scene: EditorState) -> None:
    def card(number: int, problem: Problem) -> Card:
        owner = next((m.name for m in scene.now.members if m.path == problem.path[:2]), "The fight")
        return Card(f"problem:{number}", owner, legible(problem.message), partial(scene.point_at, problem))

    cards = [card(*each) for each in enumerate(scene.now.problems)]
    scene.app.open(Gallery(scene.app, "Mistakes", lambda: cards, "Choose one to go to it."))


def paint_stage(scene: EditorState, canvas: Canvas, whole: FRect) -> None:
    fight, rect = scene.now, whole.inflate(0, -8).move(0, 1)
    canvas.panel(rect, top=PANEL, cut=0)
    picture = FRect(rect.x + 1, rect.y + 1, rect.width - 2, min(rect.height - 150, rect.width * 0.62))
    if fight.scenario is None:
        canvas.icon("warning", picture.centerx, picture.centery - 22, 40, ALARM)
        words = "This fight cannot be played yet. The reason is below."
        canvas.text(words, picture.centerx, picture.centery + 24, 16, DIM, align=0.5)
        return
    inner = Canvas(canvas.surface.subsurface(canvas.pixels(picture)), canvas.scale)
    view, header = view_module(fight.rules), fight.scenario.header
    view.paint_thumbnail(inner, inner.rect, fight.scenario)
    x, y, room = rect.x + 18, picture.bottom + 26, rect.width - 36
    canvas.text(
        " · ".join(filter(None, (f"{view.TITLE} rules", header.place))).upper(),
        x,
        y,
        14,
        DIM,
        "display",
        room=room,
    )
    canvas.text(poster.objective(fight.scenario) or USUAL_WIN.text, x, y + 28, 20, GOLD, "medium", room=room)
    text, color = (header.text, TEXT) if header.text else ("Its Text, under Settings, goes here.", DIM)
    canvas.paragraph(text, x, y + 48, room, 15, color, int((rect.bottom - y - 56) // 19))
