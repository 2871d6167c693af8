"""Where a user's files go, and writing one so that a crash or a full disk leaves the old one whole."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from game.scenario.mistakes import refuse


def user_folder() -> Path:
    """Where the game keeps what the user makes: FIVEFOLD_HOME, or the system's data folder. It may not exist yet."""
    chosen = os.environ.get("FIVEFOLD_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("fivefold", appauthor=False)


def write_safely(path: Path, data: bytes) -> None:
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must not be replaced, and a folder cannot be.
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except (OSError, ValueError) as error:
        raise refuse(str(path), f"cannot be written: {getattr(error, 'strerror', None) or error}") from None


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
