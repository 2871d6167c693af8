"""From a file or a name to a Scenario, with every mistake found in one go."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from components.flow import Dice
from components.units import Side
from game.scenario.catalog import BASE, Catalog, shipped
from game.scenario.common import FORMAT, MAX_CATALOGS, MAX_UNITS, Header, UnitModel
from game.scenario.expectations import check_keys
from game.scenario.fields import keys_of, titled
from game.scenario.formats import Checked, RuleFormat, Statuses, rule_format, rule_names
from game.scenario.house import fill_house
from game.scenario.mistakes import ScenarioError, refuse
from game.scenario.mixes import check_mix
from game.scenario.pictures import KEY as PICTURES
from game.scenario.pictures import Pictures
from game.scenario.scenario import Scenario
from game.scenario.shipped import demo_files, shipped_files
from game.scenario.source import Origin, Source, Table, read_table, tabulate
from game.scenario.validation import Report, Subject, show
from systems.core.orders import closest, fold, shorten, suggest

SIDES: tuple[Side, ...] = ("player", "enemy")
CATALOG_KEYS = ("format", "rules")


def load_scenario(source: str | os.PathLike[str]) -> Scenario:
    """Load a file, or a shipped scenario by name. Raises ScenarioError."""
    name, table, path = read_scenario(source)
    return _Loader(table, path).scenario(name)


def load_document(document: dict[str, Any], name: str, file: str) -> Scenario:
    """Load a scenario that is embedded in another file."""
    return _Loader(tabulate(document, Origin(Source(file), ())), None).scenario(name)


def read_scenario(source: str | os.PathLike[str]) -> tuple[str, Table, Path | None]:
    """A scenario's name, contents and file, unchecked. Raises ScenarioError if it is no fight at all."""
    name, table, path = _find(source)
    if _catalog_rules(table):
        problem = "this is a catalog, not a fight; name it under `catalogs` in a scenario"
        raise ScenarioError([table.origin.mistake(problem)])
    return name, table, path


def load_draft(table: Table, name: str, path: Path | None) -> tuple[str, Catalog, Scenario | ScenarioError]:
    """For a file being edited: its rule set and its catalog, which it has even while it has mistakes."""
    loader = _Loader(table, path)
    try:
        return loader._rules, loader._catalog, loader.scenario(name)
    except ScenarioError as error:
        return loader._rules, loader._catalog, error


def check_file(source: str | os.PathLike[str]) -> Scenario | None:
    """Check a scenario, or a catalog, for which the result is None."""
    name, table, path = _find(source)
    if rules := _catalog_rules(table):
        _Loader(table, path, rules).check_catalog()
        return None
    return _Loader(table, path).scenario(name)


def is_catalog(path: Path) -> bool:
    try:
        return _catalog_rules(read_table(path, str(path))) is not None
    except ScenarioError:
        return False


def _catalog_rules(table: Table) -> str | None:
    """The rule set of a file that holds entries, misspelt or not, and nothing of a fight."""
    keys = table.keys() - CATALOG_KEYS
    forms = {rules: rule_format(rules) for rules in rule_names()}
    if any(keys & {"unit", *form.header.model_fields} for form in forms.values()):
        return None
    likely = [rules for rules, form in forms.items() if any(closest(key, form.entries) for key in keys)]
    named = [rules for rules in forms if likely and fold(show(table.get("rules")).strip("'")) == rules]
    return next(iter(named), None) or min(
        likely, key=lambda rules: _misfits(table, forms[rules]), default=None
    )


def _misfits(table: Table, form: RuleFormat) -> int:
    """How many keys of a catalog that names no rule set are unknown to this one."""
    unknown = len(table.keys() - form.entries.keys())
    for kind, model in form.entries.items():
        group = table.get(kind)
        entries = group.values() if isinstance(group, Table) else ()
        unknown += sum(len(entry.keys() - keys_of(model)) for entry in entries if isinstance(entry, Table))
    return unknown


def _find(source: str | os.PathLike[str]) -> tuple[str, Table, Path | None]:
    written = os.fspath(source)
    path, name = Path(written), fold(written)
    files = demo_files() | shipped_files()
    if name in files and not os.path.isfile(path):  # noqa: PTH113 (never raises, unlike Path.is_file)
        return name, read_table(files[name], name), None
    if not os.path.lexists(path):
        nearby = [str(path.with_name(file.name)) for file in _toml_files(path.parent)] if path.name else []
        hint = suggest(written, [*shipped_files(), *demo_files(), *nearby])
        raise refuse(shorten(written, 300), f"no such file or shipped scenario{hint}")
    # A file's name need not be valid text, and this one goes into titles and recordings.
    return path.stem.encode(errors="replace").decode(), read_table(path, written), path


