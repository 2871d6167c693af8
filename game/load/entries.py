"""The catalog entries that a fight uses beside its units' own: what it may spawn, and its tiles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from components.units import Side, Templates
from game.load.catalog import BASE, as_stored
from game.load.library import Library
from game.load.mods import unit_components
from game.load.phases import phase_components
from game.scenario.art.pictures import with_figures
from game.scenario.formats import Checked
from game.scenario.interning import with_interned_parts
from game.scenario.read.lines import Path
from game.scenario.read.source import Table
from game.scenario.validate.checks import Known, check_references
from game.scenario.validate.models import MAX_TEMPLATES, Header
from game.scenario.validate.validation import Subject, dotted, plain, show, word_of
from systems.core.text import suggest

# What a key's `names` says for an entry of any rule set's units.
TEMPLATE = "template"
_SIDES: tuple[Side, ...] = ("enemy", "player")


class UsedEntries:
    """It also checks every other id that a key names, once the whole fight is known."""

    def __init__(self, library: Library, file: Checked[Header]) -> None:
        self._library, self._file = library, file
        self._kinds = {library.format.units[side][0]: side for side in reversed(_SIDES)}
        self._templates: dict[str, tuple[Any, ...]] = {}
        # By kind and id: each as it is written, and as it is compiled.
        self._checked: dict[str, dict[str, Checked[Any]]] = defaultdict(dict)
        self.compiled: dict[str, dict[str, Any]] = defaultdict(dict)
        # All that the fight is made from. It grows, as an entry may name others.
        self.subjects = [file.subject, *(status.subject for status in library.statuses.by_id.values())]

    def peek(self, kind: str, key: str) -> Mapping[str, Any]:
        catalog = self._library.catalog
        return {name: catalog.peek(kind, name, key) for name in catalog.ids_by_precedence(kind)}

    def use(self, kind: str, name: str) -> Any:
        library = self._library
        if name not in self.compiled[kind]:
            self.compiled[kind][name] = None
            if entry := self._check(kind, name, library.format.entries[kind], {}):
                self.compiled[kind][name] = library.format.compilers[kind](
                    self._file, name, entry, library.statuses
                )
        return self.compiled[kind][name]

    def extra_parts(self, unit: Checked[Any]) -> list[Any]:
        """A unit's components that its rule set's format does not make."""
        library = self._library
        self.subjects.append(unit.subject)
        return [
            *phase_components(library, self._file, unit, self.subjects),
            *unit_components(library.mods, unit),
        ]

    def follow_references(self, units: Sequence[Checked[Any]]) -> None:
        library, header = self._library, self._file.value
        self._file.subject.references += [
            (("spawns", n), TEMPLATE, key) for n, key in enumerate(header.spawns)
        ]
        if "tile" in library.format.compilers:
            self._file.subject.references += [
                (("mods", n), "tile", key) for n, mod in enumerate(library.mods) for key in mod.tiles
            ]
        for subject in self.subjects:
            for path, names, key in subject.references:
                if names in library.format.compilers and key in library.catalog.ids(names):
                    self.use(names, key)
                elif names == TEMPLATE or names in self._kinds:
                    self._add_template(subject, path, key)
        named = (key for subject in self.subjects for _, names, key in subject.references if names == "unit")
        late = [unit.value.id for unit in units if getattr(unit.value, "comes_later", False)]
        known: dict[str, Known] = {
            "unit": (
                [*(u.value.id for u in units), *filter(self.could_spawn, named)],
                "a unit of this fight",
            ),
            "reserve": (late, "a unit with `summoned` or `arrives`"),
            "status": (library.statuses.ids, "a status"),
            "zone": (
                getattr(header, "zone", {}) if self._file.subject.whole else None,
                "a zone of this fight",
            ),
        }
        for kind in library.format.compilers:
            known[kind] = library.catalog.ids(kind) if library.catalog.complete else None, f"a {kind}"
        for subject in self.subjects:
            check_references(subject, known)
        if "tile" in library.format.compilers:
            self._check_own_signs()

    def _check_own_signs(self) -> None:
        """A tile that something lays may share its sign. One that only the map could name may not."""
        own, used = self._library.table.get("tile"), self.compiled["tile"]
        if not isinstance(own, Table):
            return
        owners = {tile.sign: key for key, tile in used.items() if tile and key in own}
        for key, tile in own.items():
            sign = tile.get("sign") if isinstance(tile, Table) else None
            if isinstance(sign, str) and sign in owners and key not in used:
                problem = f"tiles '{key}' and '{owners[sign]}' both have the sign {show(sign)}; change one"
                self._library.report.add(tile.locate(("sign",)).mistake(problem))

    def _check(self, kind: str, key: str, model: Any, more: Mapping[str, str]) -> Checked[Any] | None:
        library = self._library
        if (table := library.catalog.entry(kind, key)) is None:
            return None
        for name, value in more.items():
            table.put(name, value, table.origin)
        subject = Subject(library.report, table, f"{kind} '{key}'", also_knows=(BASE,))
        if (entry := subject.validate(model)) is None:
            return None
        self._checked[kind][key] = Checked(entry, subject)
        if not more:
            self.subjects.append(subject)
        return self._checked[kind][key]

    def _add_template(self, asker: Subject, path: Path, key: str) -> None:
        library = self._library
        ids = {side: library.catalog.ids(library.format.units[side][0]) for side in _SIDES}
        side = next((side for side in _SIDES if key in ids[side]), None)
        if side is None:
            hint = suggest(key, [each for side in _SIDES for each in ids[side]])
            asker.flag(path, f"{dotted(path)} {show(key)} is no catalog's {' or '.join(self._kinds)}{hint}")
            return
        kind, model = library.format.units[side]
        if key not in self._templates:
            if len(self._templates) >= MAX_TEMPLATES:
                asker.flag(
                    path, f"{dotted(path)} is over the limit of {MAX_TEMPLATES} kinds of unit to spawn"
                )
            elif unit := self._check(kind, key, model, {"id": key, "side": side}):
                parts = library.format.template(self._file, unit, library.statuses)
                self._templates[key] = (*parts, *self.extra_parts(unit))
        entry = self._checked[kind].get(key)
        is_large = entry and getattr(entry.value, "size", [1, 1]) != [1, 1]
        if is_large and word_of(_holder(asker.table, path).get("side")) == "player":
            asker.flag(
                path,
                f"{dotted(path)} {show(key)} is large, and the heroes' side has only units of one square",
            )

    def could_spawn(self, unit: str) -> bool:
        template, _, number = unit.rpartition("-")
        return template in self._templates and number.isdecimal()

    def tables(self) -> list[Table]:
        return [entry.subject.table for entries in self._checked.values() for entry in entries.values()]

    def spare(self) -> dict[str, Any]:
        """The user's units and tiles that the fight does not use."""
        spare: dict[str, Any] = {}
        for (kind, key), table in self._library.own.items():
            if kind in (*self._kinds, "tile") and key not in self._checked.get(kind, ()):
                spare.setdefault(kind, {})[key] = plain(_stored(table))
        return with_figures(spare)

    def embed(self, document: Table) -> list[Templates]:
        """Put the entries into the document, so that a recording stands alone. Returns any Templates."""
        for kind, entries in self._checked.items():
            for key in self._library.catalog.ids_by_precedence(kind):
                if key in entries:
                    entry = _stored(entries[key].subject.table)
                    document.put(kind, {**document.get(kind, {}), key: entry}, document.origin)
        if not self._templates:
            return []
        document.put("spawns", list(self._templates), document.origin)
        parts = with_interned_parts(tuple(self._templates.values()))
        return [Templates(tuple(zip(self._templates, parts, strict=True)))]


def _stored(entry: Table) -> dict[str, Any]:
    return {key: value for key, value in as_stored(entry).items() if key not in ("id", "side")}


def _holder(table: Any, path: Path) -> Mapping[str, Any]:
    """The table that has the key at a path. Empty if that is not written out."""
    for key in path[:-1]:
        table = table[key] if isinstance(key, int) else table.get(key, {})
    return table if isinstance(table, dict) else {}
