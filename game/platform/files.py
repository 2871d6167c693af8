"""Where a user's files go, and writing one so that a crash or a full disk leaves the old one whole."""

import os
import re
import stat
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from game.errors import ScenarioError, refuse
from game.platform.reading import MAX_BYTES

# Seconds between tries to replace a file.
_PAUSES = (0.01, 0.04, 0.1)


class Unreplaceable(ScenarioError):
    """The file is read-only, or another program holds it open. A new file beside it may still be written."""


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
        return replace_file(path, data)
    except Unreplaceable as error:
        try:
            return write_beside(path, data)
        except ScenarioError:
            raise error from None


def write_beside(path: Path, data: bytes) -> Path:
    return replace_file(unused_path(path), data, like=path)


def replace_file(path: Path, data: bytes, like: Path | None = None) -> Path:
    """Keeps its permissions, or gives it those of the file that it is a copy of. Raises ScenarioError."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must not be replaced, and a folder cannot be.
            path.write_bytes(data)
        elif is_read_only(path):
            raise PermissionError("it is read-only")
        else:
            _replace(path.resolve(), data, like)
    except PermissionError as error:
        # Windows raises this for a file that is open elsewhere.
        raise Unreplaceable(unwritable(path, error).mistakes) from None
    except (OSError, ValueError) as error:
        raise unwritable(path, error) from None
    return path


def create(path: Path, data: bytes) -> None:
    """Never overwrites."""
    is_ours = False
    try:
        with path.open("xb") as stream:
            is_ours = True
            stream.write(data)
    except (OSError, ValueError) as error:
        if is_ours:
            with suppress(OSError):
                path.unlink()
        elif os.path.lexists(path):
            raise refuse(str(path), "already exists, and is left as it is; choose another name") from None
        reason = getattr(error, "strerror", None) or error
        if isinstance(error, FileNotFoundError):
            reason = f"there is no folder {path.parent}"
        raise refuse(str(path), f"cannot be written: {reason}") from None


def is_read_only(path: Path) -> bool:
    # Renaming over a file ignores that file's permissions, and `os.access` lets root write anything.
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


def scenario_bytes(path: Path, text: str) -> bytes:
    """Refuses a scenario that could not be opened again."""
    if len(data := text.encode(errors="replace")) > MAX_BYTES:
        problem = f"would be over the limit of {MAX_BYTES // 1_000_000} MB for a scenario"
        raise refuse(str(path), f"{problem}; if it carries pictures, use smaller ones or shipped figures")
    return data


def file_stem(name: str, most: int = 50) -> str:
    """Any name, as part of a file's."""
    return re.sub(r"\W+", "-", name)[:most].strip("-") or "fight"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise unwritable(folder, error) from None


def unused_path(wanted: Path) -> Path:
    """This path, or the first numbered one that names nothing yet. Its folder is made if need be."""
    make_folder(wanted.parent)
    paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def newest_first(folder: Path, pattern: str) -> list[Path]:
    """Of the files that can be looked at."""
    dated = []
    with suppress(OSError):
        for path in folder.glob(pattern):
            with suppress(OSError):
                dated += [(path.stat().st_mtime, path)] if path.is_file() else []
    return [path for _, path in sorted(dated, reverse=True)]


def unwritable(path: Path, error: Exception) -> ScenarioError:
    return refuse(str(path), f"cannot be written: {getattr(error, 'strerror', None) or error}")


def _replace(path: Path, data: bytes, like: Path | None) -> None:
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            # There may be no old file, and some disks have no permissions.
            with suppress(OSError):
                _copy_permissions(like or path, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        # On Windows even a reader blocks this, and a virus scanner or another window soon lets go.
        for pause in _PAUSES:
            with suppress(PermissionError):
                draft.replace(path)
                return
            time.sleep(pause)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_permissions(old: Path, new: Path) -> None:
    status = old.stat()
    # Only a copy is ever made of a read-only file, and the copy is there to be worked on.
    new.chmod(stat.S_IMODE(status.st_mode) | (stat.S_IWUSR if is_read_only(old) else 0))
    if sys.platform != "win32":
        os.chown(new, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
