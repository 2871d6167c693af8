"""Charges, cooldowns, and the gates that mechanics put on abilities."""

from components.grid import Ability
from systems.core.world import World
from systems.effects.passives import unmet
from systems.objectives.base import HOLDER, Words, clause
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import WoundUp
from systems.zobo.legality import Barred, max_charges


def charge(world: World, unit: GridUnit, amount: int) -> None:
    unit.ready.charges = min(max_charges(unit.sheet), unit.ready.charges + amount)
    world.emit(WoundUp(unit.identity.id, unit.ready.charges))


def start_cooldown(board: Board, unit: GridUnit, ability: Ability) -> None:
    if ability.cooldown:
        cooling = {**dict(unit.ready.cooling), ability.id: board.clock.turn + ability.cooldown}
        unit.ready.cooling = tuple(cooling.items())


def cooldowns(unit: GridUnit, turn: int) -> dict[str, int]:
    """The turns until each ability that is cooling down can be used again."""
    return {name: ready - turn for name, ready in unit.ready.cooling if ready > turn}


def barred(unit: GridUnit, turn: int) -> Barred:
    reasons: Barred = ()
    for ability in unit.sheet.abilities:
        if ability.conditions and (lacking := unmet(unit, ability.conditions)):
            reasons += (
                (ability.id, f"it can be used only if {clause(lacking, Words({HOLDER: unit.name}))}"),
            )
        elif ability.gate:
            is_insane = unit.presence.state == "insane"
            if reason := "the insane cannot use it" if is_insane else ability.gate.why_not(unit, turn):
                reasons += ((ability.id, reason),)
    return reasons


def waits(unit: GridUnit, turn: int) -> dict[str, int]:
    """The turns until each unready ability may be ordered. One that is barred counts as 1."""
    found = cooldowns(unit, turn) if unit.ready.cooling else {}
    for ability, _ in barred(unit, turn):
        found[ability] = 1
    return found


def is_due(unit: GridUnit, turn: int) -> bool:
    """Whether it arrives as the next turn starts."""
    return unit.presence.state == "waiting" and 0 < unit.ready.arrives <= turn + 1
