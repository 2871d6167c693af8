"""The grid, for the codex."""

from collections.abc import Mapping
from typing import Any

from game.scenario.house import shipped_house
from game.ui.battle.zobo.panels.sheet import passages
from game.ui.screens.codex.readers.base import SAMPLE_UNIT, Reader, Table, named
from systems.zobo.stats import EX_ABOVE, OF_A_KIND


def _unit_with(kind: str, key: str) -> Table | None:
    if kind == "gift":
        return {"gifts": [key]}
    return {kind: key} if kind in ("weapon", "suit") else None


def _summoned(table: Mapping[str, Any]) -> list[Table]:
    ids = dict.fromkeys(key for _, key in named(table, {"unit": "unit"}))
    return [{"id": key, "side": "enemy", "summoned": True} for key in ids]


READER = Reader(
    lambda: {**shipped_house("zobo"), "ex_above": EX_ABOVE, "of_a_kind": OF_A_KIND},
    lambda picture: passages(picture.units[SAMPLE_UNIT], picture.turn),
    _unit_with,
    _summoned,
    ("Damage taken",),
)
