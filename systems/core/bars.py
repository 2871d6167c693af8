"""The one place where HP and SP change."""

from systems.core.units import Unit


def shift(unit: Unit, hp: int, sp: int) -> tuple[int, int, int | None, int]:
    """Add to the bars, within their bounds. Returns HP, its real change, SP and its real change."""
    health, sanity = unit.health, unit.sanity
    if hp:
        if not 0 <= health.hp + hp <= health.maximum:
            hp = within(hp, health.hp, health.maximum)
        health.hp += hp
    if sanity is None:
        return health.hp, hp, None, 0
    if sp:
        if not 0 <= sanity.sp + sp <= sanity.maximum:
            sp = within(sp, sanity.sp, sanity.maximum)
        sanity.sp += sp
    return health.hp, hp, sanity.sp, sp


def within(change: int, now: int, maximum: int) -> int:
    """As much of a change as keeps a bar between 0 and its maximum."""
    after = now + change
    return -now if after < 0 else maximum - now if after > maximum else change
