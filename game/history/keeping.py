"""The user's recordings: recent fights, which make way for newer ones, and saved fights, which stay."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, Struct, json

from game.history.files import file_stem, unused_path, user_folder, write_safely
from game.history.recording import Aside, read_text, write_recording
from game.history.tape import Tape

MOST_RECENT = 30
_DATED = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-.*\.json")


def new_file(folder: str, name: str, suffix: str) -> Path:
    """A dated name that is free, in a folder of the user's. Raises ScenarioError."""
    stem = file_stem(name, 40)
    return unused_path(user_folder() / folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{stem}{suffix}").absolute()


def write_tape(tape: Tape, path: Path, players: Mapping[str, str]) -> None:
    """The current branch is the recording, and the others go beside it. Raises ScenarioError."""
    main = tape.branch
    if main.has_relics:
        write_safely(path, tape.original.encode())
        return
    asides = [
        Aside(
            other.name,
            other.seed,
            other.answers,
            other.forked_at,
            None if other.scenario is main.scenario else other.scenario.portable(),
        )
        for other in tape.branches
        if other is not main
    ]
    with main.at_end() as battle:
        write_recording(battle, path, players, asides, (main.name, main.forked_at))


def keep_recent(tape: Tape, players: Mapping[str, str]) -> None:
    """One file a fight, written again as it goes on. Raises ScenarioError."""
    tape.file_name = tape.file_name or new_file("recent", tape.branch.scenario.name, ".json").name
    folder = user_folder() / "recent"
    write_tape(tape, folder / tape.file_name, players)
    with suppress(OSError):
        ours = sorted(path for path in folder.iterdir() if _DATED.fullmatch(path.name))
        for path in [path for path in ours if path.name != tape.file_name][: 1 - MOST_RECENT]:
            path.unlink()


class _Result(Struct):
    winner: str | None = None


class _Head(Struct):
    name: str
    scenario: dict[str, Any]
    result: _Result


class Kept(NamedTuple):
    path: Path
    when: datetime
    title: str
    # Empty if the file cannot be read.
    rules: str = ""
    winner: str | None = None


def kept_files(folder: str) -> list[Path]:
    """The newest first."""
    dated = []
    with suppress(OSError):
        for path in (user_folder() / folder).glob("*.json"):
            with suppress(OSError):
                dated += [(path.stat().st_mtime, path)] if path.is_file() else []
    return [path for _, path in sorted(dated, reverse=True)]


def describe(path: Path) -> Kept:
    when = datetime.now()
    try:
        when = datetime.fromtimestamp(path.stat().st_mtime)
        head = json.decode(read_text(path), type=_Head)
    except (OSError, DecodeError, RecursionError, ValueError):
        return Kept(path, when, path.stem)
    title = " ".join(str(head.scenario.get("title") or head.name)[:300].split())
    return Kept(path, when, title, str(head.scenario.get("rules")).strip().lower(), head.result.winner)
