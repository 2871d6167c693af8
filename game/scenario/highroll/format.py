"""Puts a High Roll fight together."""

from collections.abc import Sequence
from typing import Any, get_args

from components.bouts import Overdrives
from components.highroll import UNLOCK_LEVELS, Ability, Affinity, HighRollSheet, Weapon
from game.scenario import turn_models
from game.scenario.bouts import assembly
from game.scenario.bouts.compiler import Compiler
from game.scenario.bouts.models import Effect
from game.scenario.formats import Checked, RuleFormat, Statuses
from game.scenario.highroll import models
from game.scenario.read.lines import Path
from game.scenario.validate.objectives import Condition, with_objectives
from systems.core.snapshots import Entities
from systems.core.text import titled
from systems.highroll.calculations import ACCURACY_DIE, DAMAGE_DIE
from systems.highroll.orders import ELEMENTS, NOTATION

HIGH_ROLL, AGILE_HIGH_ROLL = 20, 25
_SKILL_RACES = {"hype-p": "karada", "hype-m": "seishin"}
_OF_A_BLOW = ("element", "strikes", "percent", "critical", "drain")


def _ability(compiler: Compiler, path: Path, written: models.Ability) -> Ability:
    harms, given = written.kind != "other", written.model_fields_set
    dice = harms if written.dice is None else written.dice
    if compiler.subject.whole:
        misplaced = [] if harms else [key for key in _OF_A_BLOW if key in given]
        for key in misplaced:
            compiler.flag((*path, key), 'needs kind = "physical" or "magical"')
        for key in () if dice else ("accuracy", "critical"):
            if getattr(written, key) and key not in misplaced:
                compiler.flag((*path, key), "changes a die, and this ability rolls none; set dice = true")
        if not (harms or misplaced or written.effects):
            compiler.flag(path, 'does nothing; add `effects`, or kind = "physical" or "magical"')
    if written.drain and written.kind == "magical":
        compiler.flag((*path, "drain"), "works only with a physical attack; remove it")
    return Ability(
        **compiler.ability_fields(path, written, harms),
        **{key: getattr(written, key) for key in ("kind", "accuracy", *_OF_A_BLOW)},
        dice=dice,
    )


def _abilities(compiler: Compiler, path: Path, written: Sequence[models.Ability]) -> list[Ability]:
    abilities = [_ability(compiler, (*path, "abilities", n), each) for n, each in enumerate(written)]
    assembly.check_known_once(compiler, "abilities", abilities, path)
    return abilities


def _overdrives(compiler: Compiler, written: models.Fighter) -> list[Ability]:
    found = [_ability(compiler, ("overdrives", n), each) for n, each in enumerate(written.overdrives)]
    assembly.check_overdrives(compiler, found)
    return found


def _check_race(compiler: Compiler, written: models.Fighter) -> None:
    race = written.race
    for index, skill in enumerate(written.skills):
        if (owner := _SKILL_RACES.get(skill)) and (race and race.id) != owner:
            compiler.flag(
                ("skills", index), f"'{skill}' belongs to the {owner.title()}; set race = \"{owner}\""
            )
    unlocks = (
        dict(zip((ability.id for ability in race.abilities), UNLOCK_LEVELS, strict=False)) if race else {}
    )
    for index, ability in enumerate(written.abilities):
        path = ("abilities", index)
        if race is None:
            compiler.flag(path, f"'{ability.id}' is a racial ability, and the unit has no race; add one")
        elif ability.id not in unlocks:
            compiler.check_name(path, ability.id, unlocks, f"an ability of the {titled(race.name, race.id)}")
        elif written.level < unlocks[ability.id]:
            compiler.flag(
                path, f"'{ability.id}' unlocks at level {unlocks[ability.id]}, and level is {written.level}"
            )


def _affinities(compiler: Compiler, written: models.Fighter) -> tuple[tuple[str, Affinity], ...]:
    found: dict[str, Affinity] = {}
    for affinity in get_args(Affinity):
        for index, element in enumerate(getattr(written, affinity)):
            if found.setdefault(element, affinity) != affinity:
                compiler.flag((affinity, index), f"'{element}' is also under {found[element]}; keep one")
    return tuple(found.items())


def _sheet(compiler: Compiler, written: models.Fighter) -> HighRollSheet:
    race, weapon = written.race, written.weapon
    if compiler.subject.whole:
        _check_race(compiler, written)
    abilities = _abilities(compiler, (), written.abilities)
    racial = _abilities(compiler, ("race",), race.abilities if race else ())
    return HighRollSheet(
        written.pa,
        written.ma,
        Weapon(weapon.name or "Weapon", weapon.pa, weapon.ma, weapon.hand) if weapon else None,
        titled(race.name, race.id) if race else "",
        tuple(dict.fromkeys(written.skills)),
        written.drain,
        _affinities(compiler, written),
        ELEMENTS if written.spells is None else tuple(dict.fromkeys(written.spells)),
        tuple(abilities),
        tuple(pair for pair in zip(racial, UNLOCK_LEVELS, strict=False) if pair[1] > written.level),
    )


def _check_entry(compiler: Compiler, value: object) -> None:
    if isinstance(value, models.Fighter):
        _sheet(compiler, value)
        _overdrives(compiler, value)
    elif isinstance(value, models.Ability):
        _ability(compiler, (), value)
    elif isinstance(value, models.Race):
        _abilities(compiler, (), value.abilities)


def _fighter(
    file: Checked[models.HighRollFile], unit: Checked[models.FighterUnit], statuses: Statuses
) -> tuple[Any, ...]:
    compiler = Compiler(unit.subject, statuses, NOTATION)
    die = AGILE_HIGH_ROLL if "agility-1" in unit.value.skills else HIGH_ROLL
    sheet, overdrives = _sheet(compiler, unit.value), _overdrives(compiler, unit.value)
    return *assembly.unit_parts(unit, compiler, NOTATION, die), sheet, Overdrives(tuple(overdrives))


def _build(
    file: Checked[models.HighRollFile], units: Sequence[Checked[models.FighterUnit]], statuses: Statuses
) -> Entities:
    entities = [_fighter(file, unit, statuses) for unit in units]
    dice = {"hit": ACCURACY_DIE, "damage": DAMAGE_DIE}
    return assembly.bout(file, units, tuple(entities), statuses, NOTATION, dice)


FORMAT = RuleFormat(
    header=with_objectives(models.HighRollFile, Condition, Effect),
    units={"player": ("fighter", models.FighterUnit), "enemy": ("fighter", models.FighterUnit)},
    entries={
        "ability": models.Ability,
        "race": models.Race,
        "weapon": models.Weapon,
        "fighter": models.Fighter,
        "status": models.Status,
    },
    references={"abilities": "ability", "overdrives": "ability", "race": "race", "weapon": "weapon"},
    roll_purposes=(*assembly.ROLL_PURPOSES, "damage"),
    result_keys=turn_models.RESULT_KEYS,
    unit_result_keys=assembly.UNIT_RESULT_KEYS,
    check_entry=assembly.entry_checker(NOTATION, _check_entry),
    build=_build,
    template=_fighter,
)
