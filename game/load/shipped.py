"""The scenarios that come with the game, in the order in which to play them."""

from functools import cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

import assets
from game.scenario.read.source import read_table
from systems.core.text import fold

# The `rules` of a demo of the rules between fights, which is no scenario.
BETWEEN, BETWEEN_TITLE = "campaign", "Between fights"


class Listing(NamedTuple):
    name: str
    title: str
    rules: str
    kind: str


class DemoListing(NamedTuple):
    name: str
    title: str
    rules: str
    text: str
    teaches: tuple[str, ...]


def _files_in(folder: str) -> dict[str, Traversable]:
    """By name. A file is called `NN-name.toml`, and the number only sorts it."""
    stems = assets.names(folder, ".toml")
    return {stem.partition("-")[2]: assets.asset(folder, f"{stem}.toml") for stem in stems}


@cache
def shipped_files() -> dict[str, Traversable]:
    """The fights."""
    return _files_in("scenarios")


@cache
def demo_files() -> dict[str, Traversable]:
    return _files_in("demos")


@cache
def puzzle_files() -> dict[str, Traversable]:
    return _files_in("puzzles")


@cache
def between_files() -> dict[str, Traversable]:
    return _files_in("between")


def all_files() -> dict[str, Traversable]:
    """Every fight, demo and puzzle."""
    return shipped_files() | demo_files() | puzzle_files()


@cache
def demo_listings() -> list[DemoListing]:
    """Those that are fights."""
    return _demos_listed(demo_files())


@cache
def between_listings() -> list[DemoListing]:
    return _demos_listed(between_files())


def every_demo() -> list[DemoListing]:
    return [*demo_listings(), *between_listings()]


def _demos_listed(files: dict[str, Traversable]) -> list[DemoListing]:
    tables = {name: read_table(file, name) for name, file in files.items()}
    return [
        DemoListing(name, t["title"], t["rules"], t.get("text", ""), tuple(map(fold, t.get("teaches", ()))))
        for name, t in tables.items()
    ]


def listings() -> list[Listing]:
    """The fights."""
    return _listed(shipped_files())


@cache
def puzzle_listings() -> list[Listing]:
    """From easy to hard."""
    return _listed(puzzle_files())


def _listed(files: dict[str, Traversable]) -> list[Listing]:
    tables = {name: read_table(file, name) for name, file in files.items()}
    return [Listing(name, t["title"], t["rules"], t.get("kind", "fight")) for name, t in tables.items()]
