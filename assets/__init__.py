"""Shipped art and content."""

from importlib.resources import files
from importlib.resources.abc import Traversable


def asset(*parts: str) -> Traversable:
    return files(__name__).joinpath(*parts)


def names(folder: str, suffix: str = "") -> list[str]:
    """The sorted names of a folder's entries that end in `suffix`, without it."""
    entries = (entry.name for entry in asset(folder).iterdir())
    return sorted(name.removesuffix(suffix) for name in entries if name.endswith(suffix))
