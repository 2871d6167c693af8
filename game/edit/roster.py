"""Who can be put in a team, as unit tables with every catalog entry merged in."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import assets
from components.units import Side
from game.load.catalog import Catalog, as_stored, shipped
from game.registry import rule_format
from game.scenario.art.figures import STAND_INS
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import Report, plain
from systems.core.text import fold, titled

Unit = dict[str, Any]


@cache
def shipped_catalog(rules: str) -> Catalog:
    form = rule_format(rules)
    catalog = Catalog(form.entries, form.references, Report())
    for file in shipped(rules):
        list(catalog.add(file))
    return catalog


@cache
def entries(rules: str, kind: str) -> dict[str, dict[str, Any]]:
    """The shipped entries of a kind, by id. They are shared, so copy one before changing it."""
    catalog = shipped_catalog(rules)
    found = {key: catalog.entry(kind, key) for key in catalog.ids(kind)}
    return {key: plain(entry and as_stored(entry)) for key, entry in found.items()}


def figure_of(entry: Mapping[str, Any], key: str, side: Side) -> str:
    """A shipped entry's own, or else the one named like it, or else its side's stand-in."""
    return entry.get("figure") or (key if key in assets.names("figures", ".svg") else STAND_INS[side])


def units_of(scenario: Scenario) -> tuple[Unit, ...]:
    """Each states its id, side, name and figure, so that a copy under another id looks the same."""
    return tuple(
        {**plain(table), "id": unit.id, "side": unit.side, "name": unit.name, "figure": unit.figure}
        for table, unit in zip(scenario.document["unit"], scenario.units, strict=True)
    )


def family(unit: Unit) -> str:
    """A unit's name without the number that tells it from others of its kind."""
    stem, _, number = str(unit["name"]).rpartition(" ")
    return stem if stem and number.isdecimal() else unit["name"]


def offered_as(entry: Mapping[str, Any]) -> str:
    """One of monster, thing and part. Any other kind of entry counts as the first."""
    return fold(str(entry.get("offered_as", "monster")))


def is_fighter(unit: Mapping[str, Any]) -> bool:
    """Whether it counts toward its team's numbers."""
    return not (unit.get("npc") or unit.get("part_of") or unit.get("side") == "neutral")


def roster(base: Scenario, side: Side) -> list[Unit]:
    """The catalog's entries for a side, then those of the fight's own units that no entry is named like."""
    kinds = rule_format(base.rules).units
    found: dict[str, Unit] = {}
    for key, entry in entries(base.rules, kinds[side][0]).items():
        name, figure = titled(entry.get("name"), key), figure_of(entry, key, side)
        if offered_as(entry) == "monster":
            found[key] = {**entry, "id": key, "side": side, "name": name, "figure": figure}
    for unit in units_of(base):
        is_apt = (
            kinds[unit["side"]][0] == kinds[side][0] and unit["side"] != "neutral" and "part_of" not in unit
        )
        if is_apt and family(unit) not in map(family, found.values()):
            found[f"own {unit['id']}"] = {**unit, "side": side, "name": family(unit)}
    return list(found.values())
