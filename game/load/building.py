"""Checks a fight's header and units, and puts its Scenario together."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from components.flow import Dice, Modded
from components.units import Side, Templates
from game.errors import ScenarioError
from game.load.allowance import MAX_VALUES, Allowance, size_without_pictures
from game.load.catalog import BASE, as_stored, only
from game.load.entries import UsedEntries
from game.load.library import Library
from game.load.mixes import check_mix
from game.load.mods import option_components
from game.load.namesakes import told_apart
from game.mods.weaving import weave
from game.registry import MECHANICS, rule_set
from game.scenario.art.pictures import KEY as PICTURES
from game.scenario.expectations import check_keys
from game.scenario.formats import Checked, FightDraft, FightFile
from game.scenario.house import fill_house
from game.scenario.interning import with_interned_parts
from game.scenario.objectives import compile_objectives, objective_components
from game.scenario.puzzle import as_puzzle, with_deadline
from game.scenario.read.source import Origin, Source, Table, tabulate
from game.scenario.scenario import Scenario
from game.scenario.validate.fields import MAX_UNITS
from game.scenario.validate.models import Header, UnitModel
from game.scenario.validate.validation import Subject, show, word_of
from systems.core.text import fold, suggest, titled
from systems.objectives.base import Words

SIDES: tuple[Side, ...] = ("player", "enemy")
# An embedded scenario also spells out shipped entries and house numbers, and must load if its file did.
EMBEDDED_SPARE = 10_000
# As long as a file's can be.
MAX_NAME = 255


def load_document(
    document: dict[str, Any], name: str, file: str, spare: dict[str, Any] | None = None
) -> Scenario:
    """Load a scenario that is embedded in another file."""
    origin = Origin(Source(file), ())
    Allowance(EMBEDDED_SPARE).spend(size_without_pictures(document), origin)
    return build_scenario(embedded_library(document, origin, spare), name[:MAX_NAME])


def embedded_library(document: dict[str, Any], origin: Origin, spare: dict[str, Any] | None) -> Library:
    # Spare entries are spelt out, so they are paid for as they are read and again as they are used.
    allowance = Allowance(EMBEDDED_SPARE + (MAX_VALUES if spare else 0))
    return Library(tabulate(document, origin), None, None, allowance, spare=tabulate(spare or {}, origin))


def build_scenario(library: Library, name: str, extras: Iterable[tuple[str, str]] = ()) -> Scenario:
    """`extras` is the kinds and ids of entries to load as if the file named them."""
    entries = library.format.entries
    document = only(library.table, (key for key in library.table if key not in ("unit", PICTURES, *entries)))
    if "house" in library.format.header.model_fields:
        fill_house(document, library.rules)
    subject = Subject(library.report, only(document, document), also_knows=("unit", *entries))
    subject.table.put("rules", library.rules, library.table.locate(("rules",)))
    header = subject.validate(library.format.header)
    units = told_apart(_read_units(library))
    if header is None:
        raise ScenarioError(library.report.mistakes)
    header = as_puzzle(header, subject, units)
    file, mods, form = Checked(header, subject), library.mods, library.format
    used = UsedEntries(library, file)
    fight, *built = form.build(FightFile(header, subject, used), units, library.statuses)
    shared: list[Any] = [Dice(0, tuple((purpose, tuple(values)) for purpose, values in header.rolls.items()))]
    shared += option_components(mods, file)
    entities = [(*parts, *used.extra_parts(unit)) for parts, unit in zip(built, units, strict=True)]
    names = {unit.value.id: titled(unit.value.name, unit.value.id) for unit in units}
    objectives = compile_objectives(file, Words(names, form.turn_word))
    if header.kind == "puzzle":
        objectives = with_deadline(objectives, header.last_round)
    subject.references += [((kind,), kind, key) for kind, key in extras]
    used.follow_references(units)
    shared += objective_components(objectives, used.subjects, bool(mods))
    _check_header(library, subject, header, used)
    library.pictures.carry(document, (*(unit.subject.table for unit in units), *used.tables()))
    library.raise_mistakes()
    if form.finish_fight:
        form.finish_fight(draft := FightDraft(header, {type(part): part for part in fight}), used.compiled)
        fight = tuple(draft.parts.values())
    document.put("unit", [as_stored(unit.subject.table) for unit in units], library.table.origins["unit"])
    statuses = {key: status.subject.table for key, status in library.statuses.by_id.items()}
    document.put("status", statuses, document.origin)
    shared += used.embed(document)
    if mods:
        shared.append(Modded())
    lent = [mod for key, mod in MECHANICS.items() if key in header.mix]
    # The first must be the fight's own.
    files = (*library.files, *library.pictures.files) if library.files else ()
    return Scenario(
        name=name,
        title=titled(header.title, name),
        rules=library.rules,
        header=header,
        entities=(tuple(shared), *with_interned_parts((fight, *entities))),
        scripts={unit.value.id: tuple(unit.value.script) for unit in units if unit.value.script is not None},
        document=document,
        format=library.format,
        mods=mods,
        load=load_document,
        fight_rules=weave(rule_set(library.rules), (*lent, *mods), _kinds_among((shared, fight, *entities))),
        files=tuple(dict.fromkeys(path.absolute() for path in files)),
        spare=used.spare(),
    )


def _kinds_among(entities: Iterable[Iterable[Any]]) -> frozenset[type]:
    """The classes of some entities' components, and of those that they can spawn."""
    parts = [part for entity in entities for part in entity]
    spawned = [own for part in parts if isinstance(part, Templates) for _, own in part.entries]
    return frozenset(map(type, chain(parts, *spawned)))


