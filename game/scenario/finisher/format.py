"""Puts a Finisher fight together."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from components.finisher import Attack, FinisherRules, FinisherSheet, LastReaction, Mana, Response
from components.morale import Morale
from game.scenario import turn_models
from game.scenario.bouts import assembly
from game.scenario.bouts.compiler import Compiler
from game.scenario.finisher import models
from game.scenario.formats import Checked, RuleFormat, Statuses
from game.scenario.house import shipped_house
from game.scenario.read.lines import Path
from game.scenario.validate.objectives import Condition, with_objectives
from game.scenario.validate.starts import starting
from game.scenario.validate.validation import plain
from systems.core.snapshots import Entities
from systems.core.text import titled
from systems.finisher import attacks
from systems.finisher.orders import NOTATION
from systems.finisher.state import BARRAGE_DIE, HIT_DIE


def house_of(changes: Mapping[str, Any]) -> FinisherRules:
    return convert({**plain(shipped_house("finisher")), **changes}, FinisherRules)


def attack_of(written: models.Attack) -> Attack:
    return Attack(
        id=written.id,
        name=titled(written.name, written.id),
        text=written.text,
        # Marking a Finisher as demoted is all that it takes to demote it.
        tier="special" if written.demoted and written.tier == "finisher" else written.tier,
        level=written.level,
        flags=tuple(written.flags),
        type=written.type,
        reach=written.reach,
        demoted=written.demoted,
        threshold=written.threshold,
    )


def _attack(compiler: Compiler, path: Path, written: models.Attack) -> Attack:
    compiler.check_id((*path, "id"), written.id)
    attack = replace(attack_of(written), conditions=compiler.only_if(path, written.condition))
    found = list(attacks.problems(attack))
    if attack.threshold is not None and attack.tier != "finisher" and not attack.demoted:
        found.append(("threshold", "only a Finisher has a threshold"))
    for key, problem in found if compiler.subject.whole else ():
        compiler.flag((*path, key), f"of '{attack.id}': {problem}")
    return attack


def _sheet(compiler: Compiler, written: models.Fighter) -> FinisherSheet:
    known = [_attack(compiler, ("attacks", n), attack) for n, attack in enumerate(written.attacks)]
    assembly.check_known_once(compiler, "attacks", known)
    return FinisherSheet(
        written.power, written.magic, written.vigor, written.spirit, written.darkness, tuple(known)
    )


def _check_entry(compiler: Compiler, value: object) -> None:
    if isinstance(value, models.Fighter):
        _sheet(compiler, value)
    elif isinstance(value, models.Attack):
        _attack(compiler, (), value)


def _fighter(
    file: Checked[models.FinisherFile], unit: Checked[models.FighterUnit], statuses: Statuses
) -> tuple[Any, ...]:
    compiler, written = Compiler(unit.subject, statuses, NOTATION), unit.value
    mana = Mana(starting(unit.subject, written.start, "mana", written.mana), written.mana)
    house = house_of(dict(file.value.house or ()))
    own = (_sheet(compiler, written), mana, Morale(written.start.morale), LastReaction(), house)
    return (*assembly.unit_parts(unit, compiler, NOTATION), *own)


def _build(
    file: Checked[models.FinisherFile], units: Sequence[Checked[models.FighterUnit]], statuses: Statuses
) -> Entities:
    entities = [_fighter(file, unit, statuses) for unit in units]
    dice = {"hit": HIT_DIE, "barrage": BARRAGE_DIE}
    return assembly.bout(file, units, tuple(entities), statuses, NOTATION, dice, [Response()])


FORMAT = RuleFormat(
    header=with_objectives(models.FinisherFile, Condition, models.Effect),
    units={"player": ("fighter", models.FighterUnit), "enemy": ("fighter", models.FighterUnit)},
    entries={"attack": models.Attack, "fighter": models.Fighter, "status": models.Status},
    references={"attacks": "attack"},
    roll_purposes=(*assembly.ROLL_PURPOSES, "barrage"),
    result_keys=turn_models.RESULT_KEYS,
    unit_result_keys=(*assembly.UNIT_RESULT_KEYS, "mana", "morale", "attacks"),
    check_entry=assembly.entry_checker(NOTATION, _check_entry),
    build=_build,
    template=_fighter,
    owns=("morale",),
)
