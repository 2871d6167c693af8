"""The Free attacks that the AI thinks of improvising."""

from collections.abc import Iterator, Sequence
from math import fsum

from systems.finisher import attacks, orders
from systems.finisher.state import FinisherUnit


def _strongest_level(unit: FinisherUnit) -> int:
    return next(
        level
        for level in range(attacks.MOST_LEVELS["free"], 0, -1)
        if attacks.mana(orders.improvised(f"level {level}"), unit.house) <= unit.mana.value
    )


def recipes(unit: FinisherUnit, foes: Sequence[FinisherUnit]) -> Iterator[str]:
    """A few at the strongest level that it can pay for, and a few at the strongest that costs nothing."""
    sheet = unit.sheet
    magical = fsum(sheet.magic / foe.sheet.spirit - sheet.power / foe.sheet.vigor for foe in foes) > 0
    # A reach that few foes have is seldom Countered.
    melee, ranged = (
        sum(any(own.reach == reach for own in foe.sheet.attacks) for foe in foes)
        for reach in ("melee", "ranged")
    )
    kind = (" magical" if magical else "") + (" ranged" if ranged < melee else "")
    banish = ["banish"] if any(foe.sheet.darkness for foe in foes) else []
    if (level := _strongest_level(unit)) > attacks.EFFORTLESS:
        for flags in ("power", "homing barrier-break", *banish, *(["splash"] if len(foes) > 1 else [])):
            yield f"level {level} {flags}{kind}"
    for flags in ("power", "exhausted", "psych"):
        yield f"level {attacks.EFFORTLESS} {flags}{kind}"
