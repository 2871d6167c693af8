"""The referee's arithmetic: what hits, and what each face of the d10 does."""

from typing import Literal

from msgspec import Struct

from components.highroll import Ability, Affinity, HighRollSheet
from systems.bouts.forecast import Forecast
from systems.bouts.harm import Calculation
from systems.bouts.state import BoutState, BoutUnit, gather
from systems.core.arithmetic import Term, scale, total
from systems.core.world import World
from systems.effects.passives import active, bonus_terms

ACCURACY_DIE, DAMAGE_DIE, HITS_UP_TO = 20, 10, 10
Grade = Literal["fumble", "normal", "critical"]
GRADES: tuple[Grade, ...] = ("fumble", "normal", "critical")
# The words for each, and its factor as a fraction.
_AFFINITIES: dict[Affinity, tuple[str, int, int]] = {
    "weak": ("Weak to", 2, 1),
    "half": ("Halves", 1, 2),
    "immune": ("Immune to", 0, 1),
    "absorb": ("Absorbs", -1, 1),
}


class HighRollUnit(BoutUnit, eq=False):
    sheet: HighRollSheet


HighRollState = BoutState[HighRollUnit]


def highroll_state(world: World) -> HighRollState:
    return BoutState(*gather(world, HighRollUnit))


def affinity_of(unit: HighRollUnit, element: str | None) -> Affinity | None:
    for name, affinity in unit.sheet.affinities:
        if name == element:
            return affinity
    return None


def _bonuses(unit: HighRollUnit, name: str) -> list[Term]:
    return bonus_terms(active(unit), name) if unit.passives.own or unit.passives.statuses else []


def _at_least(terms: list[Term], amount: int, least: int) -> int:
    if amount < least:
        terms.append(Term(f"at least {least}", "=", least))
        return least
    return amount


class Blow(Struct, frozen=True):
    user: HighRollUnit
    ability: Ability
    unarmed: bool
    target: HighRollUnit

    @property
    def harms(self) -> bool:
        return self.ability.kind != "other"

    @property
    def drains(self) -> bool:
        return self.ability.kind == "physical" and (self.user.sheet.drain or self.ability.drain)

    def accuracy(self) -> list[Term] | None:
        """None if it needs no d20."""
        ability = self.ability
        if not ability.dice:
            return None
        terms = [Term("d20", "=", HITS_UP_TO)]
        if "accuracy-1" in self.user.sheet.skills:
            terms.append(Term("Accuracy Lv1", "+", 1))
        if ability.accuracy:
            terms.append(Term(ability.name, "+", ability.accuracy))
        terms += _bonuses(self.user, "accuracy")
        if self.target.side != self.user.side:
            terms += [Term(t.label, "+", -t.value) for t in _bonuses(self.target, "evasion")]
        if not 0 <= (chance := total(terms)) <= ACCURACY_DIE:
            terms.append(Term("The d20's limit", "=", max(0, min(ACCURACY_DIE, chance))))
        return terms

    def grades(self) -> tuple[Grade, ...]:
        """Of each face of the d10."""
        hype = "hype-p" if self.ability.kind == "physical" else "hype-m"
        wider = self.ability.critical + total(_bonuses(self.user, "critical"))
        criticals = max(0, min(DAMAGE_DIE - 1, 1 + wider))
        lowest: Grade = "normal" if hype in self.user.sheet.skills else "fumble"
        return (lowest, *[GRADES[1]] * (DAMAGE_DIE - 1 - criticals), *[GRADES[2]] * criticals)

    def _stat(self) -> list[Term]:
        sheet, weapon = self.user.sheet, self.user.sheet.weapon
        stat = "pa" if self.ability.kind == "physical" else "ma"
        terms = [Term(stat.upper(), "=", getattr(sheet, stat))]
        if weapon and getattr(weapon, stat) and (stat == "ma" or weapon.hand or not self.unarmed):
            terms.append(Term(weapon.name, "+", getattr(weapon, stat)))
        return terms + _bonuses(self.user, stat)

    def damage(self, grade: Grade) -> Calculation:
        terms = [Term("Fumble", "=", 1)] if grade == "fumble" else self._stat()
        amount = _at_least(terms, total(terms), 0)
        if grade != "fumble" and self.ability.percent != 100:
            amount = scale(terms, amount, self.ability.name, self.ability.percent, 100)
        if grade == "normal":
            amount = scale(terms, amount, "Normal damage", 1, 2)
        for term in _bonuses(self.target, "taken"):
            scaled = scale(terms, amount, term.label, max(0, 100 + int(term.value)), 100)
            amount = _at_least(terms, scaled, min(1, amount))
        if affinity := affinity_of(self.target, self.ability.element):
            words, times, over = _AFFINITIES[affinity]
            scaled = scale(terms, amount, f"{words} {self.ability.element}", times, over)
            amount = _at_least(terms, scaled, min(1, amount)) if affinity == "half" else scaled
        return amount, terms

    def forecast(self) -> Forecast:
        accuracy = self.accuracy()
        chance = 100 if accuracy is None else total(accuracy) * 100 // ACCURACY_DIE
        if not self.harms:
            return Forecast(chance, tuple(accuracy or ()))
        grades = self.grades() if self.ability.dice else GRADES[1:2]
        usual, terms = self.damage("normal")
        spread: dict[int, float] = {}
        for grade in GRADES:
            if grade in grades:
                amount = usual if grade == "normal" else self.damage(grade)[0]
                spread[amount] = spread.get(amount, 0) + grades.count(grade) / len(grades)
        normal = usual, tuple(terms)
        return Forecast(chance, tuple(accuracy or ()), spread, normal, normal, self.ability.strikes)
