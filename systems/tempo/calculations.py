"""The damage of a move, rounded down at each step."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from components.effects import ONE, Ratio
from components.momentum import Momentum
from components.tempo import Move, TempoSheet
from systems.bouts.forecast import Forecast
from systems.bouts.harm import Calculation
from systems.bouts.rounds import changed_by
from systems.bouts.state import BoutState, BoutUnit, gather
from systems.core.arithmetic import Term, scale, total
from systems.core.queries import Query
from systems.core.world import World
from systems.effects.passives import active, bonus_terms

CRITICAL_DIE, LEAST_SPREAD, FULL = 24, 85, 100
# By how many percent a style changes a move's power, and with it the user's next wait.
STYLES = {"": 0, "agile": -20, "strong": 20}


class TempoUnit(BoutUnit, eq=False):
    sheet: TempoSheet


class TempoState(BoutState[TempoUnit], eq=False):
    # None unless it is borrowed.
    momentum: Momentum | None


class _Pool(Query):
    momentum: Momentum


def tempo_state(world: World) -> TempoState:
    return TempoState(*gather(world, TempoUnit), next((pool.momentum for pool in world.select(_Pool)), None))


def stat_of(unit: TempoUnit, stat: str) -> int:
    value: int = getattr(unit.sheet, stat)
    if not (unit.passives.own or unit.passives.statuses):
        return value
    return max(1, value * changed_by(passives, stat) // 100) if (passives := active(unit)) else value


def base_damage(level: int, power: int, style: str, attack: int, defense: int) -> int:
    return (2 * level // 5 + 2) * power * (FULL + STYLES[style]) * attack // (defense * FULL) // 50 + 2


@lru_cache(maxsize=4096)
def _base(level: int, power: int, style: str, attack: int, defense: int) -> Term:
    label = f"Lv {level}, power {power * (FULL + STYLES[style]) / FULL:g}, {attack} against {defense}"
    return Term(label, "=", base_damage(level, power, style, attack, defense))


def _scaled(
    base: Term, critical: bool, spread: int, own_type: bool, chart: Ratio, pairing: str
) -> Calculation:
    terms, amount = [base], int(base.value)
    if critical:
        amount = scale(terms, amount, "Critical", 3, 2)
    amount = scale(terms, amount, "Spread", spread, FULL)
    if own_type:
        amount = scale(terms, amount, "Own type", 3, 2)
    if chart != ONE:
        amount = scale(terms, amount, pairing, *chart)
    if amount == 0 and chart[0]:
        amount = 1
        terms.append(Term("At least", "=", amount))
    return amount, terms


@lru_cache(maxsize=4096)
def shares(base: int, own_type: bool, chart: Ratio) -> Mapping[int, float]:
    """The share of hits that do each amount of damage."""
    term, rolls, ways = Term("", "=", base), range(LEAST_SPREAD, FULL + 1), Counter[int]()
    for critical, faces in ((False, CRITICAL_DIE - 1), (True, 1)):
        for roll in rolls:
            ways[_scaled(term, critical, roll, own_type, chart, "")[0]] += faces
    return {amount: count / (CRITICAL_DIE * len(rolls)) for amount, count in ways.items()}


class Blow(Struct, frozen=True):
    user: TempoUnit
    move: Move
    style: str
    target: TempoUnit

    def accuracy(self) -> list[Term] | None:
        """None for a move on its user's own side, which needs no roll."""
        if self.move.aim not in ("foe", "foes"):
            return None
        terms = [Term("Accuracy", "=", self.move.accuracy), *bonus_terms(active(self.user), "accuracy")]
        if not 0 <= (chance := total(terms)) <= FULL:
            terms.append(Term("The d100's limit", "=", max(0, min(FULL, chance))))
        return terms

    def effectiveness(self) -> Ratio:
        return dict(self.target.sheet.takes).get(self.move.type or "", ONE)

    def is_own_type(self) -> bool:
        return self.move.type in self.user.sheet.types

    def base(self) -> Term:
        attack, defense = stat_of(self.user, "attack"), stat_of(self.target, "defense")
        return _base(self.user.identity.level, self.move.power, self.style, attack, defense)

    def damage(self, critical: bool, spread: int, base: Term | None = None) -> Calculation:
        chart = self.effectiveness()
        pairing = "" if chart == ONE else f"{self.move.type} on {' and '.join(self.target.sheet.types)}"
        return _scaled(base or self.base(), critical, spread, self.is_own_type(), chart, pairing.capitalize())

    def forecast(self) -> Forecast:
        accuracy = self.accuracy()
        chance = FULL if accuracy is None else total(accuracy)
        if not self.move.power:
            return Forecast(chance, tuple(accuracy or ()))
        base = self.base()
        spread = dict(shares(int(base.value), self.is_own_type(), self.effectiveness()))
        (least, low), (most, high) = (self.damage(False, roll, base) for roll in (LEAST_SPREAD, FULL))
        return Forecast(chance, tuple(accuracy or ()), spread, (least, tuple(low)), (most, tuple(high)))