def _toml_files(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.toml"))[:200]
    except (OSError, ValueError):
        return []


def _only(table: Table, keys: Iterable[str]) -> Table:
    part = Table(table.origin)
    for key in keys:
        part.put(key, table[key], table.origins[key])
    return part


def _refuse_newer(table: Table) -> None:
    if type(version := table.get("format")) is int and version > FORMAT:
        problem = f"format {show(version)} is newer than this Fivefold reads ({FORMAT}); update the game"
        raise ScenarioError([table.origins["format"].mistake(problem)])


class _Loader:
    def __init__(self, table: Table, path: Path | None, rules: str | None = None) -> None:
        _refuse_newer(table)
        self._table = table
        self._files = [path] if path else []
        folder = path.parent if path else None
        self._report = Report()
        self._rules = rules or self._read_rules()
        self._format: RuleFormat = rule_format(self._rules)
        self._figured = [kind for kind, model in self._format.entries.items() if "figure" in keys_of(model)]
        self._catalog = Catalog(self._format.entries, self._format.references, self._report)
        self._pictures = Pictures(table, self._report)
        self._table = table = self._pictures.taken_from(table, self._figured, folder)
        for file in shipped(self._rules):
            list(self._catalog.add(file))
        own = [entry for file in (*self._read_catalogs(folder), table) for entry in self._catalog.add(file)]
        self._statuses = self._read_statuses()
        for kind, key, entry in own:
            self._check_entry(kind, key, entry)

    def _check_entry(self, kind: str, key: str, entry: Table) -> None:
        misses, label = self._catalog.misses, f"{kind} '{shorten(key)}'"
        if (table := self._catalog.expand(kind, entry, entry.origin, label)) is not None:
            if "id" in self._format.entries[kind].model_fields:
                table.put("id", key, entry.origin)
            subject = Subject(self._report, table, label, also_knows=(BASE,))
            if value := subject.validate(self._format.entries[kind]):
                subject.whole &= misses == self._catalog.misses
                self._format.check_entry(kind, Checked(value, subject), self._statuses)

    def check_catalog(self) -> None:
        self._check_catalog_keys(self._table)
        self._raise_mistakes()

    def _raise_mistakes(self) -> None:
        if self._report.mistakes:
            raise ScenarioError(self._report.mistakes)

    def scenario(self, name: str) -> Scenario:
        entries = self._format.entries
        document = _only(self._table, (key for key in self._table if key not in ("unit", PICTURES, *entries)))
        if "house" in self._format.header.model_fields:
            fill_house(document, self._rules)
        subject = Subject(self._report, _only(document, document), also_knows=("unit", *entries))
        subject.table.put("rules", self._rules, self._table.locate(("rules",)))
        header = subject.validate(self._format.header)
        units = self._read_units()
        if header is None:
            raise ScenarioError(self._report.mistakes)
        self._check_header(subject, header)
        entities = self._format.build(Checked(header, subject), units, self._statuses)
        self._pictures.carry(document, (unit.subject.table for unit in units))
        self._raise_mistakes()
        document.put("unit", [unit.subject.table for unit in units], self._table.origins["unit"])
        statuses = {key: status.subject.table for key, status in self._statuses.by_id.items()}
        document.put("status", statuses, document.origin)
        dice = Dice(0, tuple((purpose, tuple(values)) for purpose, values in header.rolls.items()))
        scripts = {unit.value.id: tuple(unit.value.script) for unit in units if unit.value.script is not None}
        title = titled(header.title, name)
        files = tuple(dict.fromkeys(path.absolute() for path in (*self._files, *self._pictures.files)))
        return Scenario(name, title, self._rules, header, ((dice,), *entities), scripts, document, files)

    def _read_rules(self) -> str:
        written, known = self._table.get("rules"), rule_names()
        if isinstance(written, str) and fold(written) in known:
            return fold(written)
        problem = (
            "rules is missing" if written is None else f"rules {show(written)} is not a rule set of this game"
        )
        self._report.add(self._table.locate(("rules",)).mistake(problem + suggest(show(written), known)))
        # With a likely guess, the rest of the file can still be checked.
        for rules in known:
            meant = closest(show(written), [rules])
            if meant or (
                written is None
                and self._table.keys() & (keys_of(rule_format(rules).header).keys() - keys_of(Header))
            ):
                return rules
        raise ScenarioError(self._report.mistakes)

    def _read_catalogs(self, folder: Path | None) -> list[Table]:
        names = self._table.get("catalogs", [])
        files: list[Table] = []
        # Validation reports a value of the wrong kind.
        if not isinstance(names, list) or len(names) > MAX_CATALOGS or not all(type(n) is str for n in names):
            self._catalog.complete = False
            return []
        for index, name in enumerate(names):
            path = (folder or Path()) / name.strip().replace("\\", "/")
            if folder is None or not os.path.isfile(path):  # noqa: PTH113
                hint = suggest(path.name, (file.name for file in _toml_files(path.parent))) if folder else ""
                origin = self._table.locate(("catalogs", index))
                self._report.add(origin.mistake(f"the catalog {show(name)} is not beside this file{hint}"))
                continue
            try:
                file = read_table(path, str(path))
                _refuse_newer(file)
            except ScenarioError as error:
                self._report.add(error.mistakes[0])
            else:
                self._check_catalog_keys(file)
                files.append(self._pictures.taken_from(file, self._figured, path.parent))
                self._files.append(path)
        self._catalog.complete &= len(files) == len(names)
        return files

    def _check_catalog_keys(self, file: Table) -> None:
        if "rules" in file and fold(show(file["rules"]).strip("'")) != self._rules:
            problem = f"rules is {show(file['rules'])}, but this catalog is read as '{self._rules}'"
            self._report.add(file.origins["rules"].mistake(f"{problem}; change it, or use another catalog"))
        for key in file:
            if key not in CATALOG_KEYS and key not in self._format.entries:
                hint = suggest(key, self._format.entries)
                self._report.add(file.origins[key].mistake(f"a catalog cannot hold {show(key)}{hint}"))
                self._catalog.complete = False

    def _read_statuses(self) -> Statuses:
        statuses = {}
        for key in self._catalog.ids("status"):
            if (table := self._catalog.entry("status", key)) is not None:
                subject = Subject(self._report, table, f"status '{shorten(key)}'", also_knows=(BASE,))
                if status := subject.validate(self._format.entries["status"]):
                    statuses[key] = Checked(status, subject)
        return Statuses(statuses, self._catalog.ids("status") if self._catalog.complete else None)

    def _read_units(self) -> list[Checked[Any]]:
        tables, origin = self._table.get("unit", []), self._table.locate(("unit",))
        if not (isinstance(tables, list) and all(isinstance(table, Table) for table in tables)):
            self._report.add(origin.mistake("start each unit with a [[unit]] line, in double brackets"))
            return []
        if len(tables) > MAX_UNITS:
            problem = f"{len(tables)} units are over the limit of {MAX_UNITS}"
            raise ScenarioError([*self._report.mistakes, tables[MAX_UNITS].origin.mistake(problem)])
        sides = [fold(show(table.get("side")).strip("'")) for table in tables]
        if set(sides) <= set(SIDES):
            for side in set(SIDES) - set(sides):
                self._report.add(
                    origin.mistake(f'no unit is on the {side} side; add a [[unit]] with side = "{side}"')
                )
        units = [
            self._read_unit(n, table, side)
            for n, (table, side) in enumerate(zip(tables, sides, strict=True), 1)
        ]
        seen = set()
        for unit in filter(None, units):
            if unit.value.id in seen:
                unit.subject.flag(("id",), f"another unit has this id; did you mean '{unit.value.id}-2'?")
            seen.add(unit.value.id)
        return list(filter(None, units))

    def _read_unit(self, number: int, written: Table, side: str) -> Checked[UnitModel] | None:
        label = (
            f"unit {show(fold(written['id']))}" if isinstance(written.get("id"), str) else f"unit {number}"
        )
        # With a bad side, check the other keys against the side that knows most of them.
        likely = max(
            SIDES, key=lambda s: (s == side, len(written.keys() & self._format.units[s][1].model_fields))
        )
        kind, model = self._format.units[likely]
        misses = self._catalog.misses
        table = self._catalog.expand(kind, written, written.origin, label)
        subject = Subject(self._report, table, label, also_knows=(BASE,))
        unit: UnitModel | None = subject.validate(model)
        subject.whole &= misses == self._catalog.misses
        return Checked(unit, subject) if unit else None

    def _check_header(self, subject: Subject, header: Header) -> None:
        if "max_rounds" in header.model_fields_set and header.options.max_rounds not in (
            None,
            header.max_rounds,
        ):
            subject.flag(("options", "max_rounds"), "max_rounds is also set at the top of the file; keep one")
        check_mix(subject, self._rules, header.mix)
        for purpose in header.rolls:
            if purpose not in self._format.roll_purposes:
                hint = suggest(purpose, self._format.roll_purposes)
                subject.flag(("rolls", purpose), f"{self._rules} never rolls for {show(purpose)}{hint}")
        tables = self._table.get("unit")
        if isinstance(tables, list):
            ids = [fold(t["id"]) for t in tables if isinstance(t, Table) and isinstance(t.get("id"), str)]
            check_keys(subject, header.expect, self._format.result_keys, self._format.unit_result_keys, ids)