def _read_units(library: Library) -> list[Checked[Any]]:
    tables, origin = library.table.get("unit", []), library.table.locate(("unit",))
    if not (isinstance(tables, list) and all(isinstance(table, Table) for table in tables)):
        library.report.add(origin.mistake("start each unit with a [[unit]] line, in double brackets"))
        return []
    if len(tables) > MAX_UNITS:
        problem = f"{len(tables)} units are over the limit of {MAX_UNITS}"
        raise ScenarioError([*library.report.mistakes, tables[MAX_UNITS].origin.mistake(problem)])
    sides = [word_of(table.get("side")) for table in tables]
    if set(sides) <= library.format.units.keys():
        for side in (side for side in SIDES if side not in sides):
            library.report.add(
                origin.mistake(f'no unit is on the {side} side; add a [[unit]] with side = "{side}"')
            )
    units = [
        _read_unit(library, n, table, side)
        for n, (table, side) in enumerate(zip(tables, sides, strict=True), 1)
    ]
    seen = set()
    for unit in filter(None, units):
        if unit.value.id in seen:
            unit.subject.flag(("id",), f"another unit has this id; did you mean '{unit.value.id}-2'?")
        seen.add(unit.value.id)
    return list(filter(None, units))


def _read_unit(library: Library, number: int, written: Table, side: str) -> Checked[UnitModel] | None:
    label = f"unit {show(fold(written['id']))}" if isinstance(written.get("id"), str) else f"unit {number}"
    # With a bad side, check the other keys against the side that knows most of them.
    likely = max(
        library.format.units,
        key=lambda s: (s == side, len(written.keys() & library.format.units[s][1].model_fields)),
    )
    kind, model = library.format.units[likely]
    misses = library.catalog.misses
    table = library.catalog.expand(kind, written, written.origin, label)
    subject = Subject(library.report, table, label, also_knows=(BASE,))
    unit: UnitModel | None = subject.validate(model)
    subject.whole &= misses == library.catalog.misses
    return Checked(unit, subject) if unit else None


def _check_header(library: Library, subject: Subject, header: Header, used: UsedEntries) -> None:
    if "max_rounds" in header.model_fields_set and header.options.max_rounds not in (
        None,
        header.max_rounds,
    ):
        subject.flag(("options", "max_rounds"), "max_rounds is also set at the top of the file; keep one")
    check_mix(subject, library.rules, header.mix)
    for purpose in header.rolls:
        if purpose not in library.format.roll_purposes:
            hint = suggest(purpose, library.format.roll_purposes)
            subject.flag(("rolls", purpose), f"{library.rules} never rolls for {show(purpose)}{hint}")
    tables = library.table.get("unit")
    if isinstance(tables, list):
        ids = [fold(t["id"]) for t in tables if isinstance(t, Table) and isinstance(t.get("id"), str)]
        expected = header.expect.get("units")
        ids += filter(used.could_spawn, expected) if isinstance(expected, dict) else ()
        check_keys(subject, header.expect, library.format.result_keys, library.format.unit_result_keys, ids)
