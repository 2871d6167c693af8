"""The editor's screen: what is selected, the way that every change takes, and playing the result."""

from collections.abc import Callable, Hashable
from functools import partial

import tomli
from pygame import FRect

from game.edit import grid
from game.edit.drafts import DraftFile
from game.edit.revision import Member, Problem, Revision
from game.errors import ScenarioError
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.ui.app import App
from game.ui.fight import Fight
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.disk import legible
from game.ui.kit.scene import ARROWS, Scene
from game.ui.screens.editor import bars
from game.ui.screens.editor.floor import Floor
from game.ui.screens.editor.keeper import Keeper
from game.ui.screens.editor.sheet import Sheet
from game.ui.screens.editor.teams import Teams
from game.ui.screens.editor.workfile import Workfile

HEADER, FOOTER, LEFT, RIGHT, WIDE_RIGHT = 46, 62, 228, 336, 420


def open_editor(app: App, fight: Fight | None = None) -> None:
    """On a fight, or on a new grid fight. One that came from a user's file edits that file."""
    if fight and fight.back_to_editor:
        fight.back_to_editor()
        return

    def show() -> None:
        app.show(EditorScene(app, Workfile.of(fight.scenario) if fight else Workfile.blank(), fight))

    app.unless_unsaved(show)


class EditorScene(Scene):
    def __init__(
        self, app: App, work: Workfile, fight: Fight | None = None, draft_file: DraftFile | None = None
    ) -> None:
        super().__init__(app)
        self.work, self._came_from = work, fight
        self._seed = fight.pick_seed() if fight else None
        self._written_seed = work.now.written.get("seed")
        self._selected: int | None = None
        # Saving a fight as a new file renames it.
        self._names = {work.now.name}
        # The last thing that happened to the file, and the text that it happened to.
        self._news = "", ""
        self.keeper = Keeper(self, work, self.tell, draft_file or DraftFile())
        self.teams, self.sheet, self.floor = Teams(self), Sheet(self), Floor(self)

    @property
    def now(self) -> Revision:
        return self.work.now

    @property
    def member(self) -> Member | None:
        """The selected unit. With none, the form shows the fight's own keys."""
        members = self.now.members
        return next((member for member in members if member.number == self._selected), None)

    @property
    def pointing(self) -> bool:
        """Whether the mouse was used last, and not the keyboard."""
        return self._pointing

    @pointing.setter
    def pointing(self, pointing: bool) -> None:
        self._pointing = pointing

    @property
    def news(self) -> str:
        return self._news[0] if self._news[1] == self.now.text else ""

    def tell(self, news: str) -> None:
        self._news = news, self.now.text

    def select(self, number: int | None) -> None:
        if number != self._selected:
            self._selected, self._news = number, ("", "")
            self.sheet.scroll.first = 0
            self.teams.reveal()

    def change(self, edit: Callable[[Revision], Revision], stroke: object = None) -> None:
        try:
            self.work.take(edit(self.now), self._selected, stroke)
        except ScenarioError as error:
            self.toast(legible(error.mistakes[0].message))
        except tomli.TOMLDecodeError:
            self.toast("the way that the file lays out this table leaves no place for it; use a text editor")
        self.keeper.stand_guard()

    def travel(self, step: Callable[[], int | None]) -> None:
        """Undo or redo, and show the unit that it was about."""
        self.select(step())
        self.keeper.stand_guard()

    def point_at(self, problem: Problem) -> None:
        path = problem.path
        self.select(
            int(path[1]) if path[:1] == ("unit",) and len(path) > 1 and isinstance(path[1], int) else None
        )
        self.sheet.show(path)

    def play(self) -> None:
        # The battle imports this screen.
        from game.ui.battle.scene.battle import BattleScene

        if (scenario := self.now.scenario) is None:
            self.point_at(self.now.problems[0])
            if not offer_folder(self.app, self.now.mistakes, self._play_once_allowed):
                self.toast("it cannot be played yet; the bottom bar says why")
            return
        old = self._came_from or Fight(scenario)
        if self._seed is None or self._written_seed != scenario.header.seed:
            self._seed, self._written_seed = Fight(scenario).pick_seed(), scenario.header.seed
        fight = Fight(
            scenario, self._seed, old.enemy, old.player, typed_dice=old.typed_dice, nodes=old.nodes,
            kept=old.kept, in_lab=True, back_to_editor=partial(self.app.show, self),
        )  # fmt: skip
        self.keeper.stand_guard()
        self.app.show(BattleScene(self.app, fight, self._tape_for(fight)))

    def _play_once_allowed(self) -> None:
        self.keeper.follow_catalogs()
        self.play()

    def _tape_for(self, fight: Fight) -> BranchTree | None:
        """The tape that came to the editor, with this version as its newest branch."""
        self._names.add(fight.scenario.name)
        tape = self.app.tape_in_editor
        if tape is None or tape.branch.scenario.name not in self._names:
            return None
        branch = Branch(fight.scenario, fight.pick_seed(), fight.typed_dice)
        branch.name = "From the editor"
        tape.add(branch)
        return tape

    def go_back(self) -> None:
        from game.ui.screens.title.screen import TitleScene

        self.keeper.before_leaving(lambda: self.app.show(TitleScene(self.app)))

    def tend(self, seconds: float) -> None:
        self.keeper.tend_draft(seconds)

    def leave(self) -> None:
        self.keeper.keep_draft()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.app.scene is self:
            self.keeper.watch(seconds)
            self.keeper.stand_guard()

    def resized(self) -> None:
        super().resized()
        self.floor.board = None

    def region(
        self, canvas: Canvas, name: str, rect: FRect, key: Hashable, paint: Callable[[Canvas, FRect], object]
    ) -> None:
        # It must not wait for a quiet frame, or its old buttons would act on what is no longer there.
        if name in self.regions and self.regions[name].key != key:
            del self.regions[name]
        canvas.baked(self.regions, name, rect, key, lambda inner: paint(inner, rect))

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
        self.region(canvas, "footer", foot, (state, self.sheet.explanation), partial(bars.paint_footer, self))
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
        self.floor.on_release()

    def on_wheel(self, across: int, down: int) -> None:
        for part in (self.teams, self.sheet):
            if part.rect.collidepoint(self.pointer):
                part.scroll.by(down * 2)
        self.floor.on_wheel(self.pointer, down)
