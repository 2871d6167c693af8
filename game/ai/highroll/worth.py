"""What a High Roll order is worth to the acting side, in points of HP."""

from collections.abc import Iterable, Sequence
from math import fsum
from typing import cast

from components.bouts import Order
from components.highroll import Ability
from game.ai.amounts import clamp
from game.ai.bouts.worth import Appraiser, mean_damage, overdrive_worth, tempered
from game.ai.stakes import Stakes
from systems.bouts.forecast import Forecast
from systems.core.units import rival
from systems.highroll.calculations import HITS_UP_TO, Blow, HighRollState, HighRollUnit
from systems.highroll.orders import blows

# Half of all plain attacks hit, for about half the stat.
_SHARE_OF_STAT = 0.25
_FACTORS = {None: 1.0, "half": 0.5, "immune": 0.0, "absorb": 0.0}
# The best weakness is open only until its owner falls, so it counts for less than double.
_PASSING_WEAKNESS = 1.6
# An ability with few uses has to beat the plain choice by this much while there is time to use it later.
_THRIFT = 0.85
# Healing counts for less from the first of these rounds and for nothing from the second, so fights end.
_WEARY, _DONE_HEALING = 8, 16


def turn_damage(unit: HighRollUnit, foes: Iterable[HighRollUnit], weakness: float) -> float:
    """The damage of a unit's usual turn against the softest of these. `weakness` is what one multiplies."""
    sheet, weapon = unit.sheet, unit.sheet.weapon
    factor, factors = 0.0, {**_FACTORS, "weak": weakness}
    for foe in foes if sheet.spells else ():
        affinities = dict(foe.sheet.affinities)
        factor = max(factor, *[factors[affinities.get(element)] for element in sheet.spells])
    pa, ma = (sheet.pa + weapon.pa, sheet.ma + weapon.ma) if weapon else (sheet.pa, sheet.ma)
    return max(pa, ma * factor) * _SHARE_OF_STAT


def overdrive_damage(unit: HighRollUnit, foes: Sequence[HighRollUnit]) -> float:
    """Of its best Overdrive."""
    best = 0.0
    for ability in unit.overdrives.abilities if unit.overdrives and foes else ():
        strike = mean_damage(Blow(unit, cast(Ability, ability), False, foes[0]).forecast())
        best = max(best, overdrive_worth(ability, strike, len(foes)))
    return best


class HighRollAppraiser(Appraiser[HighRollUnit]):
    def __init__(self, table: HighRollState, stakes: Stakes) -> None:
        # One foe stands for all who take the elements alike.
        foes = {
            rival(side): {unit.sheet.affinities: unit for unit in table.standing(side)}.values()
            for side in (table.actor.side, rival(table.actor.side))
        }
        super().__init__(
            table,
            stakes,
            lambda unit: turn_damage(unit, foes[unit.side], _PASSING_WEAKNESS),
            self._bonus,
        )
        care = clamp((_DONE_HEALING - table.markers.round) / (_DONE_HEALING - _WEARY))
        self._care = stakes.caution(self.side, care)
        self._overdrives: dict[str, float] = {}
        self._has_time = self.turns_left(table.actor) > 2

    def _bonus(self, unit: HighRollUnit, name: str, value: int) -> float:
        if name in ("pa", "ma"):
            # Only the stat that it fights with counts.
            magical = unit.sheet.ma > unit.sheet.pa and bool(unit.sheet.spells)
            return value * _SHARE_OF_STAT if magical == (name == "ma") else 0
        if name in ("accuracy", "critical"):
            return self.turn_damage[unit.id] * value / HITS_UP_TO
        return self._fire_on(unit) * (value / HITS_UP_TO if name == "evasion" else -value / 100)

    def _fire_on(self, unit: HighRollUnit) -> float:
        """The damage aimed at a unit between two of its turns. The weak draw more than their share."""
        team = self.teams[unit.side]
        share = unit.health.hp**-2.0 / fsum([each.health.hp**-2.0 for each in team])
        fire = min(unit.health.hp, self.pressure(unit) * share / self.pace.get(unit.id, 1))
        if unit.id in self.stakes.named and self.stakes.fall(unit) > 0:
            # Its foes know what hangs on it too.
            fire = min(unit.health.hp, self.pressure(unit) / self.pace.get(unit.id, 1))
        return fire * self.stakes.weight(unit.side) + self.stakes.harm(unit, fire)

    def banked(self, unit: HighRollUnit) -> float:
        if unit.drive is None:
            return 0.0
        if unit.id not in self._overdrives:
            self._overdrives[unit.id] = overdrive_damage(unit, self.teams[rival(unit.side)])
        return self._overdrives[unit.id] * unit.drive.value / unit.drive.maximum

    def harm(self, unit: HighRollUnit, amount: int) -> float:
        worth = super().harm(unit, amount)
        return worth * self._care if amount < 0 and unit.side == self.side else worth

    def _on_user(self, blow: Blow, seen: Forecast) -> float:
        """What its user gains by draining."""
        user, target, worth = blow.user, blow.target, 0.0
        if blow.drains:
            for amount, chance in seen.totals().items():
                worth -= chance * self.harm(user, -(max(0, min(amount, target.health.hp)) // 2))
        return worth

    def order(self, order: Order) -> float:
        found = blows(self.state, order)
        ability, hits, worth = found[0].ability, [], 0.0
        for blow in found:
            seen = blow.forecast()
            hits.append((blow.target, seen))
            strike, user, target = (
                self.blow(blow.target, seen) + self._on_user(blow, seen),
                blow.user,
                blow.target,
            )
            if blow.harms and (answered := self.answered(user, target)):
                answered *= seen.strikes * seen.chance / 100 * (1 - seen.fells(target.health.hp))
                strike = tempered(strike, answered, self.state, user, target)
            worth += strike
        worth += self.effects(ability, hits)
        return worth * _THRIFT if ability.uses and self._has_time else worth
