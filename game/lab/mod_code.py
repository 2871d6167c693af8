"""A fight's mods travel with its batches, so that any worker on any machine plays the same code."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from game.errors import Mistake, ScenarioError
from game.mods.files import add_mod_files, find_mod
from game.mods.mod import Mod
from game.platform.reading import MAX_BYTES, read_bytes

_PREFIX = "fivefold-mod-"


class ModCode(NamedTuple):
    id: str
    file: str
    source: bytes


@cache
def code_of(mod: Mod) -> ModCode:
    """As its file was when this was first asked. Raises ScenarioError."""
    return ModCode(mod.id, str(mod.file), read_bytes(Path(str(mod.file)), str(mod.file), MAX_BYTES))


def install(mods: Iterable[ModCode]) -> None:
    """From now on, this process finds just this code under these ids."""
    for code in mods:
        with suppress(ScenarioError):
            if (own := find_mod(code.id)) and code_of(own).source == code.source:
                continue
        file = Path(_folder_for(code).name, f"{code.id}.py")
        file.write_bytes(code.source)
        add_mod_files([file])


def in_original(mistake: Mistake, mods: Iterable[ModCode]) -> Mistake:
    """Names the user's file, and not a worker's copy of it."""
    files = {f"{code.id}.py": code.file for code in mods}
    is_copy = Path(mistake.file).parent.name.startswith(_PREFIX)
    return mistake._replace(file=files.get(Path(mistake.file).name, mistake.file)) if is_copy else mistake


@cache
def _folder_for(code: ModCode) -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix=_PREFIX)
