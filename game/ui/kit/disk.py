"""What screens need of the user's files: whether one has changed, and its name as text."""

from pathlib import Path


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
