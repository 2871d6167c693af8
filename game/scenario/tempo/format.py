"""Puts a Tempo fight together."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from msgspec import Struct

from components.bouts import Overdrives
from components.tempo import Combo, Move, TempoSheet
from game.scenario import turn_models
from game.scenario.bouts import assembly
from game.scenario.bouts.compiler import Compiler
from game.scenario.bouts.models import Effect
from game.scenario.formats import Checked, RuleFormat, Statuses
from game.scenario.read.lines import Path
from game.scenario.tempo import models
from game.scenario.validate.fields import ratio
from game.scenario.validate.objectives import Condition, with_objectives
from systems.core.dice import ImpossibleRoll
from systems.core.snapshots import Entities
from systems.tempo.calculations import CRITICAL_DIE, FULL, LEAST_SPREAD
from systems.tempo.orders import NOTATION

# None where the chart is not known: a catalog's types may be those of a scenario's own chart.
Chart = Mapping[str, Mapping[str, float]] | None


def _move(compiler: Compiler, path: Path, written: models.Move, chart: Chart) -> Move:
    compiler.check_name((*path, "type"), written.type, chart, "a type")
    common = compiler.ability_fields(path, written, written.power > 0)
    combos = tuple(
        Combo(kind, combo.power, compiler.effects((*path, "combo", kind), combo.effects))
        for kind, combo in written.combo.items()
    )
    numbers: dict[str, Any] = {
        key: getattr(written, key) for key in ("power", "accuracy", "type", "momentum")
    }
    return Move(**common, **numbers, combos=combos)


def _overdrives(compiler: Compiler, written: models.Creature, chart: Chart) -> list[Move]:
    moves = [_move(compiler, ("overdrives", n), move, chart) for n, move in enumerate(written.overdrives)]
    assembly.check_overdrives(compiler, moves)
    return moves


def _creature(
    checked: Checked[models.TempoFile], unit: Checked[models.CreatureUnit], statuses: Statuses
) -> tuple[Struct, ...]:
    file, compiler = checked.value, Compiler(unit.subject, statuses, NOTATION)
    chart = file.house.chart or None
    parts = assembly.unit_parts(unit, compiler, NOTATION)
    sheet, overdrives = _sheet(compiler, unit.value, chart), _overdrives(compiler, unit.value, chart)
    return *parts, sheet, Overdrives(tuple(overdrives))


def _sheet(compiler: Compiler, written: models.Creature, chart: Chart) -> TempoSheet:
    for index, name in enumerate(written.types):
        compiler.check_name(("types", index), name, chart, "a type")
    moves = [_move(compiler, ("moves", n), move, chart) for n, move in enumerate(written.moves)]
    assembly.check_known_once(compiler, "moves", moves)
    types = tuple(dict.fromkeys(written.types))
    factors = {
        name: prod((Fraction(*ratio(row.get(own, 1))) for own in types), start=Fraction(1))
        for name, row in (chart or {}).items()
    }
    takes = tuple((name, factor.as_integer_ratio()) for name, factor in factors.items() if factor != 1)
    return TempoSheet(written.attack, written.defense, types, tuple(moves), takes)


def _check_entry(compiler: Compiler, value: object) -> None:
    if isinstance(value, models.Creature):
        _sheet(compiler, value, None)
        _overdrives(compiler, value, None)
    elif isinstance(value, models.Move):
        _move(compiler, (), value, None)


def _build(
    file: Checked[models.TempoFile], units: Sequence[Checked[models.CreatureUnit]], statuses: Statuses
) -> Entities:
    chart, checker = file.value.house.chart or None, Compiler(file.subject, statuses, NOTATION)
    for name, row in (chart or {}).items():
        for other in row:
            checker.check_name(("house", "chart", name, other), other, chart, "a type")
    for index, value in enumerate(file.value.rolls.get("spread", ())):
        if not LEAST_SPREAD <= value <= FULL:
            file.subject.flag(
                ("rolls", "spread", index), str(ImpossibleRoll("spread", value, FULL, LEAST_SPREAD))
            )
    entities = tuple(_creature(file, unit, statuses) for unit in units)
    return assembly.bout(file, units, entities, statuses, NOTATION, {"hit": FULL, "crit": CRITICAL_DIE})


FORMAT = RuleFormat(
    header=with_objectives(models.TempoFile, Condition, Effect),
    units={"player": ("creature", models.CreatureUnit), "enemy": ("creature", models.CreatureUnit)},
    entries={"move": models.Move, "creature": models.Creature, "status": models.Status},
    references={"moves": "move", "overdrives": "move"},
    roll_purposes=(*assembly.ROLL_PURPOSES, "crit", "spread"),
    result_keys=turn_models.RESULT_KEYS,
    unit_result_keys=assembly.UNIT_RESULT_KEYS,
    check_entry=assembly.entry_checker(NOTATION, _check_entry),
    build=_build,
    template=_creature,
)
