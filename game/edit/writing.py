"""A fight as the text of a scenario file, with catalog entries named again instead of spelt out."""

from collections.abc import Sequence
from typing import Any

import tomlkit

from game.edit.roster import Unit, entries, shipped_catalog
from game.edit.teams import without
from game.load.catalog import BASE, as_stored
from game.registry import rule_format
from game.scenario.house import shipped_house
from game.scenario.read.source import Origin, Source, tabulate
from game.scenario.validate.models import FORMAT
from systems.core.text import fold


def scenario_text(document: dict[str, Any], remarks: Sequence[str] = ()) -> str:
    """`document` has every entry merged in, and loads."""
    rules = fold(document["rules"])
    file = tomlkit.document()
    for remark in remarks:
        file.add(tomlkit.comment(remark))
    kinds = rule_format(rules).entries
    for key, value in ({"format": FORMAT} | without(document, "unit", "house", *kinds)).items():
        file[key] = as_item(value)
    if "house" in document and (house := _changes(shipped_house(rules), document["house"])):
        file["house"] = house
    # A unit that may be spawned can hide a shipped entry, and so change every other that builds on that.
    hides_shipped = any(
        entries(rules, kind).get(key, entry) != entry
        for kind, _ in rule_format(rules).units.values()
        for key, entry in document.get(kind, {}).items()
    )
    for kind in kinds:
        shipped = {} if hides_shipped and kind != "status" else entries(rules, kind)
        if own := {key: entry for key, entry in document.get(kind, {}).items() if entry != shipped.get(key)}:
            file[kind] = own
    units = [_by_name(rules, unit) if hides_shipped else _shortest(rules, unit) for unit in document["unit"]]
    file["unit"] = [{key: as_item(value) for key, value in unit.items()} for unit in units]
    return tomlkit.dumps(file)


def _changes(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: _changes(old.get(key), value) for key, value in new.items() if value != old.get(key)}


def as_item(value: Any) -> Any:
    """A map keeps its rows, and a flat table its one line."""
    if isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable():
        drawing = not set(value) & set('"\\')
        return tomlkit.string(f"\n{value}", multiline=True, escape=False) if drawing else value
    if isinstance(value, dict) and not any(isinstance(item, dict | list) for item in value.values()):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    return value


def _shortest(rules: str, unit: Unit) -> Unit:
    """The briefest way to write a unit that reads back as exactly this one."""
    kind = rule_format(rules).units[unit["side"]][0]
    head = {"id": unit["id"], "side": unit["side"]}
    drafts = [head | _by_name(rules, unit)]
    for key, entry in entries(rules, kind).items():
        if entry.keys() <= unit.keys():
            changes = {name: value for name, value in unit.items() if entry.get(name) != value}
            drafts.append(head | {BASE: key} | _by_name(rules, changes))
    origin, catalog = Origin(Source(""), ()), shipped_catalog(rules)
    drafts.sort(key=lambda draft: len(repr(without(draft, BASE))))
    expanded = ((draft, catalog.expand(kind, tabulate(draft, origin), origin, "")) for draft in drafts)
    exact = (draft for draft, whole in expanded if as_stored(whole) == unit)
    return next(exact, head | unit)


def _by_name(rules: str, table: dict[str, Any]) -> dict[str, Any]:
    def named(kind: str, value: Any) -> Any:
        if isinstance(value, list):
            return [named(kind, item) for item in value]
        return next((key for key, entry in entries(rules, kind).items() if entry == value), value)

    kinds = rule_format(rules).references
    return {key: named(kinds[key], value) if key in kinds else value for key, value in table.items()}
