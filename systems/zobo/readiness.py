"""Charges, cooldowns, and the bars that gate an Overdrive or a Finisher."""

from components.grid import Ability
from systems.core.world import World
from systems.mechanics import drive, morale
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import WoundUp
from systems.zobo.legality import Barred, max_charges


def charge(world: World, fighter: GridUnit, amount: int) -> None:
    fighter.ready.charges = min(max_charges(fighter.sheet), fighter.ready.charges + amount)
    world.emit(WoundUp(fighter.identity.id, fighter.ready.charges))


def start_cooldown(board: Board, fighter: GridUnit, ability: Ability) -> None:
    if ability.cooldown:
        cooling = {**dict(fighter.ready.cooling), ability.id: board.clock.turn + ability.cooldown}
        fighter.ready.cooling = tuple(cooling.items())


def waits(board: Board, fighter: GridUnit) -> dict[str, int]:
    """The turns until each ability that is cooling down can be used again."""
    return {name: turn - board.clock.turn for name, turn in fighter.ready.cooling if turn > board.clock.turn}


def barred(board: Board, fighter: GridUnit) -> Barred:
    reasons = []
    for ability in fighter.sheet.abilities:
        reason = None
        if ability.tier and fighter.presence.state == "insane":
            reason = "the insane cannot use it"
        elif ability.tier == "overdrive" and fighter.drive and not drive.is_full(fighter):
            reason = f"it needs a full gauge, and Drive is {fighter.drive.value} of {fighter.drive.maximum}"
        elif ability.tier == "finisher" and fighter.morale:
            reason = morale.why_not(fighter.morale, ability.threshold, board.clock.turn)
        if reason:
            reasons.append((ability.id, reason))
    return tuple(reasons)
