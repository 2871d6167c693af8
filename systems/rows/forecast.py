"""What an order would do, worked out with the rules' own terms. For the window and the AI."""

from collections import Counter
from copy import copy
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

from msgspec.structs import replace

from components.rows import Order, Outcome
from components.turn_order import Markers
from systems.core.arithmetic import Term, total
from systems.effects.vocabulary import PERCENTILE
from systems.mechanics.momentum import on_offer
from systems.mechanics.sanity import split
from systems.rows.acts import in_progress, luck_on_hand, marker_moves
from systems.rows.damage import cure_terms, damage_terms, healing_terms
from systems.rows.field import Combatant, Field
from systems.rows.usage import Usage, usage_of
from systems.rows.verbs import true_strike
from systems.turn_order.markers import follow, going_last, moving

MOST_SUMMED, POINTS = 20_000, 400


class Forecast(NamedTuple):
    # The percentage of each outcome, before any LP.
    odds: dict[Outcome, int]
    # The least and the most damage or healing of each outcome. A miss has its Scratch.
    ranges: dict[Outcome, tuple[int, int]]
    # The terms of a plain hit, with the dice at their lowest and at their highest.
    low: tuple[Term, ...]
    high: tuple[Term, ...]
    # The mean over every outcome, and the chance from 0 to 1 that the target is Dazed.
    mean: float
    daze: float
    # What the True Strikes that are sure to follow a hit add to it.
    extra: int
    # The chance from 0 to 1 that the blow empties the target's SP.
    madness: float = 0

    @property
    def chance(self) -> int:
        return PERCENTILE - self.odds.get("miss", 0)


def planned(field: Field, order: Order) -> Usage:
    user = field.actor
    token = on_offer(field.momentum, user.identity, order.combo) if order.combo else None
    return usage_of(user, order, token.bonus if token else 0)


def odds_of(usage: Usage) -> dict[Outcome, int]:
    if usage.ability.kind == "other":
        return {"hit": PERCENTILE}
    cos, shift = total(usage.cos_terms()), total(usage.roll_terms(0, 0))
    return dict(Counter(usage.judge(roll + shift, cos) for roll in range(1, PERCENTILE + 1)))


def _bell(number: int, sides: int) -> dict[int, float]:
    """Evenly likely totals from the normal curve, for dice too many to sum in a frame."""
    curve = NormalDist(number * (sides + 1) / 2, (number * (sides * sides - 1) / 12) ** 0.5 or 1e-9)
    totals = (round(curve.inv_cdf((point + 0.5) / POINTS)) for point in range(POINTS))
    counts = Counter(max(number, min(number * sides, value)) for value in totals)
    return {value: times / POINTS for value, times in counts.items()}


@lru_cache(maxsize=256)
def _sums(number: int, sides: int) -> dict[int, float]:
    """The chance of each total of some dice."""
    if number * number * sides > MOST_SUMMED:
        return _bell(number, sides)
    chances = {0: 1.0}
    for _ in range(number):
        before, chances, window = chances, {}, 0.0
        for value in range(min(before) + 1, max(before) + sides + 1):
            window += before.get(value - 1, 0) - before.get(value - 1 - sides, 0)
            chances[value] = window / sides
    return chances


def reckon(usage: Usage, target: Combatant, outcome: Outcome, rolled: int) -> tuple[int, tuple[Term, ...]]:
    if outcome == "miss":
        scratch = usage.ability.scratch
        return true_strike(usage.user, target, "Scratch", scratch, "physical") if scratch else (0, ())
    if usage.potency() is None:
        return 0, ()
    potency = usage.potency_terms(outcome, rolled)
    if usage.heals:
        return healing_terms(potency, target)
    if target.sanity and usage.cures(target):
        return cure_terms(potency, usage.user)
    return damage_terms(potency, usage.passives, target, usage.ability.damage)


def _worn(target: Combatant, damage: str) -> Combatant:
    """The target with the wards that one blow leaves it."""
    barrier = 0 if damage == "supreme" else target.stance.barrier
    return replace(target, stance=replace(target.stance, bubble=0, barrier=barrier))


