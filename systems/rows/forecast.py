"""What an order would do, worked out with the rules' own terms. For the window and the AI."""

from bisect import bisect_left
from collections.abc import Iterator
from copy import copy
from itertools import chain, combinations, islice, pairwise
from math import fsum
from typing import NamedTuple

from msgspec.structs import replace

from components.effects import Recipient
from components.rows import Order, Outcome
from components.turn_order import Markers
from systems.core.amounts import dice_chances, dice_range
from systems.core.arithmetic import Term, total
from systems.effects.passives import comes_due
from systems.effects.resolver import PERCENTILE
from systems.mechanics.momentum import on_offer
from systems.mechanics.sanity import split
from systems.rows.acts import in_progress, luck_on_hand, marker_moves
from systems.rows.damage import cure_terms, damage_terms, healing_terms
from systems.rows.effects import TrueStrike, true_strike
from systems.rows.legality import liftable_statuses, recipients
from systems.rows.state import RowsState, RowsUnit
from systems.rows.statuses import Lift, lifted
from systems.rows.usage import LUCK_STEP, Usage, usage_of
from systems.turn_order.markers import follow, going_last, moving

MOST_NAMINGS = 64


class Forecast(NamedTuple):
    # The percentage of each outcome, before any LP.
    odds: dict[Outcome, int]
    # The least and the most damage or healing of each outcome. A miss has its Scratch.
    ranges: dict[Outcome, tuple[int, int]]
    # The terms of a plain hit, with the dice at their lowest and at their highest.
    low: tuple[Term, ...]
    high: tuple[Term, ...]
    # The blow's mean over every outcome.
    mean: float
    # The least and the most that True Strikes add to a hit.
    extra: tuple[int, int]

    @property
    def chance(self) -> int:
        return PERCENTILE - self.odds.get("miss", 0)


def planned(state: RowsState, order: Order) -> Usage:
    user = state.actor
    token = on_offer(state.momentum, user.identity, order.combo) if order.combo else None
    return usage_of(user, order, token.bonus if token else 0)


def odds_of(usage: Usage) -> dict[Outcome, int]:
    if usage.ability.kind == "other":
        return {"hit": PERCENTILE}
    cos, shift = usage.cos(), total(usage.roll_terms(0, 0))
    rolls = range(1 + shift, PERCENTILE + 1 + shift)
    # The best result goes to the lowest rolls and a miss to the highest, so the edges are found by halving.
    hits = bisect_left(rolls, True, key=lambda roll: usage.judge(roll, cos) in ("hit", "miss"))
    misses = bisect_left(rolls, True, key=lambda roll: usage.judge(roll, cos) == "miss")
    edges = pairwise((0, hits, misses, PERCENTILE))
    return {usage.judge(rolls[start], cos): end - start for start, end in edges if start < end}


def calculate(usage: Usage, target: RowsUnit, outcome: Outcome, rolled: int) -> tuple[int, tuple[Term, ...]]:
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


def _worn(target: RowsUnit, damage: str) -> RowsUnit:
    """The target with the wards that one blow leaves it."""
    barrier = 0 if damage == "supreme" else target.stance.barrier
    return replace(target, stance=replace(target.stance, bubble=0, barrier=barrier))


def true_strikes(usage: Usage, target: RowsUnit, on: Recipient = "target") -> tuple[int, int]:
    """The least and the most that the True Strikes of a hit take from its target, or from another foe."""
    return _true_strikes(usage, target, on, luckiest=False), _true_strikes(usage, target, on, luckiest=True)


def _true_strikes(usage: Usage, target: RowsUnit, on: Recipient, luckiest: bool) -> int:
    harms = usage.harms and not usage.cures(target)
    due = (p for p in usage.passives if harms and p.when == "hit" and comes_due(usage.user, p))
    effects = [
        *usage.effects_of(TrueStrike),
        *(e for p in due for e in p.effects if isinstance(e, TrueStrike)),
    ]
    extra, last = 0, usage.ability.damage if harms and on == "target" else None
    for effect in effects:
        reaches = effect.on == on and (not effect.units or target.id in effect.units)
        if reaches and (effect.chance > 0 if luckiest else effect.chance == PERCENTILE):
            weapon = usage.weapon_potency
            low, high = dice_range(effect.amount)
            rolled = max(0, effect.amount.flat + (high if luckiest else low))
            target, last = _worn(target, last) if last else target, effect.damage
            extra += true_strike(
                usage.user, target, "", weapon.flat if effect.base and weapon else rolled, last
            )[0]
    return extra


