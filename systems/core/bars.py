"""The one place where HP and SP change."""

from systems.core.units import Unit


def shift(unit: Unit, hp: int, sp: int) -> tuple[int, int, int | None, int]:
    """Add to the bars, within their bounds. Returns HP, its real change, SP and its real change."""
    health, sanity = unit.health, unit.sanity
    before = health.hp
    if hp:
        health.hp = max(0, min(health.maximum, before + hp))
    if sanity is None:
        return health.hp, health.hp - before, None, 0
    mind = sanity.sp
    if sp:
        sanity.sp = max(0, min(sanity.maximum, mind + sp))
    return health.hp, health.hp - before, sanity.sp, sanity.sp - mind
