"""The effects of a fight on the grid."""

from typing import ClassVar

from components.grid import Color
from systems.core.keys import REQUIRED, key
from systems.core.units import Unit
from systems.core.world import World
from systems.effects.base import AmountEffect, Effect
from systems.effects.resolver import Cast, Resolver
from systems.effects.shared import Cleanse, Damage, Dispel, GiveStatus, Heal
from systems.mechanics import drive, morale, sanity
from systems.zobo.board import Board
from systems.zobo.damage import cure, hit
from systems.zobo.events import Summoned
from systems.zobo.geometry import OPPOSITE, ahead, facing, gaps
from systems.zobo.legality import max_charges
from systems.zobo.movement import relocate
from systems.zobo.readiness import charge


def _offset(board: Board, source: Unit, target: Unit) -> tuple[int, int]:
    a, b = board.by_entity[source.entity], board.by_entity[target.entity]
    return gaps(a.pos.at, a.sheet.size, b.pos.at, b.sheet.size)


class ColorDamage(Damage, frozen=True):
    """Deals damage of one color, which resistances lessen."""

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


class Shove(AmountEffect, frozen=True):
    """An effect that moves a unit of one square in a line, until something is in its way."""

    worth_per_point = -1
    away: ClassVar[bool]

    def apply(self, world: World, cast: Cast) -> None:
        board = world.index(Board)
        target = board.by_entity[cast.target.entity]
        offset = _offset(board, cast.source, target)
        if offset == (0, 0) or target.sheet.size != (1, 1):
            return
        direction = facing(*offset) if self.away else OPPOSITE[facing(*offset)]
        to = target.pos.at
        for _ in range(cast.amount if self.away else min(cast.amount, max(map(abs, offset)) - 1)):
            if board.obstacle(target, ahead(to, direction)):
                break
            to = ahead(to, direction)
        if to != target.pos.at:
            relocate(world, board, target, to, "pushed" if self.away else "pulled")


class Push(Shove, frozen=True):
    """Moves a unit some squares away from the user."""

    phrase, away = "pushes {}", True


class Pull(Shove, frozen=True):
    """Moves a unit some squares toward the user."""

    phrase, away = "pulls {}", False


class Charge(AmountEffect, frozen=True):
    """Adds Wind Up charges to a slow weapon."""

    phrase, worth_per_point = "charges {}", 3

    def apply(self, world: World, cast: Cast) -> None:
        target = world.index(Board).by_entity[cast.target.entity]
        if max_charges(target.sheet):
            charge(world, target, cast.amount)


class Summon(Effect, frozen=True):
    """Brings a waiting unit in at the next turn."""

    is_for_later = True
    on = "self"
    changes_hp, reaches_fallen = False, True

    unit: str = key(REQUIRED, "The unit that it summons", names="reserve")

    def apply(self, world: World, cast: Cast) -> None:
        board = world.index(Board)
        called = board.by_id[self.unit]
        next_turn = board.clock.turn + 1
        if called.presence.state == "waiting" and not 0 < called.ready.arrives <= next_turn:
            called.ready.arrives = next_turn
            world.emit(Summoned(called.identity.id, cast.source.identity.id))

    def describe(self) -> str:
        return "calls for help"


class GridResolver(Resolver):
    def damage(self, world: World, cast: Cast) -> None:
        _hit(world, cast, "red")

    def distance(self, world: World, source: Unit, target: Unit) -> int:
        return max(map(abs, _offset(world.index(Board), source, target)))


RESOLVER = GridResolver()
EFFECTS = (
    ColorDamage, Heal, *sanity.EFFECTS, GiveStatus, Cleanse, Dispel, Push, Pull, Charge, Summon,
    *drive.EFFECTS, *morale.EFFECTS,
)  # fmt: skip
