"""The file being edited: its undo history, and how it stands to what is on disk."""

import codecs
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.edit import grid
from game.edit.drafts import Draft
from game.edit.revision import Revision
from game.edit.writing import scenario_text
from game.errors import ScenarioError
from game.load.scenario import read_scenario
from game.platform.files import file_stem, scenario_bytes, unused_path, user_folder
from game.platform.tracked import TrackedFile, contents
from game.scenario.read.access import ALLOWED_FILE, OutsideError, permitted_path
from game.scenario.read.source import Table, read_table
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import plain
from game.ui.kit.disk import legible, stamp
from game.ui.screens.editor.moving import moved

MOST_UNDONE = 500


class Step(NamedTuple):
    text: str
    # The number of the unit that was changed, for undo to show.
    unit: int | None


def _text_of(table: Table) -> str:
    return table.origin.source.text.removesuffix("\n") + "\n"


class Workfile:
    def __init__(self, text: str, name: str, path: Path | None = None) -> None:
        """Raises ScenarioError if the text cannot be edited at all."""
        self.now = Revision(text, name, path and path.absolute()).checked()
        self._past: list[Step] = []
        self._undone: list[Step] = []
        self._stroke: object = None
        # The text that is safe elsewhere.
        self._kept = text
        self._file = TrackedFile(self.path, contents(self.path)) if self.path else None
        self._beside: tuple[Path, ...] = ()
        self._stamps = self._look_beside()

    @staticmethod
    def blank() -> "Workfile":
        return Workfile(grid.BLANK, "new-fight")

    @staticmethod
    def read(source: str | Path) -> "Workfile":
        name, table, path = read_scenario(source)
        work = Workfile(_text_of(table), name, path)
        if path:
            # It may have changed while it was being loaded.
            work.reload()
        return work

    @staticmethod
    def of(scenario: Scenario) -> "Workfile":
        path = next(iter(scenario.files), None)
        if not scenario.document.origin.source.text:
            return Workfile(scenario_text(plain(scenario.portable())), scenario.name)
        with suppress(ScenarioError):
            if path:
                return Workfile.read(path)
        work = Workfile(_text_of(scenario.document), scenario.name, path)
        if work._file:
            # The file is broken or gone, so this is its last good text, and saving must ask first.
            work._file.seen = b""
        return work

    @staticmethod
    def restored(draft: Draft) -> "Workfile":
        """As it was when the draft was written, so a file that has changed since is not saved over."""
        work = Workfile(draft.text, draft.name, Path(os.fsdecode(draft.path)) if draft.path else None)
        work._kept, work._past = draft.saved_text, [Step(draft.saved_text, None)]
        if work._file:
            work._file.seen = draft.seen
        return work

    def draft(self) -> Draft:
        return Draft(
            title=legible(self.now.title),
            name=legible(self.now.name),
            text=legible(self.now.text),
            saved_text=legible(self._kept),
            path=os.fsencode(self.path) if self.path else None,
            seen=self._file.seen if self._file else None,
        )

    @property
    def path(self) -> Path | None:
        return self.now.path

    @property
    def unsaved(self) -> bool:
        return self.now.text != self._kept

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def take(self, revision: Revision, unit: int | None = None, stroke: object = None) -> None:
        """The changes of one `stroke` are undone together. Raises ScenarioError."""
        if revision.text != self.now.text:
            revision.checked()
            if stroke is None or stroke is not self._stroke:
                self._past = [*self._past[-MOST_UNDONE:], Step(self.now.text, unit)]
            self.now, self._undone, self._stroke = revision, [], stroke

    def undo(self) -> int | None:
        return self._travel(self._past, self._undone)

    def redo(self) -> int | None:
        return self._travel(self._undone, self._past)

    def _travel(self, source: list[Step], other: list[Step]) -> int | None:
        if not source:
            return None
        step, self._stroke = source.pop(), None
        other.append(Step(self.now.text, step.unit))
        self.now = self.now.rewritten(step.text)
        return step.unit

    @property
    def changed_on_disk(self) -> bool:
        return self._file is not None and self.disk_state() != self._file.seen

    @property
    def is_gone(self) -> bool:
        return self.path is not None and not os.path.lexists(self.path)

    def reload(self) -> None:
        """Take what is on disk, as a step that can be undone. Raises ScenarioError."""
        assert self.path and self._file
        data, text = self.disk_state(), _text_of(read_table(self.path, str(self.path)))
        self.take(self.now.rewritten(text))
        self._file.seen, self._kept = data, text

    def disk_state(self) -> bytes | None:
        return contents(self.path) if self.path else None

    def _look_beside(self) -> object:
        """Changes with the fight's catalogs, pictures and mods, its folder, and the folders allowed."""
        if self.now.scenario:
            self._beside = tuple(file for file in self.now.scenario.files[1:] if file.suffix != ".py")
        names = self.now.written.get("catalogs")
        paths = [user_folder() / ALLOWED_FILE]
        for name in (".", *(names if isinstance(names, list) else ())):
            with suppress(OutsideError):
                paths += [permitted_path(self.path.parent, str(name))] if self.path else []
        if self.now.mod_names:
            # A broken mod's file is known from its mistake, and a missing one may yet be put in the folder.
            paths += [user_folder() / "mods", *(mod.file for mod in self.now.mods if mod.file)]
            paths += [Path(each.file) for each in self.now.mistakes if each.file.endswith(".py")]
        return [stamp(path) for path in (*paths, *self._beside)]

    def follow_catalogs(self) -> None:
        """Check the fight again if what it uses has changed. Raises ScenarioError."""
        if (stamps := self._look_beside()) != self._stamps:
            self._stamps, self.now = stamps, replace(self.now).checked()

    def save(self) -> Path:
        """Over its file, or as a new one if it has none. Raises ScenarioError."""
        return self._write(self.now, self._file) if self._file else self.save_copy()

    def save_over(self, state: bytes | None) -> Path:
        """Over the change on disk that the user was asked about, and no later one."""
        assert self.path
        return self._write(self.now, TrackedFile(self.path, state))

    def save_copy(self, beside: bool = False) -> Path:
        """As a new file beside its own, or among the user's, which is edited from then on."""
        revision = self.now
        folder = self.path.parent if beside and self.path else user_folder().absolute() / "scenarios"
        stem = self.path.stem if self.path else file_stem(revision.title.lower())
        path = unused_path(folder / f"{stem or 'fight'}.toml")
        if self.path and folder != self.path.parent:
            revision = moved(revision, self._beside, path)
        return self._write(revision, TrackedFile(path))

    def _write(self, revision: Revision, file: TrackedFile) -> Path:
        old = (self._file and self._file.seen) or b""
        text = revision.text.replace("\n", "\r\n") if b"\r\n" in old or b"\r\0\n" in old else revision.text
        mark = "\ufeff" if old.startswith(codecs.BOM_UTF8) else ""
        path = file.write(scenario_bytes(file.path, mark + text))
        if path != revision.path:
            revision = replace(revision, path=path, name=legible(path.stem))
        self.now, self._kept, self._file, self._stroke = revision, revision.text, file, None
        return path
