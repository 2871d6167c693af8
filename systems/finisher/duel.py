"""A Finisher fight's units, and the sums of one attack against one reaction."""

from collections.abc import Iterable
from typing import NamedTuple

from components.finisher import Attack, Guard, House, Mana, Reaction, Response, Sheet
from components.morale import Morale
from systems.bouts.forecast import Forecast
from systems.bouts.harm import Reckoning
from systems.bouts.ring import Fighter, Ring, gather
from systems.bouts.rounds import LEAST_PERCENT
from systems.core.arithmetic import Term, plain, total
from systems.core.world import World
from systems.effects.passives import active, bonus_terms
from systems.finisher import attacks

HIT_DIE, BARRAGE_DIE = 100, 20
_BREAKERS = {"dodge": "homing", "brace": "barrier-break"}


class Contender(Fighter, eq=False):
    morale: Morale
    sheet: Sheet
    mana: Mana
    guard: Guard
    house: House


class Duel(Ring[Contender], eq=False):
    response: Response


def duel_of(world: World) -> Duel:
    return Duel(*gather(world, Contender), world.only(Response))


def _share(value: int, percent: int) -> int:
    """Rounded toward zero, so that a penalty is the mirror of its bonus."""
    return abs(value) * percent // 100 * (1 if value > 0 else -1)


def _extremes(terms: Iterable[Term]) -> list[Term]:
    """Changes to a stat do not add up: the best and the worst apply."""
    ordered = sorted(terms, key=lambda term: term.value)
    return [t for t in ordered[:1] if t.value < 0] + [t for t in ordered[-1:] if t.value > 0]


def strength_of(unit: Contender, reaction: Reaction) -> int:
    """The percentage of its worth that a reaction would have now."""
    table = unit.house.repeat_strength
    return table[min(unit.guard.repeats + 1, len(table) - 1) if unit.guard.last == reaction else 0]


class Blow(NamedTuple):
    user: Contender
    attack: Attack
    target: Contender
    reaction: Reaction = "accept"
    strength: int = 100
    # How many targets share it.
    targets: int = 1
    # In place of the user's own, once the attack is under way.
    morale: int | None = None

    def _weakened(self, amount: int) -> tuple[str, int]:
        """A reaction's name and number, after repeats and any flag against it."""
        label, amount = self.reaction.title(), amount * self.strength // 100
        label += " again" * (self.strength < 100)
        if (flag := _BREAKERS.get(self.reaction)) in self.attack.flags:
            label += f", against {flag.replace('-', ' ').title()}"
            amount = amount * self.user.house.broken_strength // 100
        return label, amount

    def accuracy(self) -> list[Term]:
        house, speed = self.user.house, attacks.speed(self.attack, self.user.house)
        morale = self.user.morale.value if self.morale is None else self.morale
        morale = abs(morale) if self.attack.tier == "finisher" else morale
        terms = [
            Term(f"Speed {speed:+}".replace("-", "−"), "+", _share(speed, house.speed_share)),
            Term(f"Morale {morale:+}".replace("-", "−"), "+", _share(morale, house.morale_share)),
        ]
        if self.reaction == "dodge":
            label, amount = self._weakened(house.dodge_chance)
            terms.append(Term(label, "+", -amount))
        elif self.reaction != "counter":
            terms.append(Term(self.reaction.title(), "+", house.open_chance))
        terms = [Term("Base", "=", house.base_chance), *(term for term in terms if term.value)]
        if not 0 < (chance := total(terms)) < HIT_DIE:
            terms.append(Term("Kept within 1 to 99", "=", max(1, min(HIT_DIE - 1, chance))))
        return terms

    def _percentages(self, barrage: int) -> list[tuple[str, int]]:
        house, flags, dark = self.user.house, self.attack.flags, self.target.sheet.darkness
        passives = active(self.user)
        forces = _extremes(bonus_terms(passives, "force")) if passives else ()
        found = [(term.label, max(LEAST_PERCENT, 100 + int(term.value))) for term in forces]
        if "banish" in flags:
            found.append(("Banish", house.banish_damage) if dark else ("Banish, and no Darkness", 0))
        if "purify" in flags and dark:
            found.append(("Purify", house.purify_damage))
        if "barrage" in flags:
            found.append(("Barrage", house.barrage_least + house.barrage_a_pip * (barrage - 1)))
        if self.targets > 1:
            found.append(("Splash", house.splash_damage))
        if self.reaction in ("brace", "cover"):
            label, less = self._weakened(
                house.brace_damage if self.reaction == "brace" else house.cover_damage
            )
            found.append((label, 100 - less))
        return found

    def damage(self, barrage: int = 1) -> Reckoning:
        """Rounded down once, at the end."""
        attack, house, mine, theirs = self.attack, self.user.house, self.user.sheet, self.target.sheet
        tenths = attacks.tenths(attack, house)
        names, force, guard = (
            (("Power", "Vigor"), mine.power, theirs.vigor)
            if attack.type == "physical"
            else (("Magic", "Spirit"), mine.magic, theirs.spirit)
        )
        terms = [
            Term(
                f"Level {tenths / 10:g} × {house.damage_a_level}",
                "=",
                plain((tenths * house.damage_a_level, 10)),
            )
        ]
        if force != guard:
            terms.append(Term(f"{names[0]} {force} against {names[1]} {guard}", "x", plain((force, guard))))
        times, over, harmless = tenths * house.damage_a_level * force, 10 * guard, attack.level == 0
        for label, percent in self._percentages(barrage):
            terms.append(Term(label, "x", plain((percent, 100))))
            times, over, harmless = times * percent, over * 100, harmless or percent == 0
        amount = 0 if harmless else max(1, times // over)
        if attack.tier == "free" and amount >= self.target.health.hp:
            amount = self.target.health.hp - 1
            terms.append(Term("A Free attack cannot KO", "=", amount))
        return amount, terms

    def forecast(self) -> Forecast:
        accuracy = tuple(self.accuracy())
        blows = [
            self.damage(face)
            for face in (range(1, BARRAGE_DIE + 1) if "barrage" in self.attack.flags else (1,))
        ]
        spread: dict[int, float] = {}
        for amount, _ in blows:
            spread[amount] = spread.get(amount, 0) + 1 / len(blows)
        (least, low), (most, high) = blows[0], blows[-1]
        return Forecast(total(accuracy), accuracy, spread, (least, tuple(low)), (most, tuple(high)))

    def counter(self) -> "Blow":
        """What a Counter gives back: a Free blow that needs no roll, with the better of the two stats."""
        house, mine, theirs = self.user.house, self.target.sheet, self.user.sheet
        physical = mine.power * theirs.spirit >= mine.magic * theirs.vigor
        level = house.counter_level * self.strength // 100
        back = Attack(
            id="counter", name="Counter", tier="free", level=level, type="physical" if physical else "magical"
        )
        return Blow(self.target, back, self.user)

    def counterblow(self) -> Reckoning:
        return self.counter().damage()
