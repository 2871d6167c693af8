"""The effects of a fight on the grid."""

from collections.abc import Sequence
from typing import Literal

from components.effects import Task
from components.grid import Color, GridRules, GridSheet, Square, Terrain
from components.units import Side
from systems.core.arithmetic import Term
from systems.core.keys import REQUIRED, key
from systems.core.spawning import spawn, template_of
from systems.core.text import titled
from systems.core.units import Unit
from systems.core.world import World
from systems.effects.base import AmountEffect, Effect
from systems.effects.passives import is_stunned
from systems.effects.resolver import Cast, Resolver
from systems.effects.shared import Cleanse, Damage, Dispel, GiveStatus, Heal, Kill
from systems.mechanics import drive, morale, sanity
from systems.objectives.effects import Count, FieldEffect, Spawn
from systems.zobo.aftermath import drop_queue
from systems.zobo.board import Board
from systems.zobo.damage import cure, hit, lose_hp
from systems.zobo.events import Summoned
from systems.zobo.geometry import around, nearest, squares_apart
from systems.zobo.legality import max_charges
from systems.zobo.moving_effects import Pull, Push, Swap, Teleport
from systems.zobo.readiness import charge
from systems.zobo.terrain import squares_with, tile_at, tile_named
from systems.zobo.tiles import lay


class ColorDamage(Damage, frozen=True):
    """Deals damage of one color, which resistances lessen."""

    sentence = "deal {amount} {color} damage to {whom}"
    do = "damage"

    color: Color = key(REQUIRED, "Red takes HP, White SP, and Black both. Pale takes a percentage of full HP")

    def apply(self, world: World, cast: Cast) -> None:
        _hit(world, cast, self.color)

    def describe_amount(self, amount: object) -> str:
        return f"{amount} {self.color.title()}"


def _hit(world: World, cast: Cast, color: Color) -> None:
    board = world.index(Board)
    source, target = board.by_entity[cast.source.entity], board.by_entity[cast.target.entity]
    if cast.amount and sanity.cures(source, target, color):
        cure(world, source, target, cast.label, cast.amount, ())
    elif cast.amount:
        hit(world, board, source, target, cast.label, color, cast.amount, ())


class SpawnOnGrid(Spawn, frozen=True):
    """Creates new units from a catalog entry, on the nearest free squares. They act from the next turn."""

    do = "spawn"

    side: Literal["enemy", "player", "neutral"] = key("enemy", "Whose side they are on")  # type: ignore[assignment]
    zone: str = key("", "They take its first free squares, in place of the nearest", names="zone")


class LayTile(FieldEffect, frozen=True):
    """Turns squares into a tile: those of a zone, or else its holder's own."""

    sentence = (
        "turn [the {replaces} in ]{zone} into {tile}",
        "turn [the {replaces} in ]the squares within {radius} of {whom} into {tile}",
        "turn all {replaces} into {tile}",
        "turn the ground under {whom} into {tile}",
    )
    do = "tile"

    tile: str = key(REQUIRED, "What they become", names="tile")
    zone: str = key("", "The squares to turn", names="zone")
    radius: int = key(0, "With no zone: how far it reaches from the unit or tile", least=0, most=100)
    on: Literal["self", "target", "everyone", "heroes", "monsters"] = key(
        "self", "With no zone: whose squares"
    )
    replaces: str = key(
        "", "Turns only this tile: in the zone or radius, or with neither, everywhere", names="tile"
    )

    def squares(self, terrain: Terrain, rules: GridRules, own: tuple[Square, ...]) -> Sequence[Square]:
        """Those that it turns, for a holder on these squares."""
        if self.replaces and not (self.zone or self.radius):
            return squares_with(terrain, self.replaces)
        squares = rules.zone(self.zone) if self.zone else around(terrain.rows, own, self.radius)
        return [at for at in squares if (old := tile_at(terrain, at)) and self.replaces in ("", old.id)]

    def apply(self, world: World, cast: Cast) -> None:
        board = world.index(Board)
        is_own = self.on == "self" and not self.units
        own = (cast.at,) if cast.at and is_own else board.by_entity[cast.target.entity].squares
        lay(world, board, self.squares(board.terrain, board.rules, own), tile_named(board.terrain, self.tile))

    def lacks_without_user(self) -> str | None:
        is_placed = self.zone or self.units or self.on != "self" or (self.replaces and not self.radius)
        return None if is_placed else "it must say where, with a `zone`, `units` or `replaces`"

    def describe(self) -> str:
        what = titled(None, self.replaces or self.zone) or "the ground"
        reach = f" within {self.radius}" if self.radius and not self.zone else ""
        return f"turns {what}{reach} into {titled(None, self.tile)}"

    def worth(self) -> float:
        return 0


