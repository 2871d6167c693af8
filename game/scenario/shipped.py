"""The scenarios that come with the game, in the order in which to play them."""

from functools import cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

import assets
from game.scenario.source import read_table


class Listing(NamedTuple):
    name: str
    title: str
    rules: str
    kind: str


@cache
def shipped_files() -> dict[str, Traversable]:
    """By name. A file is called `NN-name.toml`, and the number only sorts it."""
    stems = assets.names("scenarios", ".toml")
    return {stem.partition("-")[2]: assets.asset("scenarios", f"{stem}.toml") for stem in stems}


def listings() -> list[Listing]:
    tables = {name: read_table(file, name) for name, file in shipped_files().items()}
    return [Listing(name, t["title"], t["rules"], t.get("kind", "fight")) for name, t in tables.items()]
