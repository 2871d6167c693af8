"""Changes a talk, and saves each change at once. The file keeps its comments."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.demos.talk import FORMAT, PLAYLIST, TALKS_FOLDER, Part, Talk, TalkModel, checked_talk, load_talk
from game.errors import refuse
from game.platform.files import file_stem, unused_path, user_folder
from game.platform.tracked import TrackedFile, contents
from game.scenario.read.source import Origin, Source, tabulate
from game.scenario.validate.validation import plain
from systems.core.text import fold

# A part begins at the comments that stand right above it.
_PART = re.compile(r"^(?:#.*\n)*[ \t]*\[\[\s*part\s*\]\]", re.IGNORECASE | re.MULTILINE)
_UNSAID: tuple[object, ...] = (None, "", {})


def _item(value: Any) -> Any:
    if not isinstance(value, Mapping):
        return value
    table = tomlkit.inline_table()
    table.update({key: _item(each) for key, each in value.items()})
    return table


def _lines(keys: Mapping[str, Any]) -> str:
    return tomlkit.dumps({key: _item(value) for key, value in keys.items() if value not in _UNSAID})


def part_text(keys: Mapping[str, Any]) -> str:
    return f"[[part]]\n{_lines(keys)}"


def _written(model: Part | TalkModel) -> dict[str, Any]:
    keys: dict[str, Any] = plain(model.model_dump(by_alias=True, exclude_defaults=True, exclude={"part"}))
    return keys


def _changed(piece: str, keys: Mapping[str, Any], is_part: bool) -> str:
    document = tomlkit.parse(piece.rstrip() + "\n")
    table: Any = next(iter(document.values()))[0] if is_part else document
    for key, value in keys.items():
        spelt = next((each for each in table if fold(each) == key), key)
        if value in _UNSAID or isinstance(value, Mapping):
            table.pop(spelt, None)
        if value not in _UNSAID:
            table[spelt] = _item(value)
    return tomlkit.dumps(document)


def demo_as_written(source: str | Path, folder: Path) -> str:
    """A file near the talk is named from its folder, so that the two can be moved together."""
    if isinstance(source, str):
        return source
    near = (Path(os.path.realpath(each)) for each in (folder, user_folder()))
    if folder.anchor == source.anchor and any(map(source.is_relative_to, near)):
        return Path(os.path.relpath(source, os.path.realpath(folder))).as_posix()
    return source.as_posix()


class TalkFile:
    """Every method raises ScenarioError, and then nothing has changed.

    A shipped talk or a playlist stays as it is: its first change makes a file in the user's folder.
    """

    def __init__(self, talk: Talk) -> None:
        self._past: list[list[str]] = []
        self._take(talk)

    @classmethod
    def new(cls, title: str, demos: Sequence[str | Path] = ()) -> "TalkFile":
        """It opens on a title card."""
        folder = user_folder() / TALKS_FOLDER
        parts = [{"title": title}, *({"demo": demo_as_written(each, folder)} for each in demos)]
        pieces = [_lines({"format": FORMAT, "kind": "talk", "title": title}), *map(part_text, parts)]
        return cls(_save(TrackedFile(_free_path(title)), pieces))

    def _take(self, talk: Talk) -> None:
        self.talk, text = talk, talk.table.origin.source.text
        file = talk.file if talk.file and talk.file.name != PLAYLIST else None
        self._file = TrackedFile(file, contents(file)) if file else None
        cuts = [0, *(found.start() for found in _PART.finditer(text))]
        self._pieces = [text[a:b] for a, b in zip(cuts, [*cuts[1:], len(text)], strict=True)]
        if not text or len(self._pieces) != len(talk.parts) + 1 or talk.table.get("part") == []:
            self._pieces = self._afresh()

    def _afresh(self) -> list[str]:
        """For a file that does not give each part a [[part]] line."""
        head = {"format": FORMAT, "kind": "talk", **_written(self.talk.header), "title": self.talk.title}
        return [_lines(head), *(part_text(_written(part)) for part in self.talk.parts)]

    def follow_disk(self) -> bool:
        """True if another program has changed the file, which is then read again."""
        if not (self._file and self._file.has_changed):
            return False
        self._take(load_talk(self._file.path))
        self._past.clear()
        return True

    @property
    def folder(self) -> Path:
        return self._file.path.parent if self._file else user_folder() / TALKS_FOLDER

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def undo(self) -> None:
        self._write(self._past[-1])
        del self._past[-2:]

    def _write(self, pieces: list[str]) -> None:
        before = self._pieces
        self._take(_save(self._file or TrackedFile(_free_path(self.talk.title)), pieces))
        self._past.append(before)

    def change(self, number: int | None, keys: Mapping[str, Any], is_part_of_last: bool = False) -> None:
        """Of a part, or with None of the talk itself. An empty value removes its key."""
        place, pieces = 0 if number is None else number + 1, self._pieces[:]
        try:
            pieces[place] = _changed(pieces[place], keys, bool(place))
        except TOMLKitError:
            # It reads less of TOML than the game does.
            pieces[place] = _changed(self._afresh()[place], keys, bool(place))
        self._write(pieces)
        if is_part_of_last:
            self._past.pop()

    def insert(self, number: int, keys: Mapping[str, Any]) -> None:
        self._write([*self._pieces[: number + 1], part_text(keys), *self._pieces[number + 1 :]])

    def remove(self, number: int) -> None:
        self._write([*self._pieces[: number + 1], *self._pieces[number + 2 :]])

    def move(self, number: int, to: int) -> None:
        pieces = self._pieces[:]
        pieces.insert(to + 1, pieces.pop(number + 1))
        self._write(pieces)


def _free_path(title: str) -> Path:
    return unused_path(user_folder() / TALKS_FOLDER / f"{file_stem(title.lower())}.toml").absolute()


def _save(file: TrackedFile, pieces: Sequence[str]) -> Talk:
    text = "\n\n".join(piece.strip("\n") for piece in pieces if piece.strip()) + "\n"
    try:
        checked_talk(tabulate(tomli.loads(text), Origin(Source(str(file.path), text), ())), None)
    except tomli.TOMLDecodeError:
        raise refuse(
            str(file.path), "the file's layout leaves no place for this; use a text editor"
        ) from None
    ending = "\r\n" if b"\r\n" in (file.seen or b"") else "\n"
    return load_talk(file.write(text.replace("\n", ending).encode(errors="replace")))
