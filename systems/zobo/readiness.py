"""Charges and cooldowns."""

from components.grid import Ability
from systems.core.world import World
from systems.zobo.board import Board, Fighter
from systems.zobo.events import WoundUp
from systems.zobo.legality import max_charges


def charge(world: World, fighter: Fighter, amount: int) -> None:
    fighter.ready.charges = min(max_charges(fighter.sheet), fighter.ready.charges + amount)
    world.emit(WoundUp(fighter.identity.id, fighter.ready.charges))


def start_cooldown(board: Board, fighter: Fighter, ability: Ability) -> None:
    if ability.cooldown:
        cooling = {**dict(fighter.ready.cooling), ability.id: board.clock.turn + ability.cooldown}
        fighter.ready.cooling = tuple(cooling.items())


def waits(board: Board, fighter: Fighter) -> dict[str, int]:
    """The turns until each ability that is cooling down can be used again."""
    return {name: turn - board.clock.turn for name, turn in fighter.ready.cooling if turn > board.clock.turn}
