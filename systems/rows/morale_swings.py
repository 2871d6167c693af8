"""Morale lent to rows: what swings it, and a Finisher's aftermath."""

from collections.abc import Iterator

from systems.core.world import World
from systems.mechanics import morale
from systems.rows.state import RowsState, RowsUnit, rows_state
from systems.rows.usage import Usage


def wound_swings(state: RowsState, target: RowsUnit, amount: int) -> Iterator[tuple[RowsUnit, int, str]]:
    """Of a loss of HP, before it is taken."""
    swings = state.encounter.swings
    if amount >= target.health.hp:
        allies = (unit for unit in state.standing(target.side) if unit is not target)
        yield from ((ally, -swings.fall, "An ally falls") for ally in allies)
    elif amount:
        yield target, *morale.hurt(target, amount, swings.hurt, swings.desperate_below, swings.desperate)


def attack_swing(state: RowsState, usage: Usage, targets: tuple[str, ...], struck: tuple[str, ...]) -> int:
    """Once an attack on foes, however many it has."""
    swings = state.encounter.swings
    foes = [name for name in targets if state.units[name].side != usage.user.side]
    if not (usage.harms and foes):
        return 0
    return swings.hit if any(name in struck for name in foes) else -swings.miss


def call_finisher(world: World, user: RowsUnit, name: str, threshold: int) -> None:
    """It is barred from another at once, though its Morale is reset last."""
    morale.call(world, user, name, threshold)
    if user.morale:
        user.morale.fired_in = world.index(rows_state).markers.round


def after_ability(world: World, usage: Usage) -> None:
    state, user = world.index(rows_state), usage.user
    if usage.ability.threshold is not None:
        for target in (state.units[name] for name in usage.targets):
            if target.side != user.side and not target.dazed:
                morale.survive(world, target)
        morale.spend(world, user, state.markers.round)
    elif not user.dazed:
        swing = attack_swing(state, usage, usage.targets, state.act.struck)
        morale.change(world, user, swing, "A hit" if swing > 0 else "A miss")
