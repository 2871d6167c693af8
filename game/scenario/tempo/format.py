"""Puts a Tempo fight together."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from components.tempo import Move, Sheet
from game.scenario import turns
from game.scenario.bouts import assembly
from game.scenario.bouts.compiler import Compiler
from game.scenario.fields import ratio
from game.scenario.figures import check_figure
from game.scenario.formats import Checked, RuleFormat, Statuses
from game.scenario.lines import Path
from game.scenario.tempo import models
from systems.core.dice import ImpossibleRoll
from systems.core.world import Entities
from systems.tempo.orders import NOTATION
from systems.tempo.sums import CRITICAL_DIE, FULL, LEAST_SPREAD

# None where the chart is not known: a catalog's types may be those of a scenario's own chart.
Chart = Mapping[str, Mapping[str, float]] | None


def _move(compiler: Compiler, path: Path, written: models.Move, chart: Chart) -> Move:
    compiler.check_name((*path, "type"), written.type, chart, "a type")
    deed = compiler.deed(path, written, written.power > 0)
    return Move(**deed, power=written.power, accuracy=written.accuracy, type=written.type)


def _sheet(compiler: Compiler, written: models.Creature, chart: Chart) -> Sheet:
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
    return Sheet(written.attack, written.defense, types, tuple(moves), takes)


def _check_entry(kind: str, entry: Checked[Any], statuses: Statuses) -> None:
    value, compiler = entry.value, Compiler(entry.subject, statuses, NOTATION)
    if isinstance(value, models.Creature):
        _sheet(compiler, value, None)
        compiler.passives(value.passives)
        check_figure(entry.subject, value.figure)
    elif isinstance(value, models.Move):
        _move(compiler, (), value, None)
    else:
        compiler.passive((), kind, value)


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
    entities = []
    for unit in units:
        compiler = Compiler(unit.subject, statuses, NOTATION)
        entities.append((*assembly.fighter(unit, compiler, NOTATION), _sheet(compiler, unit.value, chart)))
    return assembly.bout(
        file, units, tuple(entities), statuses, NOTATION, {"hit": FULL, "crit": CRITICAL_DIE}
    )


FORMAT = RuleFormat(
    header=models.TempoFile,
    units={"player": ("creature", models.CreatureUnit), "enemy": ("creature", models.CreatureUnit)},
    entries={"move": models.Move, "creature": models.Creature, "status": models.Status},
    references={"moves": "move"},
    roll_purposes=(*assembly.ROLL_PURPOSES, "crit", "spread"),
    result_keys=turns.RESULT_KEYS,
    unit_result_keys=assembly.UNIT_RESULT_KEYS,
    check_entry=_check_entry,
    build=_build,
)
