"""Forecasts of a blow, kept between decisions: most meet a known attack on known defences."""

from collections.abc import Hashable
from functools import lru_cache
from math import fsum

from msgspec import Struct

from components.effects import Effect
from components.rows import Outcome
from systems.core.amounts import dice_mean, dice_range
from systems.core.arithmetic import total
from systems.rows.damage import LEAST, dealt_terms
from systems.rows.forecast import odds_of
from systems.rows.settled_effects import Modifier
from systems.rows.usage import Usage

# Each outcome with its percentage.
Odds = tuple[tuple[Outcome, int], ...]
# Each outcome but a miss, with the least and the most that it comes to before the target's defences.
Spans = tuple[tuple[Outcome, int, int], ...]
_NEEDS_A_HIT = ("target", "another")
_DODGED_PER_LP = 3
MOST_KEPT = 4096


class Roll(Struct, frozen=True, cache_hash=True):
    odds: Odds
    spans: Spans


class Attempt(Struct, frozen=True):
    """What a use of an ability is like, whoever its target is."""

    roll: Roll
    # The effects that need a hit, and the others.
    riders: tuple[Effect, ...]
    extras: tuple[Effect, ...]
    # The momentum that it leaves, with its bonus, and its MP.
    makes: tuple[str, int] | None
    cost: int


class Blow(Struct, frozen=True):
    """What an attempt does to one target, before its effects."""

    # Each outcome with its chance, and the least and the most that it comes to.
    results: tuple[tuple[Outcome, float, int, int], ...]
    # The chance that it does not miss.
    lands: float
    mean: float
    most: int


_attempts: dict[Hashable, Attempt] = {}


def attempt_of(usage: Usage) -> Attempt:
    key = usage.recipe, usage.boosts, usage.bonus
    if known := _attempts.get(key):
        return known
    if len(_attempts) >= MOST_KEPT:
        _attempts.clear()
    effects = [effect for _, effect in usage.sources if not isinstance(effect, Modifier)]
    moments = ("declare", "hit") if usage.harms else ("declare",)
    fired = [p for p in usage.passives if p.when in moments and p.every == 1 and not p.once]
    effects += [effect for passive in fired for effect in passive.effects]
    outcomes: tuple[Outcome, ...] = ("hit", "critical" if usage.ability.kind == "technique" else "burst")
    spans = tuple([_span(usage, outcome) for outcome in outcomes]) if usage.potency() else ()
    attempt = _attempts[key] = Attempt(
        _shared(Roll(tuple(odds_of(usage).items()), spans)),
        riders=tuple([effect for effect in effects if effect.on in _NEEDS_A_HIT]),
        extras=tuple([effect for effect in effects if effect.on not in _NEEDS_A_HIT]),
        makes=usage.makes(),
        cost=usage.cost(),
    )
    return attempt


@lru_cache(maxsize=MOST_KEPT)
def _shared(roll: Roll) -> Roll:
    """One object for equal rolls, which `blow_of` can then tell at a glance."""
    return roll


def _span(usage: Usage, outcome: Outcome) -> tuple[Outcome, int, int]:
    """The widest range that is centred on the mean. Only dropped dice make it narrower than all."""
    dice = usage.dice(outcome)
    dealt = dealt_terms(usage.passives, usage.ability.damage) if usage.harms else ()
    flat = total((*usage.potency_terms(outcome, 0), *dealt))
    (low, high), twice = dice_range(dice), round(2 * dice_mean(dice))
    return outcome, flat + max(low, twice - high), flat + min(high, twice - low)


@lru_cache(maxsize=4 * MOST_KEPT)
def blow_of(roll: Roll, taken: int, scratch: int, lp: int) -> Blow:
    """`taken` is what the target adds to a hit. With `lp`, it turns some hits into misses."""
    percents = dict(roll.odds)
    if dodged := min(percents.get("hit", 0), _DODGED_PER_LP * lp):
        percents["hit"], percents["miss"] = percents["hit"] - dodged, percents.get("miss", 0) + dodged
    ends = {outcome: (max(LEAST, low + taken), max(LEAST, high + taken)) for outcome, low, high in roll.spans}
    ends["miss"] = scratch, scratch
    results = tuple([(each, percent / 100, *ends.get(each, (0, 0))) for each, percent in percents.items()])
    return Blow(
        results,
        lands=1 - percents.get("miss", 0) / 100,
        mean=fsum([chance * (low + high) / 2 for _, chance, low, high in results]),
        most=max([high for _, _, _, high in results]),
    )
