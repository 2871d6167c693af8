"""Catalogs of named entries, and the merging of an entry with a file's changes to it."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from itertools import count
from typing import Any

import assets
from game.load.allowance import ENTRY, Allowance, size_of
from game.scenario.read.source import Origin, Source, Table, merge, read_table
from game.scenario.validate.fields import Model, keys_of
from game.scenario.validate.validation import Report, models_in, show
from systems.core.text import fold, shorten, suggest, titled

BASE = "from"
# A monster's later forms, and the tables that one may drop from.
PHASES, _GRANTS = "phases", ("attacks", "skills", "moves", "passives")
MAX_CHAIN = 20


@cache
def shipped(rules: str) -> tuple[Table, ...]:
    folder = f"catalogs/{rules}"
    files = (f"{folder}/{name}.toml" for name in assets.names(folder, ".toml"))
    return tuple(read_table(assets.asset(file), file) for file in files)


def _is_reference(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, Table) and BASE in value)


def _dropped(phase: Table) -> list[str]:
    return [fold(str(name)) for name in phase["drops"]] if isinstance(phase.get("drops"), list) else []


class WholePhase(Table):
    """A phase with all that it keeps from the form before, so that it can be checked as a sheet."""

    def __init__(self, before: Table, changes: Table, sheet_keys: Container[str]) -> None:
        super().__init__(changes.origin)
        self.changes, drops = changes, _dropped(changes)
        for key, value in before.items():
            if key in _GRANTS and isinstance(value, Table):
                value = only(value, (name for name in value if name not in drops))
            if key in sheet_keys and not (key == "weapon" and key in drops):
                self.put(key, value, before.origins[key])
        for key, value in changes.items():
            self.put(key, merge(self.get(key), value), changes.origins[key])


def only(table: Table, keys: Iterable[str]) -> Table:
    part = Table(table.origin)
    for key in keys:
        part.put(key, table[key], table.origins[key])
    return part


def as_stored(table: Table) -> Table:
    """With each phase as its changes alone, so that it follows a later change to the first form."""
    if not isinstance(table.get(PHASES), list):
        return table
    stored = only(table, table)
    stored[PHASES] = [getattr(phase, "changes", phase) for phase in table[PHASES]]
    return stored


class Catalog:
    """Entries by kind and id. A later entry hides an earlier one, and may build on it with `from`."""

    def __init__(
        self,
        kinds: Mapping[str, type[Model]],
        references: Mapping[str, str],
        report: Report,
        allowance: Allowance | None = None,
    ) -> None:
        # Pays for each use of an entry.
        self.allowance = allowance
        self.free: set[Source] = set()
        self._entries: dict[str, dict[str, list[Table]]] = {kind: {} for kind in kinds}
        # When each entry was last added.
        self._latest: dict[tuple[str, str], int] = {}
        self._added = count()
        self._references = references
        self._keys = {kind: keys_of(model) for kind, model in kinds.items()}
        self._report = report
        # Counts the references that led nowhere, so that callers can tell an incomplete result.
        self.misses = 0
        # False once a catalog file could not be read: it may well hold the entries that seem unknown.
        self.complete = True

    def add(self, file: Table) -> Iterator[tuple[str, str, Table]]:
        """Take a file's entries, and yield each with its kind and id."""
        for kind, by_id in self._entries.items():
            if kind not in file:
                continue
            group = file[kind]
            if not (isinstance(group, Table) and all(isinstance(entry, Table) for entry in group.values())):
                self._report.add(
                    file.origins[kind].mistake(f"write each {kind} under its own [{kind}.ID] line")
                )
                continue
            for key, entry in group.items():
                by_id.setdefault(key, []).append(entry)
                self._latest[kind, key] = next(self._added)
                yield kind, key, entry

    def ids(self, kind: str) -> list[str]:
        return list(self._entries[kind])

    def ids_by_precedence(self, kind: str) -> list[str]:
        """The file's own come last."""
        return sorted(self._entries[kind], key=lambda key: self._latest[kind, key])

    def peek(self, kind: str, key: str, name: str) -> Any:
        """One value of an entry, as it is written. This costs less than the whole entry."""
        latest = self._entries[kind][key][-1]
        whole = latest if name in latest or BASE not in latest else self.entry(kind, key)
        return whole and whole.get(name)

    def entry(self, kind: str, key: str) -> Table | None:
        return self._look_up(kind, key, self._entries[kind][key][-1].origin, f"{kind} '{key}'", ())

    def expand(self, kind: str, value: Any, origin: Origin, label: str, chain: tuple[int, ...] = ()) -> Any:
        """A reference or a table with every reference inside it replaced. None if its own leads nowhere."""
        if isinstance(value, str):
            return self._look_up(kind, value, origin, label, chain)
        if not isinstance(value, Table):
            return value
        merged = Table(value.origin)
        if BASE in value:
            base = self._look_up(kind, value[BASE], value.origins[BASE], label, (*chain, id(value)))
            if base is None and kind in self._references.values():
                return None
            merged = merge(base or merged, merged)
        for key, item in value.items():
            if key != BASE:
                # A key that this kind of entry does not have is left for validation to refuse.
                named = self._references.get(key) if key in self._keys[kind] else None
                self._put(merged, key, named, item, value.origins[key], label)
        # Only once nothing more will be built on it, since a phase inherits from the finished sheet.
        if not chain and PHASES in self._keys[kind] and isinstance(merged.get(PHASES), list):
            merged[PHASES] = list(self._whole_phases(merged, label))
        return merged

    def _whole_phases(self, unit: Table, label: str) -> Iterator[Any]:
        form, own = unit, self._keys["monster"]
        sheet_keys = own.keys() & keys_of(next(models_in(own[PHASES]))).keys()
        for written in unit[PHASES][:MAX_CHAIN]:
            if isinstance(written, Table) and not isinstance(written, WholePhase):
                written = form = WholePhase(form, self._changes(form, written, label), sheet_keys)
                if self.allowance:
                    self.allowance.spend(size_of(form), form.origin)
            yield written

    def _changes(self, form: Table, phase: Table, label: str) -> Table:
        """A phase with its references replaced. A weapon that it names drops the one before."""
        changes, drops = Table(phase.origin), _dropped(phase)
        had = [name for key in _GRANTS if isinstance(form.get(key), Table) for name in form[key]]
        for name in (name for name in drops if name not in (*had, *self._references)):
            problem = f"the form before has no {show(name)} to drop{suggest(name, had)}"
            self._report.add(phase.origins["drops"].mistake(f"{label}: {problem}"))
        for key, value in phase.items():
            self._put(changes, key, self._references.get(key), value, phase.origins[key], label)
        if named := [key for key in self._references if _is_reference(phase.get(key)) and key not in drops]:
            changes.put("drops", [*drops, *named], phase.locate(("drops",)))
        return changes

    def _put(self, merged: Table, key: str, kind: str | None, item: Any, origin: Origin, label: str) -> None:
        # A named entry takes the place of what was inherited; a bare table only changes it.
        replaces = kind and _is_reference(item)
        if kind and isinstance(item, list):
            items = (self.expand(kind, each, origin.child(index), label) for index, each in enumerate(item))
            item = [each for each in items if each is not None]
        elif kind and (item := self.expand(kind, item, origin, label)) is None:
            return
        merged.put(key, item if replaces else merge(merged.get(key), item), origin)

    def _look_up(
        self, kind: str, name: Any, origin: Origin, label: str, chain: tuple[int, ...]
    ) -> Table | None:
        key = fold(name) if isinstance(name, str) else ""
        versions = self._entries[kind].get(key, [])
        entry = next((entry for entry in reversed(versions) if id(entry) not in chain), None)
        if entry is None or len(chain) > MAX_CHAIN:
            if versions:
                problem = f"'{key}' is built on itself, or on over {MAX_CHAIN} others; change one `{BASE}`"
            else:
                article = "an" if kind[0] in "aeiou" else "a"
                problem = f"no catalog has {article} {kind} {show(name)}{suggest(key, self._entries[kind])}"
            if versions or self.complete:
                self._report.add(origin.mistake(f"{label}: {problem}"), origin)
            if self.allowance:
                self.allowance.spend(ENTRY, origin)
            self.misses += 1
            return None
        # Any fight has the shipped statuses and tiles, so they take nothing from a file's allowance.
        if self.allowance and not (entry.origin.source in self.free and origin == entry.origin):
            self.allowance.spend(size_of(entry), origin)
        found: Table | None = self.expand(kind, entry, entry.origin, label, chain)
        # An entry is named after its own id, unless it or one that it builds on has a `name`.
        if found is not None and ("name" not in found or found.origins["name"].path[-1] != "name"):
            found.put("name", shorten(titled(None, key), 80), entry.origin)
        if found is not None and "id" in self._keys[kind]:
            found.put("id", key, entry.origin)
        return found
