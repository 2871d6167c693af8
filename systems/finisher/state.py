"""A Finisher fight's units, and the sums of one attack against one reaction."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from components.finisher import Attack, FinisherRules, FinisherSheet, LastReaction, Mana, Reaction, Response
from components.morale import Morale
from systems.bouts.forecast import Forecast
from systems.bouts.harm import Calculation
from systems.bouts.rounds import LEAST_PERCENT
from systems.bouts.state import BoutState, BoutUnit, gather
from systems.core.arithmetic import Term, plain, total
from systems.core.world import World
from systems.effects.passives import active, bonus_terms
from systems.finisher import attacks

HIT_DIE, BARRAGE_DIE = 100, 20
_BREAKERS = {"dodge": "homing", "brace": "barrier-break"}
Terms = tuple[Term, ...]


class FinisherUnit(BoutUnit, eq=False):
    morale: Morale
    sheet: FinisherSheet
    mana: Mana
    guard: LastReaction
    house: FinisherRules


class FinisherState(BoutState[FinisherUnit], eq=False):
    response: Response


def finisher_state(world: World) -> FinisherState:
    return FinisherState(*gather(world, FinisherUnit), world.only(Response))


def _share(value: int, percent: int) -> int:
    """Rounded toward zero, so that a penalty is the mirror of its bonus."""
    return abs(value) * percent // 100 * (1 if value > 0 else -1)


def _extremes(terms: Iterable[Term]) -> list[Term]:
    """Changes to a stat do not add up: the best and the worst apply."""
    ordered = sorted(terms, key=lambda term: term.value)
    return [t for t in ordered[:1] if t.value < 0] + [t for t in ordered[-1:] if t.value > 0]


def strength_of(unit: FinisherUnit, reaction: Reaction) -> int:
    """The percentage of its worth that a reaction would have now."""
    table = unit.house.repeat_strength
    return table[min(unit.guard.repeats + 1, len(table) - 1) if unit.guard.last == reaction else 0]


@lru_cache(maxsize=4096)
def _weakened(
    attack: Attack, house: FinisherRules, reaction: Reaction, strength: int, amount: int
) -> tuple[str, int]:
    """A reaction's name and number, after repeats and any flag against it."""
    label, amount = reaction.title() + (" again" if strength < 100 else ""), amount * strength // 100
    if (flag := _BREAKERS.get(reaction)) in attack.flags:
        label += f", against {flag.replace('-', ' ').title()}"
        amount = amount * house.broken_strength // 100
    return label, amount


@lru_cache(maxsize=1024)
def _pull(name: str, value: int, percent: int) -> Terms:
    """What Speed or Morale adds to the chance to hit, if anything."""
    share = _share(value, percent)
    return (Term(f"{name} {value:+}".replace("-", "−"), "+", share),) if share else ()


@lru_cache(maxsize=4096)
def _steady_terms(
    attack: Attack, house: FinisherRules, reaction: Reaction, strength: int
) -> tuple[Terms, Terms]:
    """Those of the chance to hit that come before Morale's, and those that come after."""
    label, amount = reaction.title(), (house.open_chance if reaction != "counter" else 0)
    if reaction == "dodge":
        label, less = _weakened(attack, house, reaction, strength, house.dodge_chance)
        amount = -less
    speed = _pull("Speed", attacks.speed(attack, house), house.speed_share)
    return (Term("Base", "=", house.base_chance), *speed), (Term(label, "+", amount),) if amount else ()


@lru_cache(maxsize=4096)
def _raw_terms(
    tenths: int, written: int, a_level: int, names: tuple[str, str], force: int, guard: int
) -> Terms:
    """Those of the damage that come before any percentage."""
    name = "Level" if tenths == 10 * written else "Effective level"
    level = Term(f"{name} {tenths / 10:g} × {a_level}", "=", plain((tenths * a_level, 10)))
    stats = Term(f"{names[0]} {force} against {names[1]} {guard}", "x", plain((force, guard)))
    return (level,) if force == guard else (level, stats)


@lru_cache(maxsize=1024)
def _percent_term(label: str, percent: int) -> Term:
    return Term(label, "x", plain((percent, 100)))


class Blow(Struct, frozen=True):
    user: FinisherUnit
    attack: Attack
    target: FinisherUnit
    reaction: Reaction = "accept"
    strength: int = 100
    # How many targets share it.
    targets: int = 1
    # In place of the user's own, once the attack is under way.
    morale: int | None = None

    def accuracy(self) -> list[Term]:
        user, attack = self.user, self.attack
        morale = user.morale.value if self.morale is None else self.morale
        morale = abs(morale) if attack.tier == "finisher" else morale
        before, after = _steady_terms(attack, user.house, self.reaction, self.strength)
        terms = [*before, *_pull("Morale", morale, user.house.morale_share), *after]
        if not 0 < (chance := total(terms)) < HIT_DIE:
            terms.append(Term("Kept within 1 to 99", "=", max(1, min(HIT_DIE - 1, chance))))
        return terms

    def _percentages(self, barrage: int) -> list[tuple[str, int]]:
        house, flags, dark = self.user.house, self.attack.flags, self.target.sheet.darkness
        found = []
        held = self.user.passives
        if (held.own or held.statuses) and (forces := bonus_terms(active(self.user), "force")):
            found = [(term.label, max(LEAST_PERCENT, 100 + int(term.value))) for term in _extremes(forces)]
        if "banish" in flags:
            found.append(("Banish", house.banish_damage) if dark else ("Banish, and no Darkness", 0))
        if "purify" in flags and dark:
            found.append(("Purify", house.purify_damage))
        if "barrage" in flags:
            found.append(("Barrage", house.barrage_least + house.barrage_a_pip * (barrage - 1)))
        if self.targets > 1:
            found.append(("Splash", house.splash_damage))
        if self.reaction in ("brace", "cover"):
            full = house.brace_damage if self.reaction == "brace" else house.cover_damage
            label, less = _weakened(self.attack, house, self.reaction, self.strength, full)
            found.append((label, 100 - less))
        return found

    def damage(self, barrage: int = 1) -> Calculation:
        """Rounded down once, at the end."""
        attack, house, mine, theirs = self.attack, self.user.house, self.user.sheet, self.target.sheet
        tenths = attacks.tenths(attack, house)
        names, force, guard = (
            (("Power", "Vigor"), mine.power, theirs.vigor)
            if attack.type == "physical"
            else (("Magic", "Spirit"), mine.magic, theirs.spirit)
        )
        terms = [*_raw_terms(tenths, attack.level, house.damage_a_level, names, force, guard)]
        times, over, harmless = tenths * house.damage_a_level * force, 10 * guard, attack.level == 0
        for label, percent in self._percentages(barrage):
            terms.append(_percent_term(label, percent))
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

    def counterblow(self) -> Calculation:
        return self.counter().damage()
