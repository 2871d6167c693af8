"""Saving a fight in another folder, from which it may not read the files beside the old one."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.edit import changes
from game.edit.revision import Revision
from game.edit.text import dig, put
from game.platform.files import make_folder, replace_file, unused_path
from game.platform.tracked import contents
from game.scenario.read.access import OutsideError, permitted_path


def moved(fight: Revision, used: Iterable[Path], to: Path) -> Revision:
    """Its text for the file `to`, naming copies of the catalogs and pictures from its own folder.

    `used` adds those that only its catalogs name. Raises ScenarioError.
    """
    assert fight.path
    home, copies = Path(os.path.normpath(fight.path.parent)), unused_path(to.with_name(f"{to.stem}-files"))

    def copy_of(file: str | Path) -> Path | None:
        path = Path(os.path.normpath(file))
        with suppress(OutsideError):
            if path.is_relative_to(home) and (data := contents(permitted_path(home, str(path)))):
                copy = copies / path.relative_to(home)
                make_folder(copy.parent)
                return replace_file(copy, data, like=path)
        return None

    for file in used:
        copy_of(file)
    whole = changes.with_absolute_paths(fight)
    text = whole.text
    for key in whole.written.origin.source.lines:
        name = dig(whole.written, key)
        is_file = isinstance(name, str) and (key[:-1] == ("catalogs",) or key[-1] == "figure")
        if is_file and (copy := copy_of(name)):
            text = put(text, key, copy.relative_to(to.parent).as_posix())
    return fight.rewritten(text)
