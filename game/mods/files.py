"""Finds a mod's file by its id, and runs it.

A fight names only an id. The code comes from places that the user chose, never from beside the fight.
"""

import inspect
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import assets
from game.errors import Mistake, ScenarioError
from game.mods.errors import ModError, blaming
from game.mods.mod import Mod
from game.platform.files import user_folder
from game.platform.reading import MAX_BYTES, decode, read_bytes
from systems.core.text import fold
from systems.core.world import Processor

ENTRY_POINTS = "fivefold.mods"
SHIPPED = Path(assets.__file__).with_name("mods")
_VARIABLE = "FIVEFOLD_MODS"
_asked_for: set[Path] = set()


def mod_id(name: str) -> str:
    return fold(name).replace("_", "-").replace(" ", "-")


def add_mod_files(files: Iterable[str | os.PathLike[str]]) -> None:
    """For `--mod FILE`. They go into the environment, so that every worker started later has them too."""
    if paths := [os.path.realpath(Path(file).expanduser()) for file in files]:
        os.environ[_VARIABLE] = os.pathsep.join(filter(None, (os.environ.get(_VARIABLE), *paths)))


def _files_in(folder: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        return sorted(file for file in folder.glob("*.py") if not file.name.startswith(("_", ".")))
    return []


@cache
def _installed() -> dict[str, str]:
    # It takes 20 ms to import, and most fights have no mods.
    from importlib.metadata import entry_points

    return {mod_id(point.name): point.module for point in entry_points(group=ENTRY_POINTS)}


def given_files() -> list[Path]:
    return [Path(name) for name in os.environ.get(_VARIABLE, "").split(os.pathsep) if name]


def was_asked_for(file: str) -> bool:
    """Whether this process has looked for a mod, and found it in this file."""
    return Path(os.path.realpath(Path(file).expanduser())) in _asked_for


def own_files() -> dict[str, Path]:
    """By id, those that the user has offered."""
    files = (*_files_in(user_folder() / "mods"), *given_files())
    return {mod_id(file.stem): file.absolute() for file in files}


def mod_ids() -> list[str]:
    """Of every mod that a fight could ask for."""
    return sorted({*own_files(), *_installed(), *(mod_id(file.stem) for file in _files_in(SHIPPED))})


def find_mod(name: str) -> Mod | None:
    """As its file is now. `--mod` comes first, then the user's folder, packages, and the examples.

    Raises ModError.
    """
    key = mod_id(name)
    file = own_files().get(key)
    if file is None and key in _installed():
        with blaming(Path(_installed()[key])):
            spec = find_spec(_installed()[key])
        file = Path(spec.origin) if spec and spec.origin else None
    file = file or next((each for each in _files_in(SHIPPED) if mod_id(each.stem) == key), None)
    if file is None:
        return None
    _asked_for.add(file)
    try:
        source = decode(read_bytes(file, str(file), MAX_BYTES), str(file))
    except ScenarioError as error:
        raise ModError(error.mistakes) from None
    return _run(key, file, source)


@lru_cache(maxsize=64)
def _run(key: str, file: Path, source: str) -> Mod:
    module = ModuleType(f"fivefold_mod_{key.replace('-', '_')}")
    # Annotations are looked up there.
    module.__file__, sys.modules[module.__name__] = str(file), module
    with blaming(file):
        exec(compile(source, str(file), "exec"), vars(module))
    found = {value for value in vars(module).values() if isinstance(value, Mod)}
    if len(found) != 1:
        raise ModError([Mistake(str(file), None, "a mod's file makes one Mod, as in `mod = Mod()`")])
    mod = found.pop()
    placed = {kind for each in mod.placements for kind in type(each.processor).__mro__}
    for name, kind in vars(module).items():
        is_own = isinstance(kind, type) and kind.__module__ == module.__name__
        if is_own and issubclass(kind, Processor) and kind not in placed:
            problem = f'{name} would never run; put its place above it: @mod.processor(after="turn-end")'
            raise ModError([Mistake(str(file), None, problem)])
    mod.id, mod.file, mod.description = key, file, " ".join(inspect.cleandoc(module.__doc__ or "").split())
    return mod
