"""The rule set: a strike in the rulebook's order."""

from collections.abc import Mapping
from typing import Any, cast

from components.bouts import Order
from components.highroll import Ability
from systems.bouts import harm, strikes
from systems.bouts.events import Critical
from systems.bouts.rules import BoutRules, processors
from systems.core.arithmetic import Term
from systems.core.events import Event
from systems.core.narration import Line
from systems.core.ruleset import RuleSet
from systems.core.world import Processor, World
from systems.highroll import orders
from systems.highroll.calculations import (
    ACCURACY_DIE,
    DAMAGE_DIE,
    GRADES,
    Blow,
    Grade,
    HighRollState,
    HighRollUnit,
    highroll_state,
)

_GRADE_WORDS = {"fumble": "a fumble", "normal": "normal damage", "critical": "critical damage"}


class DamageRead(Event, frozen=True):
    """The d10, with the grade of each face, and the damage of a fumble, a normal hit and a critical."""

    unit: str
    face: int
    grades: tuple[Grade, ...]
    amounts: tuple[int, ...]


def blow_under_way(table: HighRollState) -> Blow:
    bout, units = table.bout, table.units
    unarmed = bool(bout.order and bout.order.manner)
    return Blow(units[table.markers.acting or ""], cast(Ability, bout.ability), unarmed, units[bout.queue[0]])


def _start(world: World, order: Order) -> None:
    ability = orders.ability_of(world.index(highroll_state).actor, order)
    damage = "" if ability.kind == "other" else ability.element or ability.kind
    strikes.declare(world, ability, order, damage, ability.kind == "physical", ability.strikes)


class AccuracyRoll(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        table = world.index(highroll_state)
        strikes.roll_to_hit(world, table, blow_under_way(table).accuracy(), ACCURACY_DIE)


class DamageRoll(Processor):
    phase, repeats = "strike", True

    def process(self, world: World) -> None:
        table = world.index(highroll_state)
        if table.bout.hit and (blow := blow_under_way(table)).harms and blow.ability.dice:
            strikes.roll_for_strike(world, table, "damage", DAMAGE_DIE)


class Land(Processor):
    phase = "strike"

    def process(self, world: World) -> None:
        table = world.index(highroll_state)
        if not table.bout.hit:
            return
        blow = blow_under_way(table)
        if blow.harms:
            self._wound(world, blow, self._read(world, blow, table.bout.dice))
        strikes.follow_up(world, table, blow.ability, blow.harms)

    def _read(self, world: World, blow: Blow, dice: tuple[int, ...]) -> harm.Calculation:
        if not dice:
            return blow.damage("normal")
        grades, blows = blow.grades(), [*map(blow.damage, GRADES)]
        world.emit(DamageRead(blow.user.id, dice[0], grades, tuple([amount for amount, _ in blows])))
        if grades[dice[0] - 1] == "critical":
            world.emit(Critical(blow.target.id))
        return blows[GRADES.index(grades[dice[0] - 1])]

    def _wound(self, world: World, blow: Blow, damage: harm.Calculation) -> None:
        user, ability = blow.user, blow.ability
        taken = harm.wound(world, user, blow.target, ability.name, ability.element or ability.kind, damage)
        if blow.drains and taken > 1 and user.standing:
            harm.mend(
                world, user, "Drain", (taken // 2, (Term("HP taken", "=", taken), Term("Drain", "x", 0.5)))
            )


class HighRoll(BoutRules[HighRollState]):
    name = "highroll"
    notation = orders.NOTATION
    processors = processors(_start, strike=(AccuracyRoll(), DamageRoll(), Land()))
    check_order = staticmethod(orders.check)

    def state(self, world: World) -> HighRollState:
        return world.index(highroll_state)

    def abilities(self, unit: HighRollUnit) -> list[Ability]:
        return [*unit.sheet.abilities, *map(orders.spell, unit.sheet.spells)]

    def unit_state(self, unit: HighRollUnit) -> dict[str, Any]:
        sheet = unit.sheet
        return {
            "pa": sheet.pa,
            "ma": sheet.ma,
            "affinities": dict(sheet.affinities),
            "spells": list(sheet.spells),
            "abilities": [ability.id for ability in sheet.abilities if unit.can_use(ability)],
        }

    def narrate(self, event: Event, names: Mapping[str, str]) -> Line | None:
        if isinstance(event, DamageRead):
            return Line(f"{event.face} on the d10 is {_GRADE_WORDS[event.grades[event.face - 1]]}")
        return super().narrate(event, names)


RULES: RuleSet[HighRollState] = HighRoll()
