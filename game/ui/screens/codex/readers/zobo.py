"""The grid, for the codex."""

from collections.abc import Mapping
from typing import Any

from game.scenario.house import shipped_house
from game.scenario.zobo.house import house as zobo_house
from game.scenario.zobo.models import Options
from game.ui.battle.zobo.panels.sheet import passages
from game.ui.screens.codex.readers.base import SAMPLE_UNIT, Reader, Table, named
from systems.zobo.stats import EX_ABOVE


def _unit_with(kind: str, key: str) -> Table | None:
    if kind == "gift":
        return {"gifts": [key]}
    return {kind: key} if kind in ("weapon", "suit") else None


def _summoned(table: Mapping[str, Any]) -> list[Table]:
    ids = dict.fromkeys(key for _, key in named(table, {"unit": "unit"}))
    return [{"id": key, "side": "enemy", "summoned": True} for key in ids]


def _numbers() -> Table:
    house, options = shipped_house("zobo"), Options()
    return {
        **house,
        "ex_above": EX_ABOVE,
        "of_a_kind": options.max_moves,
        "ex_of_a_kind": options.max_moves + house["ex_extra_of_a_kind"],
        "fear": options.fear,
        "debris_hp": zobo_house().debris_hp,
    }


READER = Reader(
    _numbers,
    lambda picture: passages(picture.units[SAMPLE_UNIT], picture.turn),
    _unit_with,
    _summoned,
    ("Damage taken",),
)
