"""The grid, for the codex."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from components.grid import Tile
from game.battle import Battle
from game.edit.roster import entries
from game.load.scenario import load_document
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


def _needed_units(table: Mapping[str, Any]) -> list[Table]:
    ids = dict.fromkeys(key for _, key in named(table, {"unit": "unit"}))
    escort = [{"id": "escort", "side": "player"}] if table.get("npc") else []
    return [*escort, *({"id": key, "side": "enemy", "summoned": True} for key in ids)]


@cache
def shipped_tiles() -> dict[str, Tile]:
    """By id, as a map with one of each has them."""
    signs = "".join(tile["sign"] for tile in entries("zobo", "tile").values())
    units = [{"id": "hero", "side": "player"}, {"id": "monster", "side": "enemy"}]
    document = {"rules": "zobo", "map": [signs, "." * len(signs)], "unit": units}
    with Battle(load_document(document, "codex", "the codex"), 0, advance=False) as battle:
        return {tile.id: tile for tile in battle.observe(None).terrain.tiles}


def _numbers() -> Table:
    house, options = shipped_house("zobo"), Options()
    return {
        **house,
        "ex_above": EX_ABOVE,
        "of_a_kind": options.max_moves,
        "ex_of_a_kind": options.max_moves + house["ex_extra_of_a_kind"],
        "stack": options.stack,
        "fear": options.fear,
        "debris_hp": zobo_house().debris_hp,
    }


READER = Reader(
    _numbers,
    lambda picture: passages(picture.units[SAMPLE_UNIT], picture.turn),
    _unit_with,
    _needed_units,
    ("Damage taken",),
    {"monster": "monster", **dict.fromkeys(("tile", "leaves", "becomes", "replaces"), "tile")},
)
