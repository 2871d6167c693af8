"""What a fight's units are built from: its rule set, catalogs, statuses and pictures."""

import os
from contextlib import suppress
from pathlib import Path

from game.errors import ScenarioError
from game.load.allowance import ENTRY, Allowance, size_without_pictures
from game.load.catalog import BASE, Catalog, only, shipped
from game.load.finding import CATALOG_KEYS
from game.load.mods import modded_format, mods_of, tile_catalog, usable_mods
from game.platform.reading import MAX_BYTES
from game.registry import rule_format, rule_names
from game.scenario.art.backgrounds import KEY as BACKGROUND
from game.scenario.art.pictures import Pictures
from game.scenario.formats import Checked, Statuses
from game.scenario.read.access import (
    Folders,
    OutsideError,
    is_unrelated,
    named_path,
    neighbours,
    permitted_path,
)
from game.scenario.read.source import Origin, Table, read_table
from game.scenario.validate.fields import keys_of
from game.scenario.validate.models import FORMAT, MAX_CATALOGS, Header
from game.scenario.validate.validation import Report, Subject, refuse_newer, show, show_path, word_of
from systems.core.text import closest, fold, shorten, suggest

# A catalog costs this much to read, even if it is all comments or cannot be parsed.
BYTES_A_VALUE = 40