def losses(usage: Usage, target: RowsUnit, outcome: Outcome, amount: int) -> tuple[int, int]:
    """The HP and the SP that an amount from `calculate` takes."""
    if outcome == "miss":
        return amount, 0
    if usage.heals or usage.cures(target):
        return 0, 0
    return split(usage.user, target, usage.ability.damage, amount) if target.sanity else (amount, 0)


def blows(usage: Usage, target: RowsUnit, odds: dict[Outcome, int]) -> Iterator[tuple[Outcome, int, float]]:
    """Every amount that the blow itself could come to, with its outcome and its chance."""
    cures = usage.cures(target)
    for outcome, percent in odds.items():
        dice = usage.dice(outcome)
        bottom, top = dice_range(dice)
        low, high = (calculate(usage, target, outcome, rolled)[0] for rolled in (bottom, top))
        for rolled, chance in dice_chances(dice).items():
            # Each pip is one point, down to the floor that the lowest roll meets. Only a cure is scaled.
            amount = (
                calculate(usage, target, outcome, rolled)[0] if cures else max(low, high - (top - rolled))
            )
            yield outcome, amount, chance * percent / PERCENTILE


def forecast(usage: Usage, target: RowsUnit, odds: dict[Outcome, int] | None = None) -> Forecast:
    odds = odds or odds_of(usage)

    def ends(outcome: Outcome) -> list[tuple[int, tuple[Term, ...]]]:
        return [calculate(usage, target, outcome, rolled) for rolled in dice_range(usage.dice(outcome))]

    ranges = {outcome: (low[0], high[0]) for outcome in odds for low, high in [ends(outcome)]}
    mean = fsum(amount * chance for _, amount, chance in blows(usage, target, odds))
    least, most = ends("hit")
    return Forecast(odds, ranges, least[1], most[1], mean, true_strikes(usage, target))


def to_be_lifted(state: RowsState, usage: Usage) -> tuple[str, ...]:
    """The ids of the statuses that a hit would lift, of those that its recipients have now."""
    found = {
        status.id
        for effect in usage.all_effects()
        if isinstance(effect, Lift)
        for unit in recipients(state, usage, effect)
        for status in lifted(usage.user, unit, effect, effect.amount.flat, usage.order.lifts)
    }
    return tuple(sorted(found))


def lift_choices(state: RowsState, usage: Usage) -> dict[tuple[str, ...], tuple[str, ...]]:
    """Each different thing that it could lift, with the statuses to name for it. The first names none."""
    held = list(liftable_statuses(state, usage))
    most = max((effect.amount.flat for effect in usage.all_effects() if isinstance(effect, Lift)), default=0)
    namings = chain.from_iterable(
        combinations(held, size) for size in range(min(max(1, most), len(held)) + 1)
    )
    choices: dict[tuple[str, ...], tuple[str, ...]] = {}
    for names in islice(namings, MOST_NAMINGS):
        choices.setdefault(
            to_be_lifted(state, replace(usage, order=replace(usage.order, lifts=names))), names
        )
    return choices


def markers_after(state: RowsState, order: Order) -> Markers:
    """The markers once an order has been carried out, if it hits."""
    markers, actor = copy(state.markers), state.actor.id
    if order.verb == "reposition":
        follow(markers, going_last(markers, actor))
        markers.acting = None
    elif order.verb == "defend":
        follow(markers, moving(markers, actor, -1 if order.first and order.by != 0 else 0))
    elif order.ability:
        usage = planned(state, order)
        for unit, distance in marker_moves(state, usage, usage.targets):
            follow(markers, moving(markers, unit, distance))
    return markers


def luck_options(state: RowsState, asker: RowsUnit) -> list[tuple[int, Outcome]]:
    """The least LP, with its sign, for each result that would suit the asker better than the roll does."""
    usage, act = in_progress(state), state.act
    user = usage.user
    is_welcome = user.side == asker.side and (not usage.harms or usage.cures(asker))
    rolled, cos = total(usage.roll_terms(act.roll, act.luck)), usage.cos()
    outcomes = [usage.judge(rolled, cos)]
    options = []
    for spent in range(1, min(luck_on_hand(state, asker), 50) + 1):
        points = -spent if user is asker or is_welcome else spent
        if (outcome := usage.judge(rolled + points * LUCK_STEP, cos)) not in outcomes:
            outcomes.append(outcome)
            options.append((points, outcome))
    return options
