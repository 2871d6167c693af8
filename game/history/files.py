"""Where a user's files go, and writing one so that a crash or a full disk leaves the old one whole."""

import os
import re
import stat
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


def write_safely(path: Path, data: bytes) -> Path:
    """Returns where the data went. Raises ScenarioError.

    That is `path`, or a free name beside it if the file is read-only or another program holds it open.
    """
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must not be replaced, and a folder cannot be.
            path.write_bytes(data)
            return path
        if not is_read_only(path):
            # Windows raises this for a file that is open elsewhere.
            with suppress(PermissionError):
                _replace(path.resolve(), data)
                return path
        beside = unused_path(path)
        _replace(beside, data, like=path)
        return beside
    except ScenarioError:
        raise
    except (OSError, ValueError) as error:
        raise _unwritable(path, error) from None


def is_read_only(path: Path) -> bool:
    # Renaming over a file needs no leave from the file itself, and `os.access` lets root write anything.
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def write_scenario(path: Path, data: bytes) -> Path:
    """Never one that could not be opened again."""
    if len(data) > MAX_BYTES:
        problem = f"would be over the limit of {MAX_BYTES // 1_000_000} MB for a scenario"
        raise refuse(str(path), f"{problem}; if it carries pictures, use smaller ones or shipped figures")
    return write_safely(path, data)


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


def _replace(path: Path, data: bytes, like: Path | None = None) -> None:
    """The new file has the permissions of the old one, or those of `like` and its owner's leave to write."""
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            # There may be no old file, and some disks have no permissions.
            with suppress(OSError):
                draft.chmod(stat.S_IMODE((like or path).stat().st_mode) | (stat.S_IWUSR if like else 0))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
