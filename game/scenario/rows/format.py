"""Puts a row battle together."""

from collections.abc import Sequence
from typing import Any

from components.effects import StatusBook
from components.flow import Flow
from components.momentum import Momentum
from components.rows import AbilityInProgress, RowsRules, Turn
from components.turn_order import Markers
from game.scenario import turn_models
from game.scenario.art.figures import check_figure
from game.scenario.formats import Checked, RuleFormat, Statuses
from game.scenario.rows import models
from game.scenario.rows.abilities import Compiler, status_pair
from game.scenario.rows.units import AnyUnit, SheetBuilder, compile_trait, components
from game.scenario.validate.checks import check_references
from game.scenario.validate.objectives import Condition, with_objectives
from systems.core.snapshots import Entities
from systems.effects.resolver import PERCENTILE
from systems.rows.rules import FIRST_PHASE

_DICE = {"hit": PERCENTILE, "chance": PERCENTILE, "drop": PERCENTILE}
_ANYONES = "an ability of anyone in this fight"


def _check_entry(kind: str, entry: Checked[Any], statuses: Statuses) -> None:
    value, compiler = entry.value, Compiler(entry.subject, statuses)
    if isinstance(value, models.Sheet):
        SheetBuilder(entry, statuses)
        check_figure(entry.subject, value.figure)
    elif isinstance(value, models.Trait):
        compile_trait(compiler, statuses, (), value)
    elif isinstance(value, models.Item):
        compiler.ability((), value)
    elif isinstance(value, models.Weapon | models.Implement):
        compiler.tool((), value)


def _build(file: Checked[models.RowsFile], units: Sequence[Checked[AnyUnit]], statuses: Statuses) -> Entities:
    header = file.value
    builders = [SheetBuilder(unit, statuses) for unit in units]
    known = list(dict.fromkeys(ability.id for builder in builders for ability in builder.kit.abilities))
    if all(unit.subject.whole for unit in units):
        for unit in units:
            check_references(unit.subject, {"ability": (known, _ANYONES)})
        for n, trigger in enumerate(getattr(header, "trigger", ())):
            for m, effect in enumerate(trigger.effects):
                Compiler(file.subject, statuses).check_name(
                    ("trigger", n, "effects", m, "ability"),
                    effect.ability if effect.do == "refresh" else None,
                    known,
                    _ANYONES,
                )
    book = tuple(status for key, checked in statuses.by_id.items() for status in status_pair(key, checked))
    encounter = RowsRules(header.last_round, header.choose_rows)
    fight = (
        Flow(FIRST_PHASE, FIRST_PHASE),
        encounter,
        Markers(header.initiative),
        Momentum(),
        Turn(),
        AbilityInProgress(),
        StatusBook(book),
    )
    entities = tuple(components(unit, builder) for unit, builder in zip(units, builders, strict=True))
    turn_models.check_header(file, _DICE, entities)
    return (fight, *entities)


FORMAT = RuleFormat(
    header=with_objectives(models.RowsFile, Condition, models.Effect),
    units={"player": ("hero", models.HeroUnit), "enemy": ("monster", models.MonsterUnit)},
    entries={
        "ability": models.Ability,
        "item": models.Item,
        "weapon": models.Weapon,
        "implement": models.Implement,
        "gear": models.Gear,
        "class": models.Trait,
        "race": models.Trait,
        "attribute": models.Trait,
        "hero": models.Sheet,
        "monster": models.Monster,
        "status": models.Status,
    },
    references={
        "abilities": "ability",
        "items": "item",
        "weapons": "weapon",
        "implements": "implement",
        "gear": "gear",
        "class": "class",
        "race": "race",
        "attributes": "attribute",
    },
    roll_purposes=("initiative", *_DICE, "damage", "amount", "madness"),
    result_keys=(*turn_models.RESULT_KEYS, "momentum", "rewards"),
    unit_result_keys=(
        "hp",
        "state",
        "mp",
        "lp",
        "drive",
        "row",
        "ammo",
        "barrier",
        "bubble",
        "statuses",
        "items",
        "base_av",
    ),
    check_entry=_check_entry,
    build=_build,
    template=lambda file, unit, statuses: components(unit, SheetBuilder(unit, statuses)),
    owns=("drive", "momentum"),
)
