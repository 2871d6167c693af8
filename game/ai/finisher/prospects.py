"""What a unit's Mana and Morale are worth to it, in points of HP."""

import math
from functools import lru_cache
from typing import NamedTuple

from components.finisher import FinisherRules, FinisherSheet
from systems.finisher import attacks
from systems.finisher.state import FinisherUnit
from systems.mechanics.morale import LIMIT, is_banned

# The share of an attack's full damage that usually gets past the dice and the reaction.
_LANDS = 0.6
# What Mana is worth, as shares of the damage that it buys: any that can be spent, and more for a Finisher's.
_SPARE, _RESERVED = 1.1, 1.3
_USUAL_GUARD = 20


class Kit(NamedTuple):
    # The damage of a usual turn, and what a Finisher adds to it.
    turn_damage: float
    finale: float
    damage_a_mana: float
    # The Mana of its dearest ordinary turn, and of its cheapest Finisher.
    turn_mana: int
    finisher_mana: int
    threshold: int


@lru_cache(maxsize=256)
def kit_of(sheet: FinisherSheet, house: FinisherRules) -> Kit:
    a_level = house.damage_a_level * max(sheet.power, sheet.magic) / _USUAL_GUARD * _LANDS
    level = attacks.MOST_LEVELS["free"]
    ordinary = [attacks.mana(each, house) for each in sheet.attacks if each.tier != "finisher"]
    turn_mana = max([(level - attacks.EFFORTLESS) * house.mana_a_level, *ordinary])
    kit = Kit(a_level * level, 0, a_level / max(1, house.mana_a_level), turn_mana, 0, LIMIT)
    if not (finishers := [each for each in sheet.attacks if each.tier == "finisher"]):
        return kit
    cheapest = min(finishers, key=lambda each: attacks.mana(each, house))
    return kit._replace(
        finale=a_level * max(1, attacks.tenths(cheapest, house) / 10 - level),
        finisher_mana=attacks.mana(cheapest, house),
        threshold=max(1, attacks.threshold(cheapest, house)),
    )


class ResourceValues:
    def __init__(self, unit: FinisherUnit, turns: float, round_number: int) -> None:
        """`turns` is how many more it may expect."""
        kit, house = kit_of(unit.sheet, unit.house), unit.house
        self.kit, self.turns, self._unit = kit, turns, unit
        self._spendable = kit.finisher_mana + turns * max(0, kit.turn_mana - house.mana_a_turn)
        self._lives = min(1.0, turns)
        self._affords = unit.mana.value + house.mana_a_turn * (turns - 1) >= kit.finisher_mana
        self._banned = is_banned(unit.morale, round_number + 1)
        self._aim = kit.turn_damage * turns * house.morale_share / 10_000
        self._ready = self._readiness(unit.morale.value)

    def mana(self, change: int, reserving: bool = True) -> float:
        """A Finisher is what the reserve is kept for, so it pays without `reserving`."""
        mana, kit = self._unit.mana, self.kit
        before, after = mana.value, min(mana.maximum, mana.value + change)
        worth = (min(after, self._spendable) - min(before, self._spendable)) * _SPARE
        if reserving:
            worth += (min(after, kit.finisher_mana) - min(before, kit.finisher_mana)) * _RESERVED
        return worth * kit.damage_a_mana * self._lives

    def _readiness(self, morale: int) -> float:
        return math.pow(min(1.0, abs(morale) / self.kit.threshold), 1.5)

    def morale(self, change: int) -> float:
        before = self._unit.morale.value
        after = max(-LIMIT, min(LIMIT, before + change))
        nearer = self._readiness(after) - self._ready if self._affords else 0.0
        return (after - before) * self._aim + nearer * self.kit.finale * self._lives

    def answer(self) -> float:
        """Of the right to answer a Finisher."""
        unit, kit = self._unit, self.kit
        if self._banned or unit.morale.may_answer or unit.mana.value < kit.finisher_mana:
            return 0
        return kit.finale * (1 - self._ready)
