"""Saving, drafts, and asking before anything would be lost: the user's edits, or what is on disk."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.edit.drafts import DraftFile
from game.errors import ScenarioError
from game.ui.host import AppScene
from game.ui.kit.disk import legible
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.widgets import Command
from game.ui.screens.editor.workfile import Workfile

GoOn = Callable[[], object]
# Seconds.
LOOK_EVERY, DRAFT_EVERY = 0.4, 2.0


def _stay() -> None:
    pass


class Question(Notice):
    """Its first answer is the safe one."""


class Saver:
    def __init__(
        self, editor: AppScene, work: Workfile, tell: Callable[[str], object], draft_file: DraftFile
    ) -> None:
        self._editor, self._app, self._work, self._tell = editor, editor.app, work, tell
        self._since_look = 0.0
        # The change on disk that the user has been told of.
        self._told: object = self
        self._draft_file, self._since_draft = draft_file, DRAFT_EVERY
        # The text that the draft holds, and the text that the user chose to drop.
        self._drafted: str | None = None
        self._dropped: str | None = None
        self._has_warned = False

    @property
    def _is_at_risk(self) -> bool:
        return self._work.unsaved and self._work.now.text != self._dropped

    def guard_unsaved(self) -> None:
        self._app.guard = self.before_leaving if self._is_at_risk else None
        if not self._is_at_risk:
            self._draft_file.discard()
            self._drafted = None

    def autosave_draft(self, seconds: float) -> None:
        self._since_draft += seconds
        if self._since_draft >= DRAFT_EVERY:
            self.keep_draft()

    def keep_draft(self) -> None:
        if not self._is_at_risk or self._work.now.text == self._drafted:
            return
        self._since_draft = 0
        try:
            self._draft_file.write(self._work.draft())
        except ScenarioError as error:
            if not self._has_warned:
                warning = f"No draft is being kept, so save often. {legible(error)}"
                self._tell(warning)
                print(warning, file=sys.stderr)
            self._has_warned = True
        else:
            self._drafted, self._has_warned = self._work.now.text, False

    def _ask(self, title: str, text: str, *answers: Command) -> None:
        # One click on the window's cross can arrive as two events.
        if isinstance(self._app.scene, Question):
            self._app.close(self._app.scene)
        self._app.open(Question(self._app, title, [Passage(text)], answers))

    def before_leaving(self, go_on: GoOn) -> None:
        def leave() -> None:
            self._dropped = self._work.now.text if self._work.unsaved else None
            self.guard_unsaved()
            go_on()

        if not self._work.unsaved:
            leave()
            return
        back = Command("editor", "Editor", partial(self._app.show, self._editor), ("f5",), "pencil")
        self._ask(
            "Save your changes?",
            f"{self._work.now.title} has changes that are not saved.",
            Command("save", "Save", partial(self.save, leave), ("s",), "save"),
            Command("discard", "Drop them", leave, ("d",), "trash"),
            *([back] if self._editor not in self._app.scenes else []),
            Command("cancel", "Cancel", _stay, ("escape",)),
        )

    def save(self, go_on: GoOn = _stay) -> None:
        work = self._work
        if not work.changed_on_disk or work.is_gone:
            self._write(work.save, go_on, work.path)
            return
        overwrite = partial(work.save_over, work.disk_state())
        self._ask(
            "The file has changed",
            f"Something else has changed {work.path}. Saving over it would lose those changes.",
            self._copy(go_on),
            Command("overwrite", "Save over it", partial(self._write, overwrite, go_on, work.path), ("o",)),
            Command("cancel", "Cancel", _stay, ("escape",)),
        )

    def _copy(self, go_on: GoOn) -> Command:
        run = partial(self._write, partial(self._work.save_copy, beside=True), go_on)
        return Command("copy", "Save mine as a copy", run, ("c",))

    def _write(self, write: Callable[[], Path], go_on: GoOn, wanted: Path | None = None) -> None:
        try:
            path = write()
        except ScenarioError as error:
            again = partial(self._write, write, go_on, wanted)
            answers = [Command("retry", "Try again", again, ("r",), "repeat")]
            if self._work.path:
                elsewhere = partial(self._write, self._work.save_copy, go_on)
                answers.append(Command("copy", "Save in my folder", elsewhere, ("c",)))
            back = Command("cancel", "Back", _stay, ("escape",))
            self._ask("Not saved", f"{error}. Your changes are still here.", *answers, back)
            return
        self.guard_unsaved()
        self._tell(f"Saved as {legible(path)}")
        if wanted in (None, path):
            go_on()
        else:
            why = f"{wanted} is read-only, in use or newly changed, so it was left as it is."
            onward = Command("close", "Go on", go_on, ("escape",))
            self._ask("Saved as a copy", f"{why} Your changes are in {path}", onward)

    def watch(self, seconds: float) -> None:
        """Follow the disk, as far as that loses nothing."""
        work, self._since_look = self._work, self._since_look + seconds
        if self._since_look < LOOK_EVERY:
            return
        self._since_look = 0
        self.follow_catalogs()
        if not work.changed_on_disk:
            self._told = self
        elif self._told != (state := work.disk_state()):
            self._told = state
            self._follow()

    def follow_catalogs(self) -> None:
        try:
            self._work.follow_catalogs()
        except ScenarioError as error:
            self._tell(legible(error.mistakes[0]))

    def _follow(self) -> None:
        work = self._work
        if work.is_gone:
            # Some programs save by deleting first, so this may yet turn out to be a plain change.
            self._tell(f"{legible(work.path)} is gone. Saving writes it again.")
        elif not work.unsaved:
            self._reload()
        else:
            self._ask(
                "The file has changed",
                f"Something else has changed {work.path}, and you have unsaved changes here. "
                "If you load it, Undo brings yours back.",
                self._copy(_stay),
                Command("reload", "Load the file", self._reload, ("l",)),
                Command("keep", "Keep mine", _stay, ("escape",)),
            )

    def _reload(self) -> None:
        try:
            self._work.reload()
        except ScenarioError as error:
            self._tell(f"The file on disk was not loaded. {legible(error.mistakes[0])}")
        else:
            self._tell("The file changed on disk, and was loaded again.")
