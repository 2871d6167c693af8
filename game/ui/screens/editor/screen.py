"""The editor's screen: its panels, and the input that goes to each."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.edit import background, grid
from game.edit.drafts import DraftFile
from game.edit.revision import Problem
from game.scenario.art.backgrounds import SUFFIXES
from game.scenario.read.foreign import why_unread
from game.ui.fight import Fight
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.scene import ARROWS
from game.ui.screens.editor import bars
from game.ui.screens.editor.backgrounds import take_picture
from game.ui.screens.editor.floor import Floor
from game.ui.screens.editor.sheet import Sheet
from game.ui.screens.editor.state import EditorState
from game.ui.screens.editor.teams import Teams
from game.ui.screens.editor.workfile import Workfile

HEADER, FOOTER, LEFT, RIGHT, WIDE_RIGHT = 46, 62, 228, 336, 420


def open_editor(app: AppHost, fight: Fight | None = None) -> None:
    """On a fight, or on a new grid fight. One that came from a user's file edits that file."""
    if fight and fight.back_to_editor:
        fight.back_to_editor()
        return

    def show() -> None:
        app.show(EditorScene(app, Workfile.of(fight.scenario) if fight else Workfile.blank(), fight))

    app.unless_unsaved(show)


def open_on_picture(app: AppHost, file: Path) -> None:
    """A new fight on a battle map. Raises ScenarioError."""
    work = Workfile.blank()
    name = background.brought(file, work.now.folder)
    work.now = background.titled_after(work.now, file)
    app.show(scene := EditorScene(app, work))
    take_picture(scene, work.now.folder / name)


class EditorScene(EditorState):
    def __init__(
        self, app: AppHost, work: Workfile, fight: Fight | None = None, draft_file: DraftFile | None = None
    ) -> None:
        super().__init__(app, work, fight, draft_file)
        self.teams: Teams = Teams(self, lambda adding, start: self.floor.hold(adding, start))
        self.sheet = Sheet(self, self.teams)
        self.floor: Floor = Floor(self, self.teams, self.sheet.show)

    def select(self, number: int | None) -> None:
        if number != self._selected:
            super().select(number)
            self.sheet.scroll.first = 0
            self.teams.reveal()

    def point_at(self, problem: Problem) -> None:
        super().point_at(problem)
        self.sheet.show(problem.path)

    def takes_file(self, file: Path) -> bool:
        is_map = grid.has_map(self.now) and bool(file.suffix.lower() in SUFFIXES or why_unread(file.name))
        if is_map:
            take_picture(self, file)
        return is_map

    def resized(self) -> None:
        super().resized()
        self.floor.board = None

    def paint(self, canvas: Canvas) -> None:
        width, height = canvas.rect.size
        has_map, work = grid.has_map(self.now), self.work
        right = RIGHT if has_map else WIDE_RIGHT
        middle = FRect(LEFT, HEADER, width - LEFT - right, height - HEADER - FOOTER)
        state = self.now, work.unsaved, work.can_undo, work.can_redo, self.news
        self.teams.paint(canvas, FRect(0, HEADER, LEFT, height - HEADER))
        if has_map:
            self.floor.paint(canvas, middle)
        else:
            self.region(canvas, "stage", middle, self.now, partial(bars.paint_stage, self))
        self.sheet.paint(canvas, FRect(middle.right, HEADER, right, middle.height))
        foot = FRect(LEFT, middle.bottom, width - LEFT, FOOTER)
        about = self.sheet.explanation
        self.region(canvas, "footer", foot, (state, about), partial(bars.paint_footer, self, about))
        self.region(canvas, "header", FRect(0, 0, width, HEADER), state, partial(bars.paint_header, self))

    def on_key(self, key: str) -> None:
        if not (self.floor.on_key(key) or self.sheet.on_key(key)):
            super().on_key(key)

    def on_shortcut(self, key: str) -> bool:
        return key not in ARROWS and (super().on_shortcut(key) or self.teams.on_shortcut(key))

    def move_focus(self, dx: int, dy: int) -> None:
        if not (dy and (self.sheet.step_focus(dy) or self.teams.step_focus(dy))):
            super().move_focus(dx, dy)

    def on_press(self, point: Point, button: int) -> None:
        self.focus = None
        super().on_press(point, button)
        if self.hovered and self.hovered.id == "board":
            self.floor.on_press(point, button)

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None:
        last = self.pointer
        super().on_motion(point, buttons)
        self.floor.on_motion(last, point)

    def on_release(self, point: Point, button: int) -> None:
        super().on_release(point, button)
        self.floor.on_release(point)

    def on_wheel(self, across: int, down: int) -> None:
        for part in (self.teams, self.sheet):
            if part.rect.collidepoint(self.pointer):
                part.scroll.by(down * 2)
        self.floor.on_wheel(self.pointer, down)
