"""Keeps a game at the Mastermind's desk in its file, whenever anything has been entered."""

import sys
from collections.abc import Callable
from functools import partial

from game.errors import ScenarioError
from game.history.saved_fights import keep_at_desk
from game.platform.files import user_folder
from game.progress.model import Unfinished
from game.ui.battle.scene.fight_scene import FightScene
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.widgets import Command


class AutoSave:
    def __init__(self, scene: FightScene) -> None:
        self._scene = scene
        self._tried: object = None
        # Why the last change is not in the file.
        self.trouble = ""

    def update(self, is_last: bool = False) -> None:
        """A save that failed is tried again at the next change, or if this `is_last` chance."""
        scene, tree = self._scene, self._scene.tree
        if not scene.fight.at_desk:
            return
        scene.note_plans()
        branch = tree.branch
        papers = [*tree.refused], len(branch.posted)
        state = branch, len(branch.answers), dict(branch.plans), scene.fight.players, papers
        is_begun = tree.desk_file or branch.answers or branch.plans or tree.refused
        is_news = state != self._tried or (is_last and self.trouble)
        # An AI answers one unit in each frame.
        is_settled = is_last or scene.asking or scene.battle.pending is None or not scene.is_on_top
        if is_begun and is_news and is_settled:
            self._tried = state
            self._save(is_last)

    def before_leaving(self, go_on: Callable[[], object]) -> None:
        """Asks first, if the last change is not in the file."""
        app = self._scene.app
        self.update(is_last=True)
        if not (self.trouble and self._scene.fight.at_desk):
            go_on()
            return
        answers = (
            Command("stay", "Stay", lambda: None, ("escape",), "back", hint="Enter"),
            Command("again", "Try again", partial(self.before_leaving, go_on), ("t",), "save"),
            Command("discard", "Leave unsaved", go_on, ("d",), "trash"),
        )
        advice = "Make room or mend that, and try again. If you leave, all since the last save is lost."
        # One click on the window's cross can arrive as two events.
        if isinstance(app.scene, Notice):
            app.close(app.scene)
        app.open(Notice(app, "This game is not saved", [Passage(self.trouble), Passage(advice)], answers))

    def _save(self, is_last: bool) -> None:
        scene, tree = self._scene, self._scene.tree
        before = tree.desk_file and tree.desk_file.path
        try:
            keep_at_desk(tree, scene.fight.players)
        except ScenarioError as error:
            self.trouble = f"Not saved: {error}"
            scene.app.scene.toast(self.trouble)
            if is_last:
                print(self.trouble, file=sys.stderr)
            return
        assert tree.desk_file
        path, branch, self.trouble = tree.desk_file.path, tree.branch, ""
        if before and before != path:
            scene.app.scene.toast(f"The save was changed elsewhere or cannot be written. It is now {path}")
        if branch.winner:
            scene.app.progress.change(lambda progress: progress.finish(path.name))
        elif path.parent == (user_folder() / "saves").absolute():
            where = branch.last_turn.heading.lower() if branch.last_turn else "the start"
            left = Unfinished("desk", path.name, branch.scenario.title, where)
            if scene.app.progress.now.unfinished[-1:] != [left]:
                scene.app.progress.change(lambda progress: progress.leave_unfinished(left))
