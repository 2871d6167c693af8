"""Putting a picture under a fight's grid, lining the two up, and taking it away."""

import filecmp
import os
import re
from contextlib import suppress
from pathlib import Path

from game.edit import changes, grid
from game.edit.alignment import Lining, counted
from game.edit.revision import Revision
from game.edit.toml_text import dig
from game.errors import refuse
from game.platform.files import replace_file, unused_path
from game.platform.reading import read_bytes
from game.scenario.art import backgrounds, pictures
from game.scenario.art.backgrounds import KEY, MAX_FILE_BYTES, OFFSET, SQUARE
from systems.core.text import capitalized, fold


def brought(file: Path, folder: Path) -> str:
    """What a fight in `folder` calls a picture that the user chose. One from elsewhere is copied there.

    Raises ScenarioError.
    """
    real, home = Path(os.path.realpath(file)), Path(os.path.realpath(folder))
    try:
        backgrounds.check_ending(file.name)
        if not os.path.isfile(real):  # noqa: PTH113 (never raises)
            raise ValueError("is not a file that can be found")
        backgrounds.from_file(real)
    except ValueError as problem:
        raise refuse(file.name, f"{file.name} {problem}") from None
    if real.is_relative_to(home) and _is_plain(name := real.relative_to(home).as_posix()):
        return name
    wanted = home / "".join(c if _is_plain(f"a{c}a") else "-" for c in file.name.strip())
    with suppress(OSError):
        if not wanted.is_symlink() and filecmp.cmp(real, wanted, shallow=False):
            return wanted.name
    copy = replace_file(unused_path(wanted), read_bytes(real, file.name, MAX_FILE_BYTES))
    backgrounds.note_copy(real, copy)
    return copy.name


def _is_plain(name: str) -> bool:
    """Whether a scenario can spell it."""
    return name.isprintable() and "\\" not in name and name == name.strip()


def without_picture(fight: Revision) -> Revision:
    if dig(fight.written, carried := (pictures.KEY, fold(str(fight.written.get(KEY))))):
        fight = changes.resetting(fight, carried)
    for key in (KEY, SQUARE, OFFSET):
        fight = changes.resetting(fight, (key,))
    return fight


def with_picture(fight: Revision, name: str) -> Revision:
    """One as large as the last, such as the same place by night, stays lined up. Any other is stretched."""
    new = changes.setting(without_picture(fight), (KEY,), name)
    is_alike = fight.background and new.background and fight.background.size == new.background.size
    # The lining of a picture that has gone missing is for the one that comes in its place.
    if is_alike or (KEY in fight.written and not fight.background):
        for key in filter(fight.written.__contains__, (SQUARE, OFFSET)):
            new = changes.setting(new, (key,), fight.written[key])
    return new


def lining_of(fight: Revision) -> Lining | None:
    if (backdrop := grid.terrain_of(fight).backdrop) is None:
        return None
    size = len(backdrop.signs[0]), len(backdrop.signs)
    return Lining(backdrop.square, backdrop.offset, size, backdrop.offset)


def lined(fight: Revision, new: Lining) -> Revision:
    """The map takes the lining's size. After a nudge, what is on it stays over the same art."""
    old, picture = lining_of(fight), fight.background
    if not (old and picture) or old == new:
        return fight
    dx, dy = (
        round((old.offset[n] - new.offset[n]) / new.square[n])
        * (abs(old.square[n] / new.square[n] - 1) < 0.05)
        for n in (0, 1)
    )
    if new.size != old.size or dx or dy:
        fight = grid.resizing(fight, new.size, (dx, dy))
    if new[:2] == counted(picture.size, new.size)[:2]:
        return changes.resetting(changes.resetting(fight, (SQUARE,)), (OFFSET,))
    return grid.pinning(fight, new.square, new.offset)


def titled_after(fight: Revision, file: Path) -> Revision:
    words = " ".join(re.findall(r"[^\W_]+", file.stem))[:60]
    return changes.setting(fight, ("title",), capitalized(words)) if words else fight


def is_bare(fight: Revision) -> bool:
    """Whether nothing is on its map yet, so that its size is nobody's choice."""
    return not fight.members and len(set("".join(grid.rows_of(fight)))) == 1
