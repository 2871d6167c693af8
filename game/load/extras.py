"""Catalog entries that a fight does not use, loaded for a ruling that brings one in."""

from functools import lru_cache
from typing import Any, NamedTuple

from components.units import Side
from game.load.allowance import Allowance
from game.load.building import EMBEDDED_SPARE, build_scenario
from game.load.library import Library
from game.scenario.read.source import Origin, Source, tabulate
from game.scenario.scenario import Scenario
from game.scenario.validate.fields import keys_of, titled
from game.scenario.validate.validation import plain

_SIDES: tuple[Side, ...] = ("enemy", "player")


class Choice(NamedTuple):
    id: str
    name: str
    figure: str = ""
    side: Side | None = None


def _likenesses(scenario: Scenario) -> dict[str, dict[str, Any]]:
    """The file's monsters and things as catalog entries, but for those whose id one of its entries has."""
    kind = scenario.format.units["enemy"][0]
    known = keys_of(scenario.format.entries[kind]).keys() - {"id"}
    taken = {*scenario.document.get(kind, ()), *scenario.document.get("spawns", ())}
    return {
        unit.id: {key: plain(value) for key, value in table.items() if key in known} | {"name": unit.name}
        for unit, table in zip(scenario.units, scenario.document["unit"], strict=True)
        if unit.side != "player" and unit.id not in taken and "part_of" not in table
    }


def _library(scenario: Scenario, like: str = "") -> Library:
    """Of what a recording holds, so that a ruling plays the same from there."""
    document: dict[str, Any] = {key: plain(value) for key, value in scenario.portable().items()}
    if entry := _likenesses(scenario).get(like):
        document.setdefault(scenario.format.units["enemy"][0], {})[like] = entry
    table = tabulate(document, Origin(Source(scenario.name), ()))
    return Library(table, None, None, Allowance(EMBEDDED_SPARE))


@lru_cache(maxsize=8)
def on_offer(scenario: Scenario) -> tuple[list[Choice], list[Choice]]:
    """The units and the tiles. The fight's own come first."""
    library = _library(scenario)
    library.catalog.allowance = None

    def listed(kind: str, side: Side | None) -> list[Choice]:
        peek, own = library.catalog.peek, scenario.document.get(kind, {})
        return [
            Choice(key, titled(peek(kind, key, "name"), key), peek(kind, key, "figure") or "", side)
            for key in sorted(library.catalog.ids(kind), key=lambda key: key not in own)
        ]

    copied = _likenesses(scenario)
    units = {u.id: Choice(u.id, u.name, u.figure, u.side) for u in scenario.units if u.id in copied}
    for side in _SIDES:
        for choice in listed(library.format.units[side][0], side):
            units.setdefault(choice.id, choice)
    return list(units.values()), listed("tile", None) if "tile" in library.format.compilers else []


@lru_cache(maxsize=32)
def with_entry(scenario: Scenario, kind: str, key: str) -> Scenario:
    """The same fight, as if it named a "template" or a "tile". Raises ScenarioError."""
    return build_scenario(_library(scenario, key if kind == "template" else ""), scenario.name, [(kind, key)])
