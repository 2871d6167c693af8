"""The damage of a move, rounded down at each step."""

from typing import NamedTuple

from components.tempo import Move, Sheet
from systems.bouts.forecast import Forecast
from systems.bouts.harm import Reckoning
from systems.bouts.ring import Fighter, Ring, gather
from systems.bouts.rounds import changed_by
from systems.core.arithmetic import Term, scale, total
from systems.core.world import World
from systems.effects.passives import active, bonus_terms

CRITICAL_DIE, LEAST_SPREAD, FULL = 24, 85, 100
# By how many percent a style changes a move's power, and with it the user's next wait.
STYLES = {"": 0, "agile": -20, "strong": 20}


class Creature(Fighter, eq=False):
    sheet: Sheet


Arena = Ring[Creature]


def arena_of(world: World) -> Arena:
    return Ring(*gather(world, Creature))


def stat_of(unit: Creature, stat: str) -> int:
    value: int = getattr(unit.sheet, stat)
    return max(1, value * changed_by(passives, stat) // 100) if (passives := active(unit)) else value


class Blow(NamedTuple):
    user: Creature
    move: Move
    style: str
    target: Creature

    def accuracy(self) -> list[Term] | None:
        """None for a move on its user's own side, which needs no roll."""
        if self.move.aim not in ("foe", "foes"):
            return None
        terms = [Term("Accuracy", "=", self.move.accuracy), *bonus_terms(active(self.user), "accuracy")]
        if not 0 <= (chance := total(terms)) <= FULL:
            terms.append(Term("The d100's limit", "=", max(0, min(FULL, chance))))
        return terms

    def effectiveness(self) -> tuple[int, int]:
        return dict(self.target.sheet.takes).get(self.move.type or "", (1, 1))

    def base(self) -> Term:
        level, power = self.user.identity.level, self.move.power * (FULL + STYLES[self.style])
        attack, defense = stat_of(self.user, "attack"), stat_of(self.target, "defense")
        amount = (2 * level // 5 + 2) * power * attack // (defense * FULL) // 50 + 2
        return Term(f"Lv {level}, power {power / FULL:g}, {attack} against {defense}", "=", amount)

    def damage(self, critical: bool, spread: int, base: Term | None = None) -> Reckoning:
        terms = [base or self.base()]
        amount, move = int(terms[0].value), self.move
        if critical:
            amount = scale(terms, amount, "Critical", 3, 2)
        amount = scale(terms, amount, "Spread", spread, FULL)
        if move.type in self.user.sheet.types:
            amount = scale(terms, amount, "Own type", 3, 2)
        times, over = self.effectiveness()
        if times != over:
            label = f"{move.type} on {' and '.join(self.target.sheet.types)}".capitalize()
            amount = scale(terms, amount, label, times, over)
        return max(amount, min(1, times)), terms

    def forecast(self) -> Forecast:
        accuracy = self.accuracy()
        chance = FULL if accuracy is None else total(accuracy)
        if not self.move.power:
            return Forecast(chance, tuple(accuracy or ()))
        base, rolls = self.base(), range(LEAST_SPREAD, FULL + 1)
        spread: dict[int, float] = {}
        for critical, share in ((False, 1 - 1 / CRITICAL_DIE), (True, 1 / CRITICAL_DIE)):
            for roll in rolls:
                amount = self.damage(critical, roll, base)[0]
                spread[amount] = spread.get(amount, 0) + share / len(rolls)
        (least, low), (most, high) = (self.damage(False, roll, base) for roll in (LEAST_SPREAD, FULL))
        return Forecast(chance, tuple(accuracy or ()), spread, (least, tuple(low)), (most, tuple(high)))