def _true_strikes(usage: Usage, target: Combatant) -> int:
    harms = usage.harms and not usage.cures(target)
    sure = (p for p in usage.passives if p.when == "hit" and p.every == 1 and not p.once and harms)
    effects = [*usage.effects("true-strike"), *(e for p in sure for e in p.effects if e.do == "true-strike")]
    extra, last = 0, usage.ability.damage if harms else None
    for effect in effects:
        if effect.chance == PERCENTILE and effect.on == "target" and not effect.amount.dice:
            weapon = (usage.tool and usage.tool.potency) or usage.user.kit.weapons[0].potency
            amount = weapon.flat if effect.base and weapon else effect.amount.flat
            target, last = _worn(target, last) if last else target, effect.damage or "physical"
            extra += true_strike(usage.user, target, "", amount, last)[0]
    return extra


def losses(usage: Usage, target: Combatant, outcome: Outcome, amount: int) -> tuple[int, int]:
    """The HP and the SP that an amount from `reckon` takes."""
    if outcome == "miss":
        return amount, 0
    if usage.heals or usage.cures(target):
        return 0, 0
    return split(usage.user, target, usage.ability.damage, amount) if target.sanity else (amount, 0)


def forecast(usage: Usage, target: Combatant, odds: dict[Outcome, int] | None = None) -> Forecast:
    odds, extra = odds or odds_of(usage), _true_strikes(usage, target)
    ranges: dict[Outcome, tuple[int, int]] = {}
    mean = daze = madness = 0.0
    cures, sp = usage.cures(target), target.sanity.sp if target.sanity else 0
    for outcome, percent in odds.items():
        number, sides = (0, 0) if outcome == "miss" else usage.dice(outcome)
        low, high = (reckon(usage, target, outcome, rolled)[0] for rolled in (number, number * sides))
        ranges[outcome] = low, high
        for rolled, chance in _sums(number, sides).items():
            # Each pip is one point, down to the floor that the lowest roll meets.
            amount = max(low, high - (number * sides - rolled))
            amount = reckon(usage, target, outcome, rolled)[0] if cures else amount
            harm, shock = losses(usage, target, outcome, amount)
            harm += extra * (outcome != "miss")
            madness += chance * percent / PERCENTILE * (0 < sp <= shock and harm < target.health.hp)
            mean += amount * chance * percent / PERCENTILE
            daze += chance * percent / PERCENTILE * (0 < target.health.hp <= harm)
    number, sides = usage.dice("hit")
    least, most = (reckon(usage, target, "hit", rolled)[1] for rolled in (number, number * sides))
    return Forecast(odds, ranges, least, most, mean, daze, extra, madness)


def markers_after(field: Field, order: Order) -> Markers:
    """The markers once an order has been carried out, if it hits."""
    markers, actor = copy(field.markers), field.actor.id
    if order.verb == "reposition":
        follow(markers, going_last(markers, actor))
        markers.acting = None
    elif order.verb == "defend":
        follow(markers, moving(markers, actor, -1 if order.first and order.by != 0 else 0))
    elif order.ability:
        usage = planned(field, order)
        for unit, distance in marker_moves(field, usage, usage.targets):
            follow(markers, moving(markers, unit, distance))
    return markers


def luck_options(field: Field, asker: Combatant) -> list[tuple[int, Outcome]]:
    """The least LP, with its sign, for each result that would suit the asker better than the roll does."""
    usage, act = in_progress(field), field.act
    user = usage.user
    is_welcome = user.side == asker.side and (not usage.harms or usage.cures(asker))
    outcomes = [usage.outcome(act.roll, act.luck)]
    options = []
    for spent in range(1, min(luck_on_hand(field, asker), 50) + 1):
        points = -spent if user is asker or is_welcome else spent
        if (outcome := usage.outcome(act.roll, act.luck + points)) not in outcomes:
            outcomes.append(outcome)
            options.append((points, outcome))
    return options
