"""The d10 race between successes and failures: its dice, its wounds and its exact odds."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal

from game.campaign.heroes.profile import Profile
from game.campaign.heroes.wounds import Bars
from game.campaign.model.state import Die
from game.campaign.model.stops import Check, Encounter
from game.scenario.validate.fields import ratio
from systems.core.arithmetic import Term, total
from systems.zobo.damage import Factors, calculate, level_factor
from systems.zobo.stats import EX_ABOVE, stat_level

SIDES = 10
Verdict = Literal["success", "failure", "death", "madness"]
_TASK_STATS = {"physical": "fortitude", "mental": "prudence", "social": "temperance"}


class CheckAttempt:
    """One hero's try at a check, worked out once for the forecast and the roll alike."""

    def __init__(self, profile: Profile, check: Check, place: Encounter) -> None:
        self.check, self.danger, bars = check, place.danger, Bars(profile)
        stats = ["temperance", _TASK_STATS[check.kind]]
        if check.kind == "social" and profile.file.options.social_temperance == "once":
            stats.pop()
        self.terms = [Term(f"{stat.title()} level", "+", stat_level(profile.stat(stat))) for stat in stats]
        self.bonus = total(self.terms)
        self.rerolls = int(profile.stat("temperance") > EX_ABOVE)
        self.maxima = bars.maximum("hp"), bars.maximum("sp")
        self._start = bars.value("hp"), bars.value("sp")
        self.harm, self.harm_terms = _harm(profile, place, self.maxima[0])

    @property
    def needed(self) -> int:
        """The least face that passes. It may be off the die at either end."""
        return self.check.difficulty - self.bonus + 1

    def bars_after(self, failures: int) -> tuple[int, int]:
        color, harm = self.danger.color if self.danger else "", self.harm * failures
        hp = self._start[0] - (0 if color == "white" else harm)
        sp = self._start[1] - (harm if color in ("white", "black") else 0)
        return max(0, min(self.maxima[0], hp)), max(0, min(self.maxima[1], sp))

    def _verdict(self, successes: int, failures: int) -> Verdict | None:
        hp, sp = self.bars_after(failures)
        if not (hp and sp):
            return "madness" if hp else "death"
        if failures >= self.check.failures:
            return "failure"
        return "success" if successes >= self.check.successes else None

    def verdict(self, dice: Sequence[Die]) -> Verdict | None:
        return self._verdict(*score(dice))

    def roll(self, roll: Callable[[int], int]) -> list[Die]:
        dice: list[Die] = []
        while self.verdict(dice) is None:
            face = roll(SIDES)
            passed = face >= self.needed
            dice.append(Die(face, passed, not passed and sum(die.void for die in dice) < self.rerolls))
        return dice

    def odds(self) -> dict[Verdict, Fraction]:
        passes = Fraction(max(0, min(SIDES, SIDES + 1 - self.needed)), SIDES)
        ends: dict[Verdict, Fraction] = dict.fromkeys(("success", "failure", "death", "madness"), Fraction())
        # By successes, and by failed dice with the void one among them.
        open_races = {(0, 0): Fraction(1)}
        while open_races:
            later: dict[tuple[int, int], Fraction] = {}
            for (successes, misses), chance in open_races.items():
                if verdict := self._verdict(successes, max(0, misses - self.rerolls)):
                    ends[verdict] += chance
                    continue
                for race, step in (((successes + 1, misses), passes), ((successes, misses + 1), 1 - passes)):
                    later[race] = later.get(race, 0) + chance * step
            open_races = later
        return ends


def score(dice: Sequence[Die]) -> tuple[int, int]:
    counts = Counter(die.passed for die in dice if not die.void)
    return counts[True], counts[False]


def percent(chance: Fraction) -> str:
    """Never rounded to 0% or to 100%."""
    if 0 < chance < Fraction(1, 1000) or Fraction(999, 1000) < chance < 1:
        return "<0.1%" if chance < 0.5 else ">99.9%"
    return f"{float(chance * 100):.1f}".removesuffix(".0") + "%"


def _harm(profile: Profile, place: Encounter, max_hp: int) -> tuple[int, tuple[Term, ...]]:
    """The grid's own calculation of a hit."""
    if (danger := place.danger) is None:
        return 0, ()
    hero = profile.hero
    factors: Factors = (("Suit resistance", ratio(hero.resist[danger.color])),)
    if danger.level:
        label = f"Level {danger.level} against suit {hero.suit_level}"
        factors += ((label, level_factor(danger.level, hero.suit_level, linear=False)),)
    factors += tuple((toll.name, ratio(toll.taken)) for toll in profile.resists(danger.color, place.figure))
    factors = tuple(factor for factor in factors if factor[1][0] != factor[1][1])
    return calculate(
        danger.color, danger.damage, (), factors, max_hp, any(not top for _, (top, _) in factors)
    )
