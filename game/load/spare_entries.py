"""Catalog entries that a fight does not use, loaded for a ruling that brings one in."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from components.units import Side
from game.load.building import build_scenario, embedded_library
from game.load.library import Library
from game.scenario.read.source import Origin, Source
from game.scenario.scenario import Scenario
from game.scenario.validate.fields import keys_of
from game.scenario.validate.validation import plain
from systems.core.text import titled

_SIDES: tuple[Side, ...] = ("enemy", "player")
_NUMBER = re.compile(r"(?<=.)[ -]\d+$")


class CatalogChoice(NamedTuple):
    id: str
    name: str
    figure: str = ""
    side: Side | None = None


def _likenesses(scenario: Scenario) -> dict[str, tuple[CatalogChoice, dict[str, Any]]]:
    """The file's monsters and things as catalog entries. The first of a numbered set stands for them all."""
    kind = scenario.format.units["enemy"][0]
    known = keys_of(scenario.format.entries[kind]).keys() - {"id"}
    taken = {*scenario.document.get(kind, ()), *scenario.document.get("spawns", ())}
    found: dict[str, tuple[CatalogChoice, dict[str, Any]]] = {}
    for unit, table in zip(scenario.units, scenario.document["unit"], strict=True):
        key, name = _NUMBER.sub("", unit.id), _NUMBER.sub("", unit.name)
        if unit.side != "player" and key not in taken and not table.get("part_of"):
            entry = {word: plain(value) for word, value in table.items() if word in known} | {"name": name}
            found.setdefault(key, (CatalogChoice(key, name, unit.figure, unit.side), entry))
    return found


def _library(scenario: Scenario, like: str = "") -> Library:
    """Of what a recording holds, so that a ruling plays the same from there."""
    document: dict[str, Any] = {key: plain(value) for key, value in scenario.portable().items()}
    if likeness := _likenesses(scenario).get(like):
        document.setdefault(scenario.format.units["enemy"][0], {})[like] = likeness[1]
    return embedded_library(document, Origin(Source(scenario.name), ()), scenario.spare)


@lru_cache(maxsize=8)
def on_offer(scenario: Scenario) -> tuple[list[CatalogChoice], list[CatalogChoice]]:
    """The units and the tiles. The fight's own come first."""
    library = _library(scenario)
    library.catalog.allowance = None

    def listed(kind: str, side: Side | None) -> list[CatalogChoice]:
        peek, own = library.catalog.peek, {*scenario.document.get(kind, ()), *scenario.spare.get(kind, ())}
        return [
            CatalogChoice(key, titled(peek(kind, key, "name"), key), peek(kind, key, "figure") or "", side)
            for key in sorted(library.catalog.ids(kind), key=lambda key: key not in own)
        ]

    units = {key: choice for key, (choice, _) in _likenesses(scenario).items()}
    for side in _SIDES:
        for choice in listed(library.format.units[side][0], side):
            units.setdefault(choice.id, choice)
    return list(units.values()), listed("tile", None) if "tile" in library.format.compilers else []


@lru_cache(maxsize=32)
def with_entry(scenario: Scenario, kind: str, key: str) -> Scenario:
    """The same fight, as if it named a "template" or a "tile". Raises ScenarioError."""
    return build_scenario(_library(scenario, key if kind == "template" else ""), scenario.name, [(kind, key)])


def brought_by(scenario: Scenario, kind: str, key: str) -> Iterator[tuple[str, str, Any]]:
    """Each catalog entry that `with_entry` adds, after its kind and id. Raises ScenarioError."""
    wider, form = with_entry(scenario, kind, key).document, scenario.format
    copied = (form.units["enemy"][0], key) if kind == "template" and key in _likenesses(scenario) else None
    for group in form.entries:
        for name, entry in wider.get(group, {}).items():
            if name not in scenario.document.get(group, ()) and (group, name) != copied:
                yield group, name, plain(entry)
