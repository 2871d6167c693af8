"""Shipped art and content."""

import tomllib
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any


def asset(*parts: str) -> Traversable:
    return files(__name__).joinpath(*parts)


def read_toml(*parts: str) -> dict[str, Any]:
    return tomllib.loads(asset(*parts).read_text("utf-8"))


def names(folder: str, suffix: str = "") -> list[str]:
    """The sorted names of a folder's entries that end in `suffix`, without it."""
    entries = (entry.name for entry in asset(folder).iterdir())
    return sorted(name.removesuffix(suffix) for name in entries if name.endswith(suffix))
