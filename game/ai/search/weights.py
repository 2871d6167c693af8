"""The evaluators' weights, which `python -m tools.fit_weights` writes."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from assets import asset

FILE = "weights.toml"


class Weight(NamedTuple):
    """What a point of a feature adds to the log-odds of a win."""

    # Where a fit starts, and what it is drawn back to where the fights say little.
    guess: float = 1.0
    fitted: float = 1.0


def read_weights(text: str) -> dict[str, dict[str, Weight]]:
    """By rule set and feature."""
    return {
        rules: {name: Weight(**pair) for name, pair in table["weights"].items()}
        for rules, table in tomllib.loads(text).items()
    }


@cache
def shipped_weights() -> Mapping[str, Mapping[str, Weight]]:
    return read_weights(asset(FILE).read_text("utf-8"))
