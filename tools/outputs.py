"""The files that a command writes: one check before any work, and saying where each went."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from game.errors import refuse
from systems.core.text import shorten

# No command writes these, so one that is named is a slip, whether or not this command reads it.
_SOURCES = {".toml": "a scenario", ".py": "a bot"}


class Output(NamedTuple):
    flag: str
    # None if the flag was not given.
    name: str | None
    # The ending that the name must have, if any.
    suffix: str = ""
    # For a folder, the files that go into it.
    contents: tuple[str, ...] = ()


def check_outputs(inputs: Iterable[Path], *outputs: Output) -> None:
    """Refuses an output that cannot be written, or that is an input or another output by any name.

    Call it once the bots are loaded, since every loaded module counts as an input. Each new file is made
    for a moment, so that the disk itself says which names it takes and which of them are one file.
    """
    named = [(output, output.name) for output in outputs if output.name is not None]
    if not named:
        return
    taken = dict(_files_in_use(inputs))
    with ExitStack() as cleanup:
        for output, name in named:
            if not name.strip():
                raise refuse(output.flag, "the name is empty")
            try:
                for path in _files_of(output, Path(name), cleanup):
                    _claim(output, path, taken, cleanup)
            except (OSError, UnicodeError) as error:
                reason = getattr(error, "strerror", None) or error
                if isinstance(error, FileNotFoundError) and not os.path.isdir(Path(name).parent):  # noqa: PTH112
                    reason = f"there is no folder {shorten(str(Path(name).parent), 300)}"
                raise refuse(shorten(name, 300), f"cannot be written: {reason}") from None


def report_written(wanted: Path, written: Path) -> None:
    instead = "" if written == wanted else f", since {wanted} is read-only or open in another program"
    print(f"Wrote {written}{instead}", file=sys.stderr)


def scenario_path(name: str) -> Path:
    if Path(name).suffix.lower() != ".toml":
        raise refuse(name, "a scenario is TOML; give it a name that ends in .toml")
    return Path(name)


def _identity(file: Path | int) -> object:
    found = os.stat(file)  # noqa: PTH116 (it may be a descriptor)
    # Some network drives number no files.
    if found.st_ino or isinstance(file, int):
        return found.st_dev, found.st_ino
    return os.path.normcase(os.path.realpath(file))


def _files_in_use(inputs: Iterable[Path]) -> Iterator[tuple[object, str]]:
    modules = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    for path in (*(Path(file) for file in modules if isinstance(file, str)), *inputs):
        with suppress(OSError):
            yield _identity(path), f"{path.name}, which this command reads"
    with suppress(OSError):
        yield _identity(sys.stdout.fileno()), "where standard output goes"


def _files_of(output: Output, path: Path, cleanup: ExitStack) -> list[Path]:
    if not output.contents:
        return [path]
    if not path.exists():
        path.mkdir()
        cleanup.callback(path.rmdir)
    elif not path.is_dir():
        raise refuse(str(path), f"cannot be written: it is a file, and {output.flag} takes a folder")
    return [path / name for name in output.contents]


def _claim(output: Output, path: Path, taken: dict[object, str], cleanup: ExitStack) -> None:
    real = Path(os.path.realpath(path))
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        _make_briefly(real, cleanup)
        mode = stat.S_IFREG
    if stat.S_ISDIR(mode):
        raise refuse(str(path), "cannot be written: it is a folder")
    # A device or a pipe loses nothing by being written to.
    if stat.S_ISREG(mode):
        if other := taken.get(identity := _identity(path)):
            raise refuse(str(path), f"this is also {other}; give {output.flag} another name")
        taken[identity] = f"where {output.flag} goes"
        # A file is replaced by way of a draft beside it.
        _make_briefly(real.with_name(f".{uuid4().hex}.tmp"), cleanup)
    if output.suffix and path.suffix.lower() != output.suffix:
        kind = output.suffix[1:].upper()
        raise refuse(str(path), f"this will be a {kind}; give it a name that ends in {output.suffix}")
    if source := _SOURCES.get(real.suffix.lower()):
        raise refuse(str(path), f"{output.flag} could overwrite {source}; give it another ending")


def _make_briefly(path: Path, cleanup: ExitStack) -> None:
    # Not `tempfile`, which on Windows tries other names for ever in a folder that is denied.
    path.touch(exist_ok=False)
    cleanup.callback(path.unlink)
