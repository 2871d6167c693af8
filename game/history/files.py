"""Where a user's files go, and writing one so that a crash or a full disk leaves the old one whole."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from game.scenario.mistakes import ScenarioError, refuse
from game.scenario.source import MAX_BYTES


def user_folder() -> Path:
    """Where the user's own files go: FIVEFOLD_HOME, or the system's data folder. It may not exist yet."""
    chosen = os.environ.get("FIVEFOLD_HOME")
    if chosen:
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (never raises, unlike Path.expanduser)
    return user_data_path("fivefold", appauthor=False)


def write_safely(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must not be replaced, and a folder cannot be.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except (OSError, ValueError) as error:
        raise _unwritable(path, error) from None


def write_scenario(path: Path, data: bytes) -> None:
    """Never one that could not be opened again."""
    if len(data) > MAX_BYTES:
        problem = f"would be over the limit of {MAX_BYTES // 1_000_000} MB for a scenario"
        raise refuse(str(path), f"{problem}; if it carries pictures, use smaller ones or shipped figures")
    write_safely(path, data)


def file_stem(name: str, most: int = 50) -> str:
    """Any name, as part of a file's."""
    return re.sub(r"\W+", "-", name)[:most].strip("-") or "fight"


def unused_path(wanted: Path) -> Path:
    """This path, or the first numbered one that names nothing yet. Its folder is made if need be."""
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise _unwritable(wanted.parent, error) from None
    paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _unwritable(path: Path, error: Exception) -> ScenarioError:
    return refuse(str(path), f"cannot be written: {getattr(error, 'strerror', None) or error}")


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
