"""Saving a fight in another folder, from which it may not read the files beside the old one."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.edit import changes
from game.edit.revision import Revision
from game.edit.toml_text import dig, put
from game.platform.files import make_folder, replace_file, unused_path
from game.platform.tracked import contents
from game.scenario.art.backgrounds import MAX_FILE_BYTES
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
            if path.is_relative_to(home) and (
                data := contents(permitted_path(home, str(path)), MAX_FILE_BYTES)
            ):
                copy = copies / path.relative_to(home)
                make_folder(copy.parent)
                return replace_file(copy, data, like=path)
        return None

    for file in used:
        copy_of(file)
    whole = changes.with_absolute_paths(fight)
    text = whole.text
    for key in whole.written.origin.source.lines:
        if changes.names_a_file(whole, key) and (copy := copy_of(dig(whole.written, key))):
            text = put(text, key, copy.relative_to(to.parent).as_posix())
    return fight.rewritten(text)
