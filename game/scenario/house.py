"""A rule set's `[house]` table: the shipped numbers, with a file's changes to them."""

from functools import cache

import assets
from game.scenario.read.source import Table, merge, read_table


@cache
def shipped_house(rules: str) -> Table:
    return read_table(assets.asset("rules", f"{rules}.toml"), f"rules/{rules}.toml")


def fill_house(document: Table, rules: str) -> None:
    """The whole table goes into a recording, which then plays the same after the numbers are retuned."""
    shipped = shipped_house(rules)
    origin = document.origins.get("house", shipped.origin)
    document.put("house", merge(shipped, document.get("house", shipped)), origin)
