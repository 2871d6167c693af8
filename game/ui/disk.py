"""What screens need of the user's files: whether one has changed, its name as text, and lists of names."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.history.files import user_folder, write_safely
from game.scenario.source import MAX_BYTES, read_bytes


def stamp(path: Path) -> tuple[int, int] | None:
    """Changes whenever the file does. None if it is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def legible(text: object) -> str:
    """A file's name need not be valid text."""
    return str(text).encode(errors="replace").decode().replace("\0", "?")


def read_names(file: str) -> list[str]:
    """From the user's folder. A list that is missing or damaged is empty."""
    try:
        names = json.loads(read_bytes(user_folder() / file, "", MAX_BYTES))
    except (ValueError, RecursionError):
        return []
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def write_names(file: str, names: Sequence[str]) -> None:
    """Raises ScenarioError."""
    # If there is no folder, writing says so.
    with suppress(OSError, ValueError):
        user_folder().mkdir(parents=True, exist_ok=True)
    write_safely(user_folder() / file, json.dumps(names, indent=1).encode())