class Charge(AmountEffect, frozen=True):
    """Adds Wind Up charges to a slow weapon."""

    sentence = "give {whom} {amount:charge}"
    phrase, worth_per_point = "charges {}", 3

    def apply(self, world: World, cast: Cast) -> None:
        target = world.index(Board).by_entity[cast.target.entity]
        if max_charges(target.sheet):
            charge(world, target, cast.amount)


class Summon(Effect, frozen=True):
    """Brings a waiting unit in at the next turn."""

    sentence = "summon {unit}"
    is_for_later = True
    on = "self"
    changes_hp, reaches_fallen = False, True

    unit: str = key(REQUIRED, "The unit that it summons", names="reserve")

    def apply(self, world: World, cast: Cast) -> None:
        board = world.index(Board)
        called = board.by_id[self.unit]
        next_turn = board.clock.turn + 1
        if called.presence.state == "waiting" and (cast.cause or cast.source.presence.state == "dead"):
            called.presence.awaited = True
        if called.presence.state == "waiting" and not 0 < called.ready.arrives <= next_turn:
            called.ready.arrives = next_turn
            world.emit(Summoned(called.identity.id, cast.source.identity.id))

    def describe(self) -> str:
        return "calls for help"


class GridResolver(Resolver):
    def damage(self, world: World, cast: Cast) -> None:
        _hit(world, cast, "red")

    def kill(self, world: World, cast: Cast) -> None:
        board = world.index(Board)
        source, target = board.by_entity[cast.source.entity], board.by_entity[cast.target.entity]
        lose_hp(world, board, source, target, (Term(cast.label, "=", target.hp),), target.hp, gated=False)

    def give_status(self, world: World, cast: Cast, name: str, duration: int) -> None:
        super().give_status(world, cast, name, duration)
        if is_stunned(cast.target):
            drop_queue(world, cast.target.entity)

    def spawn(self, world: World, cast: Cast, template: str, side: Side) -> bool:
        at = self.room_for(world, cast, template)
        return at is not None and spawn(world, template, at, side) is not None

    def room_for(self, world: World, cast: Cast, template: str) -> Square | None:
        """Where a spawn would put its next unit."""
        board, sheet = world.index(Board), template_of(world, template)[GridSheet]
        if zone := cast.effect.zone:
            return next((at for at in board.rules.zone(zone) if board.is_free(sheet, at)), None)
        near = (
            (cast.at,) if cast.at and not cast.effect.units else board.by_entity[cast.target.entity].squares
        )
        return nearest(board.terrain.rows, near, lambda at: board.is_free(sheet, at))

    def reaches(self, world: World, task: Task, unit: Unit, zone: str, radius: int | None) -> bool:
        board = world.index(Board)
        user, other = board.by_entity[task.source], board.by_entity[unit.entity]
        centre = (task.at, (1, 1)) if task.at else (user.at, user.sheet.size)
        if radius is not None and squares_apart(*centre, other.at, other.sheet.size) > radius:
            return False
        return not zone or not frozenset(other.squares).isdisjoint(board.rules.zone(zone))


RESOLVER = GridResolver()
EFFECTS = (
    ColorDamage, Heal, *sanity.EFFECTS, GiveStatus, Cleanse, Dispel, Push, Pull, Teleport, Swap, Kill, Charge,
    SpawnOnGrid, Summon, LayTile, Count, *drive.EFFECTS, *morale.EFFECTS,
)  # fmt: skip
