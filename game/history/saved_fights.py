"""The user's recordings: recent fights, which make way for newer ones, and saved fights, which stay."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, Struct, json

from game.errors import ScenarioError
from game.history.branch_tree import BranchTree
from game.history.recording import DeskPapers, StoredBranch, encode_recording, read_text
from game.platform.files import file_stem, is_read_only, newest_first, unused_path, user_folder
from game.platform.name_lists import change_names
from game.platform.tracked import TrackedFile

MOST_RECENT = 30
# Among a recording's players, it marks a game that is run from the Mastermind's desk.
AT_DESK = {"desk": "open"}
# The names that the game gave to recent recordings, the oldest first. No other file is ever deleted.
_RECENT = "recent.json"


def new_file(folder: str, name: str, suffix: str) -> Path:
    """A dated name that is free, in a folder of the user's. Raises ScenarioError."""
    stem = file_stem(name, 40)
    return unused_path(user_folder() / folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{stem}{suffix}").absolute()


def write_branches(
    tree: BranchTree, path: Path, players: Mapping[str, str], seen: bytes | None = None
) -> Path:
    """As a new file, or over one that still holds `seen`. Returns where it went. Raises ScenarioError."""
    return TrackedFile(path, seen).write(_encode(tree, path, players))


def _encode(tree: BranchTree, path: Path, players: Mapping[str, str]) -> bytes:
    """The current branch is the recording, and the others go beside it."""
    main = tree.branch
    if main.has_recorded_tail:
        return tree.original.encode()
    others = [
        StoredBranch(
            other.name,
            other.seed,
            other.answers,
            other.forked_at,
            None if other.scenario is main.scenario else other.scenario.portable(),
        )
        for other in tree.branches
        if other is not main
    ]
    desk = DeskPapers(tree.refused, sorted(main.posted)) if AT_DESK.items() <= players.items() else None
    with main.at_end() as battle:
        return encode_recording(battle, path, players, others, (main.name, main.forked_at), main.plans, desk)


def keep_at_desk(tree: BranchTree, players: Mapping[str, str]) -> None:
    """A saved fight, written again as it goes on. Raises ScenarioError."""
    if file := tree.desk_file:
        try:
            file.write(_encode(tree, file.path, players))
            return
        except ScenarioError:
            if file.path.parent == (user_folder() / "saves").absolute():
                raise
    # It is new, or its own folder is gone, full or read-only.
    file = TrackedFile(new_file("saves", tree.branch.scenario.name, ".json"))
    file.write(_encode(tree, file.path, players))
    tree.desk_file = file


def keep_recent(tree: BranchTree, players: Mapping[str, str]) -> None:
    """One file a fight, written again as it goes on. Raises ScenarioError."""
    file = tree.file = tree.file or TrackedFile(new_file("recent", tree.branch.scenario.name, ".json"))
    wanted = file.path
    written = file.write(_encode(tree, wanted, players))

    def pruned(names: list[str]) -> list[str]:
        # If it went beside its old file, the user has changed or protected that one.
        present = {path.name for path in kept_files("recent")} - {wanted.name, written.name}
        names = [*(name for name in names if name in present), written.name]
        for name in names[:-MOST_RECENT]:
            with suppress(OSError):
                if not is_read_only(old := written.with_name(name)):
                    old.unlink()
        return names[-MOST_RECENT:]

    # The fight is recorded, whether or not older ones can make way.
    with suppress(ScenarioError):
        change_names(_RECENT, pruned)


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
    return newest_first(user_folder() / folder, "*.json")


def describe(path: Path) -> Kept:
    when = datetime.now()
    try:
        when = datetime.fromtimestamp(path.stat().st_mtime)
        head = json.decode(read_text(path), type=_Head)
    except (OSError, DecodeError, RecursionError, ValueError):
        return Kept(path, when, path.stem)
    title = " ".join(str(head.scenario.get("title") or head.name)[:300].split())
    return Kept(path, when, title, str(head.scenario.get("rules")).strip().lower(), head.result.winner)
