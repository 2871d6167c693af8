"""What one use of an ability is worth, and whom it is best used on."""

from math import fsum
from typing import NamedTuple

from components.effects import Amount
from components.rows import Outcome
from game.ai.rows.effects import COMBO, effect_worth, mp_price
from game.ai.rows.outlook import Outlook
from systems.core.amounts import dice_mean, dice_range
from systems.core.arithmetic import total
from systems.rows.forecast import calculate, losses, odds_of
from systems.rows.settled_effects import Modifier
from systems.rows.state import RowsUnit
from systems.rows.usage import Usage

_NEEDS_A_HIT = ("target", "another")
_DODGED_PER_LP = 3


class Plan(NamedTuple):
    worth: float
    usage: Usage
    targets: list[RowsUnit]


def _about_the_mean(dice: Amount, more: int) -> tuple[int, int]:
    """The widest range of totals that is centred on the mean. Only dropped dice make it narrower than all."""
    (low, high), twice = dice_range(dice), round(2 * dice_mean(dice))
    return more + max(low, twice - high), more + min(high, twice - low)


class Appraisal:
    """Works out each target's damage once, for a plain hit's top roll, and derives other results from it."""

    def __init__(self, outlook: Outlook, usage: Usage) -> None:
        self._outlook, self._usage = outlook, usage
        self._effects = [effect for _, effect in usage.sources if not isinstance(effect, Modifier)]
        self._has_potency = usage.potency() is not None
        self._top = dice_range(usage.dice("hit"))[1]
        self._steps: dict[Outcome, tuple[int, int]] = {"hit": _about_the_mean(usage.dice("hit"), -self._top)}

    def _step(self, outcome: Outcome) -> tuple[int, int]:
        if outcome not in self._steps:
            usage = self._usage
            more = total(usage.potency_terms(outcome, 0)) - total(usage.potency_terms("hit", 0)) - self._top
            self._steps[outcome] = _about_the_mean(usage.dice(outcome), more)
        return self._steps[outcome]

    def on(self, target: RowsUnit, odds: dict[Outcome, int]) -> float:
        outlook, usage = self._outlook, self._usage
        sign = 1 if target.side == outlook.me.side else -1
        riders = fsum(effect_worth(outlook, usage, e, target) for e in self._effects if e.on in _NEEDS_A_HIT)
        top = calculate(usage, target, "hit", self._top)[0]
        worth = 0.0
        for outcome, percent in odds.items():
            if outcome == "miss":
                scratch = calculate(usage, target, outcome, 0)[0]
                worth -= percent * sign * outlook.harm(target, scratch, scratch) if scratch else 0
            elif not self._has_potency:
                worth += percent * riders
            else:
                low, high = (max(1, top + step) for step in self._step(outcome))
                if usage.heals:
                    worth += percent * (sign * outlook.relief(target, (low + high) / 2) + riders)
                elif target.sanity and usage.ability.damage in ("white", "black"):
                    worth += percent * (riders + sign * self._on_a_mind(target, outcome, low, high))
                else:
                    worth += percent * (
                        (riders if low < target.health.hp else 0) - sign * outlook.harm(target, low, high)
                    )
        return worth / 100

    def _on_a_mind(self, target: RowsUnit, outcome: Outcome, low: int, high: int) -> float:
        """What White or Black is worth to its target's side."""
        outlook, usage = self._outlook, self._usage
        if usage.cures(target):
            return outlook.calm(
                target, calculate(usage, target, outcome, int(dice_mean(usage.dice(outcome))))[0]
            )
        (hp, sp), (most_hp, most_sp) = (losses(usage, target, outcome, amount) for amount in (low, high))
        body = outlook.harm(target, hp, most_hp) if most_hp else 0.0
        mind = outlook.shock(target, sp, most_sp) if most_sp else 0.0
        # Only one of its two bars can be the end of it.
        return -max(body, mind) - 0.3 * min(body, mind)

    def besides(self) -> float:
        """What happens whoever is hit, less what it costs."""
        outlook, usage = self._outlook, self._usage
        user = usage.user
        worth = fsum(effect_worth(outlook, usage, e, user) for e in self._effects if e.on not in _NEEDS_A_HIT)
        if usage.ability.momentum or usage.order.verb == "attack":
            made = usage.makes()
            worth += 0.6 * (COMBO + made[1]) if made and made[0] in outlook.wanted else 0
        if cost := usage.cost():
            # A healer keeps enough for one more healing.
            kept = min((a.mp for a in user.kit.abilities if a.damage == "heal" and a.mp), default=0)
            eats_into_it = not usage.heals and user.reserves.mp - cost < kept <= user.reserves.mp
            worth -= (
                cost * mp_price(outlook, user) + (outlook.horizon if eats_into_it else 0) * outlook.caution
            )
        return worth - 0.4 * outlook.horizon * (bool(usage.order.combo) + usage.lp_cost()) / 2


def _after_luck(usage: Usage, odds: dict[Outcome, int], target: RowsUnit) -> dict[Outcome, int]:
    """A hero with LP turns some of a monster's hits into misses."""
    if usage.user.side == "player" or target.side == "enemy" or usage.ability.kind == "other":
        return odds
    dodged = min(odds.get("hit", 0), _DODGED_PER_LP * target.reserves.lp)
    return {**odds, "hit": odds.get("hit", 0) - dodged, "miss": odds.get("miss", 0) + dodged}


def appraise(outlook: Outlook, usage: Usage, targets: list[RowsUnit]) -> Plan:
    appraisal, odds = Appraisal(outlook, usage), odds_of(usage)
    ranked = sorted(
        ((appraisal.on(unit, _after_luck(usage, odds, unit)), unit) for unit in targets),
        key=lambda pair: -pair[0],
    )
    chosen = [ranked[0], *(pair for pair in ranked[1 : usage.ability.targets] if pair[0] > 0)]
    return Plan(fsum(worth for worth, _ in chosen) + appraisal.besides(), usage, [unit for _, unit in chosen])
