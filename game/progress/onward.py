"""What the title's Continue leads to."""

import os
from typing import NamedTuple

import tomli

import assets
from game.platform.files import user_folder
from game.progress.model import Progress, Unfinished


class NextFight(NamedTuple):
    name: str
    title: str


def latest_unfinished(progress: Progress) -> Unfinished | None:
    """Of those whose files are still there."""
    for left in reversed(progress.unfinished):
        if os.path.isfile(user_folder() / left.folder / left.file):  # noqa: PTH113 (never raises)
            return left
    return None


def next_unwon(progress: Progress) -> NextFight | None:
    """The first shipped fight not yet won, counting on from the one that was won last."""
    # Not `game.load.shipped`, which imports the rules and reads every file.
    stems = {stem.partition("-")[2]: stem for stem in assets.names("scenarios", ".toml")}
    names = list(stems)
    start = next((names.index(name) for name in reversed(progress.fights) if name in stems), 0)
    for name in names[start:] + names[:start]:
        if not progress.has_won(name):
            table = tomli.loads(assets.asset("scenarios", f"{stems[name]}.toml").read_text("utf-8"))
            if table.get("kind", "fight") == "fight":
                return NextFight(name, table["title"])
    return None


def what_to_continue(progress: Progress) -> Unfinished | NextFight | None:
    """None for someone who has neither won anything nor left anything unfinished."""
    return latest_unfinished(progress) or (next_unwon(progress) if progress.fights else None)
