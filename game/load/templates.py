"""The catalog entries that a fight may spawn: those in `spawns`, and any that a key names."""

from collections.abc import Sequence
from typing import Any

from components.units import Side, Templates
from game.load.catalog import BASE
from game.load.library import Library
from game.load.mods import unit_components
from game.scenario.formats import Checked
from game.scenario.interning import with_interned_parts
from game.scenario.read.lines import Path
from game.scenario.read.source import Table
from game.scenario.validate.checks import check_references
from game.scenario.validate.models import MAX_TEMPLATES, Header
from game.scenario.validate.validation import Subject, dotted, show
from systems.core.orders import suggest

# What a key's `names` says for an entry of any rule set's units.
TEMPLATE = "template"
_SIDES: tuple[Side, ...] = ("enemy", "player")


class SpawnTemplates:
    """It also checks every other id that a mod's key names, now that the whole fight is known."""

    def __init__(self, library: Library, file: Checked[Header], units: Sequence[Checked[Any]]) -> None:
        self._library, self._file = library, file
        self.units: dict[str, Checked[Any]] = {}
        self._parts: dict[str, tuple[Any, ...]] = {}
        self._kinds = {library.format.units[side][0]: side for side in reversed(_SIDES)}
        file.subject.references += [(("spawns", n), TEMPLATE, key) for n, key in enumerate(file.value.spawns)]
        known = {
            "unit": ([unit.value.id for unit in units], "a unit of this fight"),
            "status": (library.statuses.ids, "a status"),
        }
        # It grows, as a spawned unit may spawn in turn.
        self._subjects = [each.subject for each in (file, *units, *library.statuses.by_id.values())]
        for subject in self._subjects:
            check_references(subject, known)
            for path, names, key in subject.references:
                if (names == TEMPLATE or names in self._kinds) and key not in self.units:
                    self._add(subject, path, key)

    def _add(self, asker: Subject, path: Path, key: str) -> None:
        library = self._library
        ids = {side: library.catalog.ids(library.format.units[side][0]) for side in _SIDES}
        side = next((side for side in _SIDES if key in ids[side]), None)
        if side is None:
            hint = suggest(key, [each for side in _SIDES for each in ids[side]])
            asker.flag(path, f"{dotted(path)} {show(key)} is no catalog's {' or '.join(self._kinds)}{hint}")
            return
        if len(self.units) >= MAX_TEMPLATES:
            asker.flag(path, f"{dotted(path)} is over the limit of {MAX_TEMPLATES} kinds of unit to spawn")
            return
        kind, model = library.format.units[side]
        if (table := library.catalog.entry(kind, key)) is None:
            return
        table.put("id", key, table.origin)
        table.put("side", side, table.origin)
        subject = Subject(library.report, table, f"{kind} '{key}'", also_knows=(BASE,))
        if value := subject.validate(model):
            unit = self.units[key] = Checked(value, subject)
            parts = library.format.template(self._file, unit, library.statuses)
            self._parts[key] = (*parts, *unit_components(library.mods, unit))
            self._subjects.append(subject)

    def could_spawn(self, unit: str) -> bool:
        template, _, number = unit.rpartition("-")
        return template in self.units and number.isdecimal()

    def embed(self, document: Table) -> list[Templates]:
        """Put the entries into the document, so that a recording stands alone. Returns their component."""
        if not self.units:
            return []
        document.put("spawns", list(self.units), document.origin)
        for key, unit in self.units.items():
            kind = self._library.format.units[unit.value.side][0]
            entry = {name: value for name, value in unit.subject.table.items() if name not in ("id", "side")}
            document.put(kind, {**document.get(kind, {}), key: entry}, document.origin)
        parts = with_interned_parts(tuple(self._parts.values()))
        return [Templates(tuple(zip(self._parts, parts, strict=True)))]
