"""The editor's state: what is selected, the way that every change takes, and playing the result."""

from collections.abc import Callable, Hashable
from functools import partial

import tomli
from pygame import FRect

from game.edit.changes import without_lost_keys
from game.edit.drafts import DraftFile
from game.edit.revision import Member, Problem, Revision
from game.edit.words import shown
from game.errors import ScenarioError
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.scenario.validate.validation import plain
from game.ui.fight import Fight
from game.ui.host import AppHost, AppScene
from game.ui.kit.allow_folder import offer_folder
from game.ui.kit.canvas import Canvas
from game.ui.kit.disk import legible
from game.ui.screens.editor.saver import Saver
from game.ui.screens.editor.workfile import Workfile
from systems.core.text import shorten


class EditorState(AppScene):
    """What the editor's panels share. `EditorScene` makes them and lays them out."""

    def __init__(
        self, app: AppHost, work: Workfile, fight: Fight | None = None, draft_file: DraftFile | None = None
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
        self.saver = Saver(self, work, self.tell, draft_file or DraftFile())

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

    def attempt(self, edit: Callable[[], Revision]) -> Revision | None:
        """None, with the reason shown, for an edit that cannot be made."""
        try:
            return edit().checked()
        except ScenarioError as error:
            self.toast(legible(error.mistakes[0].message))
        except tomli.TOMLDecodeError:
            self.toast("the way that the file lays out this table leaves no place for it; use a text editor")
        return None

    def change(self, edit: Callable[[Revision], Revision], stroke: object = None) -> None:
        edited = changed = self.attempt(partial(edit, self.now))
        if edited and edited.mod_names != self.now.mod_names:
            changed = self.attempt(partial(without_lost_keys, self.now, edited))
        if changed:
            has_new_wins = plain(changed.written.get("win")) != plain(self.now.written.get("win"))
            self.work.take(changed, self._selected, stroke)
            if has_new_wins and (line := shown(changed.written.get("objective"))):
                self.tell(f"Players are still told '{shorten(line)}'. That is Objective, under Settings.")
            if changed is not edited:
                self.tell("The mod's keys and effects went with it. Undo brings them back.")
        self.saver.guard_unsaved()

    def travel(self, step: Callable[[], int | None]) -> None:
        """Undo or redo, and show the unit that it was about."""
        self.select(step())
        self.saver.guard_unsaved()

    def point_at(self, problem: Problem) -> None:
        path = problem.path
        self.select(
            int(path[1]) if path[:1] == ("unit",) and len(path) > 1 and isinstance(path[1], int) else None
        )

    def play(self) -> None:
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
            back_to_demo=old.back_to_demo,
        )  # fmt: skip
        self.saver.guard_unsaved()
        self.app.router.fight(fight, self._branches_for(fight))

    def _play_once_allowed(self) -> None:
        self.saver.follow_catalogs()
        self.play()

    def _own_branches(self) -> BranchTree | None:
        tree = self.app.branches_in_editor
        return tree if tree and tree.branch.scenario.name in self._names else None

    def as_played(self, unit: str) -> list[str]:
        """A unit's orders for each turn of the branch that was on show before the editor."""
        tree = self._own_branches()
        answers = tree.branch.answers if tree else ()
        return [each.order for each in answers if each.kind == "turn" and each.unit == unit]

    def _branches_for(self, fight: Fight) -> BranchTree | None:
        """The branch tree that came to the editor, with this version as its newest branch."""
        self._names.add(fight.scenario.name)
        if (tree := self._own_branches()) is None:
            return None
        branch = Branch(fight.scenario, fight.pick_seed(), fight.typed_dice)
        branch.name = "From the editor"
        tree.add(branch)
        return tree

    def go_back(self) -> None:
        to_demo = self._came_from.back_to_demo if self._came_from else None
        self.saver.before_leaving(to_demo or self.app.router.title)

    def update_always(self, seconds: float) -> None:
        self.saver.autosave_draft(seconds)

    def leave(self) -> None:
        self.saver.keep_draft()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.app.scene is self:
            self.saver.watch(seconds)
            self.saver.guard_unsaved()

    def region(
        self, canvas: Canvas, name: str, rect: FRect, key: Hashable, paint: Callable[[Canvas, FRect], object]
    ) -> None:
        canvas.baked(self.regions, name, rect, key, lambda inner: paint(inner, rect), at_once=True)
