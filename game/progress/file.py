"""The progress file. Every change is made to the file as it is then, so no window undoes another's."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from game.errors import ScenarioError, refuse
from game.platform.files import is_read_only, make_folder, replace_file, unused_path
from game.platform.locks import saving_lock
from game.platform.reading import decode, read_bytes
from game.progress.model import OlderRuns, PastRun, Progress, Record

FORMAT = 1
MAX_BYTES = 5_000_000
# No record is longer, however it is laid out.
_LONGEST_RECORD = 4000
_RECORD = re.compile(r'"([^"\n]{1,100})"\s*:\s*(?=\{\s*"(?:clean|helped)")')
_LESSON = re.compile(r'"([a-z]+:[0-9a-f]{12})"(?!\s*:)')
_RUN, _OLDER_RUNS = (re.compile(rf'(?=\{{\s*"{first}")') for first in ("key", "campaign"))
_UNPARSED = (ValueError, RecursionError, msgspec.MsgspecError)

T = TypeVar("T")
Change = Callable[[Progress], object]


class _Found(NamedTuple):
    progress: Progress
    # Sections that this version does not know, which are written back as they are.
    others: dict[str, Any]
    is_damaged: bool = False
    is_newer: bool = False


def _entries(text: str, start: re.Pattern[str], kind: type[T]) -> Iterator[tuple[re.Match[str], T]]:
    """Each that can be read where the pattern ends."""
    for found in start.finditer(text):
        with suppress(*_UNPARSED):
            value, _ = json.JSONDecoder().raw_decode(text[found.end() : found.end() + _LONGEST_RECORD])
            yield found, msgspec.convert(value, kind)


def _salvage(text: str, progress: Progress) -> None:
    """Add every win, lesson and run that can still be read, wherever the damage is."""
    for found, record in _entries(text, _RECORD, Record):
        progress.fights.setdefault(found[1], record)
    progress.runs = progress.runs or [run for _, run in _entries(text, _RUN, PastRun)]
    progress.older_runs = progress.older_runs or [old for _, old in _entries(text, _OLDER_RUNS, OlderRuns)]
    progress.lessons = list(dict.fromkeys((*progress.lessons, *_LESSON.findall(text))))


def _parse(data: bytes) -> _Found:
    text, sections, progress = data.decode(errors="replace"), {}, Progress()
    with suppress(*_UNPARSED):
        text = decode(data, "")
        sections = msgspec.json.decode(text, type=dict[str, Any])
    version = sections.pop("format", None)
    is_damaged = type(version) is not int or version < 1
    for field in msgspec.structs.fields(Progress):
        if field.name in sections:
            try:
                setattr(progress, field.name, msgspec.convert(sections.pop(field.name), field.type))
            except _UNPARSED:
                is_damaged = True
    if is_damaged:
        _salvage(text, progress)
    return _Found(progress, sections, is_damaged, type(version) is int and version > FORMAT)


class ProgressFile:
    def __init__(self, path: Path | None = None) -> None:
        """With no path, progress lasts as long as this object."""
        self.path, self.now = path, Progress()
        # Why the file lacks some of `now`, if it does.
        self.trouble = ""
        # Changes that are not in the file yet. Each later change tries them again.
        self._unsaved: list[Change] = []
        self._told: list[str] = []

    def load(self) -> list[str]:
        """Read the file, and mend it if it is damaged. Returns what the user must be told."""
        self.refresh()
        told, self._told = self._told, []
        return [*told, self.trouble] if self.trouble else told

    def change(self, change: Change) -> None:
        """Never fails: a change that cannot be saved holds in this window, and `trouble` says why."""
        change(self.now)
        if self.path:
            self._unsaved.append(change)
            self.refresh()

    def refresh(self) -> None:
        """Take in what other windows have saved, and save what this one has not."""
        if self.path is None:
            return
        try:
            found = self._read(self.path)
            if self._unsaved or found.is_damaged:
                with saving_lock():
                    self._save(self.path)
            else:
                self._take(self.path, found)
        except ScenarioError as error:
            self.trouble = f"{error}. Your progress lasts until you close the game."
        else:
            self.trouble = ""

    def _read(self, path: Path) -> _Found:
        if not os.path.exists(path):  # noqa: PTH110 (never raises, unlike Path.exists)
            return _Found(Progress(), {})
        if not path.is_file():
            raise refuse(str(path), "is not a file")
        return _parse(read_bytes(path, str(path), MAX_BYTES))

    def _take(self, path: Path, found: _Found) -> None:
        self.now = deepcopy(found.progress)
        for change in self._unsaved:
            change(self.now)
        if found.is_newer:
            raise refuse(str(path), "is from a newer Fivefold, and is left as it is")

    def _save(self, path: Path) -> None:
        found = self._read(path)
        self._take(path, found)
        if is_read_only(path):
            raise refuse(str(path), "is read-only")
        if found.is_damaged:
            copy = unused_path(path.with_stem(f"{path.stem}-damaged"))
            replace_file(copy, read_bytes(path, str(path), MAX_BYTES), like=path)
            self._told = [
                "Your progress file was damaged. The wins, lessons and runs that could be read were kept.",
                f"The damaged file is now {copy}",
            ]
        if found.is_damaged or self.now != found.progress:
            sections = {"format": FORMAT} | msgspec.to_builtins(self.now) | found.others
            make_folder(path.parent)
            replace_file(path, json.dumps(sections, indent=1).encode() + b"\n")
        self._unsaved.clear()
