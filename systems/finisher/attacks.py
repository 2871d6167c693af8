"""What an attack costs and how fast and strong it is, and whether it may be built at all."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from components.finisher import Attack, FinisherRules, Tier
from systems.core.arithmetic import Term, total
from systems.core.text import count

ALLOTMENTS: dict[Tier, int] = {"free": 1, "special": 3, "finisher": 5}
MOST_LEVELS: dict[Tier, int] = {"free": 7, "special": 10, "finisher": 15}
# Levels up to this cost no Mana, and a Finisher is above it.
EFFORTLESS = 3
MOST_OVER, MOST_STACKED, MOST_SPEED = 3, 4, 50
TIER_NAMES = {"free": "Free attack", "special": "Special", "finisher": "Finisher"}


def allotment(attack: Attack) -> int:
    return ALLOTMENTS["finisher" if attack.demoted else attack.tier]


def levels(attack: Attack) -> range:
    least = EFFORTLESS + 1 if attack.tier == "finisher" else 0
    return range(least, MOST_LEVELS["finisher" if attack.demoted else attack.tier] + 1)


def problems(attack: Attack) -> Iterator[tuple[str, str]]:
    """Each rule that an attack breaks, after the key that breaks it."""
    tier, allowed, held = TIER_NAMES[attack.tier], levels(attack), Counter(attack.flags)
    if attack.level not in allowed:
        unless = (
            ", unless it is a demoted Finisher" if attack.tier == "special" and not attack.demoted else ""
        )
        yield "level", f"a {tier} is of level {allowed[0]} to {allowed[-1]}, not {attack.level}{unless}"
    if attack.demoted and attack.tier != "special":
        yield "demoted", "only a Special can be a demoted Finisher"
    for flag, times in held.items():
        if times > (MOST_STACKED if flag in ("power", "speed") else 1):
            most = f"at most {MOST_STACKED} times" if flag in ("power", "speed") else "only once"
            yield "flags", f"the {flag} flag can be taken {most}"
    for first, second in (("power", "speed"), ("banish", "purify")):
        if first in held and second in held:
            yield "flags", f"the {first} and {second} flags cannot be taken together"
    taken, slots = len(attack.flags), allotment(attack)
    if taken > slots + MOST_OVER:
        yield "flags", f"a {tier} holds at most {slots + MOST_OVER} flags, not {taken}"
    elif taken > slots and ("power" in held or "speed" in held):
        yield (
            "flags",
            f"with a power or speed flag, a {tier} keeps to its allotment of {count(slots, 'flag')}",
        )


def _stacked(table: tuple[int, ...], times: int) -> int:
    """The builder asks about attacks with too many flags, too."""
    return table[min(times, len(table)) - 1] if times > 0 else 0


def mana_terms(attack: Attack, house: FinisherRules) -> list[Term]:
    cost = max(0, attack.level - EFFORTLESS) * house.mana_a_level
    terms = [Term(f"Level {attack.level}", "=", cost)]
    if attack.tier == "free" and cost:
        terms.append(Term("Free discount", "+", cost * (100 - house.free_discount) // 100 - cost))
    if attack.demoted and (over := attack.level - MOST_LEVELS["special"]) > 0:
        terms.append(Term("Demoted, over level 10", "+", over * house.demoted_mana_a_level))
    if "bind-break" in attack.flags:
        terms.append(Term("Bind Break", "+", house.bind_break_mana))
    return terms


@lru_cache(maxsize=1024)
def mana(attack: Attack, house: FinisherRules) -> int:
    return total(mana_terms(attack, house))


def speed_terms(attack: Attack, house: FinisherRules) -> list[Term]:
    empty, terms = allotment(attack) - len(attack.flags), [Term("Base", "=", 0)]
    if empty > 0:
        terms.append(Term(count(empty, "empty slot"), "+", empty * house.empty_slot_speed))
    elif empty < 0:
        terms.append(
            Term(f"{count(-empty, 'flag')} over", "+", -_stacked(house.over_allotment_speed, -empty))
        )
    for flag, sign in (("speed", 1), ("power", -1)):
        if times := attack.flags.count(flag):
            terms.append(Term(f"{flag.title()} ×{times}", "+", sign * _stacked(house.flag_speed, times)))
    if abs(found := total(terms)) > MOST_SPEED:
        terms.append(Term("The limit", "=", MOST_SPEED if found > 0 else -MOST_SPEED))
    return terms


@lru_cache(maxsize=1024)
def speed(attack: Attack, house: FinisherRules) -> int:
    return total(speed_terms(attack, house))


@lru_cache(maxsize=1024)
def tenths(attack: Attack, house: FinisherRules) -> int:
    """The effective level, in tenths. Level 0 stays harmless."""
    up, down = (_stacked(house.flag_tenths, attack.flags.count(flag)) for flag in ("power", "speed"))
    return max(0, attack.level * 10 + up - down) if attack.level else 0


def threshold(attack: Attack, house: FinisherRules) -> int:
    from_level = min(100, house.threshold_base + house.threshold_a_level * attack.level)
    return from_level if attack.threshold is None else attack.threshold


def demote(attack: Attack, lowered: bool) -> Attack:
    """A Finisher as a Special: unchanged, or lowered so that it costs no extra."""
    level = min(attack.level - 1, MOST_LEVELS["special"]) if lowered else attack.level
    return replace(attack, tier="special", demoted=True, level=level, threshold=None)