class Library:
    """Of one load. It gathers mistakes in `report`, and raises ScenarioError only if it cannot go on."""

    def __init__(
        self,
        table: Table,
        path: Path | None,
        rules: str | None = None,
        allowance: Allowance | None = None,
        allow: Folders = (),
        *,
        skip_bad_mods: bool = False,
        home: Path | None = None,
        spare: Table | None = None,
    ) -> None:
        """`home` is the folder in which a fight that has no file yet finds its background.

        `spare` is a catalog that a recording carries.
        """
        refuse_newer(table, FORMAT)
        self._allowance, self._allow = allowance or Allowance(), tuple(allow)
        self._weigh(table)
        self.table, self.report = table, Report()
        self.files = [path] if path else []
        folder = path.parent if path else None
        self.rules = rules or self._read_rules()
        self.report.rules = self.rules
        self.mods = (
            usable_mods(table.get("mods"), self.rules) if skip_bad_mods else mods_of(table, self.rules)
        )
        self.format = form = modded_format(self.rules, self.mods)
        if path:
            self.files += [mod.file for mod in self.mods if mod.file]
        self._figured = [kind for kind, model in form.entries.items() if "figure" in keys_of(model)]
        self.catalog = Catalog(form.entries, form.references, self.report, self._allowance)
        self.pictures = Pictures(table, self.report, self._allow)
        if BACKGROUND in keys_of(form.header):
            table = self.pictures.with_background(table, folder or home)
        self.table = table = self.pictures.taken_from(table, self._figured, folder)
        for file in shipped(self.rules):
            list(self.catalog.add(file))
            self.catalog.free.add(file.origin.source)
        lent = [tile_catalog(mod) for mod in self.mods if mod.tiles]
        if spare:
            self._weigh(spare)
            lent.append(Pictures(spare, self.report).taken_from(spare, self._figured, None))
        # The user's entries, each with all that it builds on merged in.
        self.own: dict[tuple[str, str], Table] = {}
        own = [
            entry for file in (*lent, *self._read_catalogs(folder), table) for entry in self.catalog.add(file)
        ]
        self._allowance.spend(ENTRY * len(own), table.origin)
        self.statuses = self._read_statuses()
        for kind, key, entry in own:
            self._check_entry(kind, key, entry)

    def raise_mistakes(self) -> None:
        if self.report.mistakes:
            raise ScenarioError(self.report.mistakes)

    def _weigh(self, file: Table) -> None:
        self._allowance.spend(size_without_pictures(file), file.origin)

    def _weigh_text(self, length: int, origin: Origin) -> None:
        self._allowance.spend(min(length, MAX_BYTES) // BYTES_A_VALUE, origin)

    def _read_rules(self) -> str:
        written, known = self.table.get("rules"), rule_names()
        if isinstance(written, str) and fold(written) in known:
            return fold(written)
        problem = (
            "rules is missing" if written is None else f"rules {show(written)} is not a rule set of this game"
        )
        self.report.add(self.table.locate(("rules",)).mistake(problem + suggest(show(written), known)))
        # With a likely guess, the rest of the file can still be checked.
        for rules in known:
            meant = closest(show(written), [rules])
            if meant or (
                written is None
                and self.table.keys() & (keys_of(rule_format(rules).header).keys() - keys_of(Header))
            ):
                return rules
        raise ScenarioError(self.report.mistakes)

    def _read_catalogs(self, folder: Path | None) -> list[Table]:
        names = self.table.get("catalogs", [])
        files: list[Table] = []
        # Validation reports a value of the wrong kind.
        if not isinstance(names, list) or len(names) > MAX_CATALOGS or not all(type(n) is str for n in names):
            self.catalog.complete = False
            return []
        for index, name in enumerate(names):
            origin = self.table.locate(("catalogs", index))
            if (real := self._find_catalog(folder, name, origin)) is None or folder is None:
                continue
            path = named_path(folder, name)
            try:
                file = read_table(real, str(path))
                refuse_newer(file, FORMAT)
            except ScenarioError as error:
                self.report.add(error.mistakes[0])
            else:
                self._weigh(file)
                self.check_catalog_keys(file)
                files.append(self.pictures.taken_from(file, self._figured, path.parent))
                self.files.append(path)
        self.catalog.complete &= len(files) == len(names)
        return files

    def _find_catalog(self, folder: Path | None, name: str, origin: Origin) -> Path | None:
        """None, with the mistake reported, unless it may be read and looks like a catalog."""
        subject = f"the catalog {show_path(name)}"
        try:
            path = permitted_path(folder, name, self._allow) if folder else None
        except OutsideError as outside:
            self.report.add(outside.mistake(origin, subject))
            return None
        if path is None or not os.path.isfile(path):  # noqa: PTH113
            hint = suggest(path.name, neighbours(folder, path, [".toml"])) if folder and path else ""
            self.report.add(origin.mistake(f"{subject} is not beside this file{hint}"))
            return None
        with suppress(OSError):
            self._weigh_text(path.stat().st_size, origin)
        if is_unrelated(path, ("rules", *self.format.entries)):
            kinds = ", ".join(f"[{kind}.ID]" for kind in self.format.entries)
            self.report.add(origin.mistake(f"{subject} holds no entries, which start with one of {kinds}"))
            return None
        return path

    def check_catalog_keys(self, file: Table) -> None:
        if "rules" in file and word_of(file["rules"]) != self.rules:
            problem = f"rules is {show(file['rules'])}, but this catalog is read as '{self.rules}'"
            self.report.add(file.origins["rules"].mistake(f"{problem}; change it, or use another catalog"))
        for key in file:
            if key not in CATALOG_KEYS and key not in self.format.entries:
                hint = suggest(key, self.format.entries)
                self.report.add(file.origins[key].mistake(f"a catalog cannot hold {show(key)}{hint}"))
                self.catalog.complete = False

    def _read_statuses(self) -> Statuses:
        statuses = {}
        for key in self.catalog.ids("status"):
            if (table := self.catalog.entry("status", key)) is not None:
                subject = Subject(self.report, table, f"status '{shorten(key)}'", also_knows=(BASE,))
                if status := subject.validate(self.format.entries["status"]):
                    statuses[key] = Checked(status, subject)
        return Statuses(statuses, self.catalog.ids("status") if self.catalog.complete else None)

    def _check_entry(self, kind: str, key: str, entry: Table) -> None:
        misses, label = self.catalog.misses, f"{kind} '{shorten(key)}'"
        if (table := self.catalog.expand(kind, entry, entry.origin, label)) is not None:
            if "id" in self.format.entries[kind].model_fields:
                table.put("id", key, entry.origin)
            subject = Subject(self.report, table, label, also_knows=(BASE,))
            if value := subject.validate(self.format.entries[kind]):
                # A name that only came from its base's id is not its own.
                keys = (each for each in table if each != "name" or table.origins[each].path[-1] == "name")
                self.own[kind, key] = only(table, keys)
                subject.whole &= misses == self.catalog.misses
                self.format.check_entry(kind, Checked(value, subject), self.statuses)
