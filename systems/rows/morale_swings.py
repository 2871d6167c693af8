"""Morale lent to rows: what swings it, and a Finisher's aftermath."""

from systems.rows.state import RowsState
from systems.rows.usage import Usage


def attack_swing(state: RowsState, usage: Usage, targets: tuple[str, ...], struck: tuple[str, ...]) -> int:
    """Once an attack on foes, however many it has."""
    swings = state.encounter.swings
    foes = [name for name in targets if state.units[name].side != usage.user.side]
    if not (usage.harms and foes):
        return 0
    return swings.hit if any(name in struck for name in foes) else -swings.miss
