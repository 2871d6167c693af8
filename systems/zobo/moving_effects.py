"""The effects that move a unit. It sets off the tile where it comes to rest."""

from typing import ClassVar

from components.grid import Attack, Color, Direction
from systems.core.keys import key
from systems.core.text import titled
from systems.core.world import World
from systems.effects.base import AmountEffect, Effect
from systems.effects.resolver import Cast
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import OPPOSITE, facing, gaps
from systems.zobo.impacts import collide, shove_end, shoved
from systems.zobo.movement import relocate
from systems.zobo.terrain import squares_with
from systems.zobo.tiles import enter


class Shove(AmountEffect, frozen=True):
    """An effect that moves a unit in a line, until something is in its way."""

    worth_per_point = -1
    away: ClassVar[bool]

    impact: int = key(0, "If it is stopped short, it takes this damage, and so does what stopped it", least=0)
    color: Color = key("red", "The colour of the impact's damage")
    direction: Direction | None = key(None, "It goes this way, wherever the user is")

    def course(self, board: Board, cast: Cast, target: GridUnit) -> tuple[Direction, int] | None:
        """Which way the target goes, and how far if nothing stops it."""
        if self.direction:
            return self.direction, cast.amount
        user = board.by_entity[cast.source.entity]
        origin = (cast.at, (1, 1)) if cast.at else (user.at, user.sheet.size)
        offset = gaps(*origin, target.at, target.sheet.size)
        if offset == (0, 0):
            # A tile sends whoever is on it onward, or back.
            way = target.pos.heading
            return (way if self.away else OPPOSITE[way], cast.amount) if cast.at else None
        if self.away:
            return facing(*offset), cast.amount
        # A tile can pull a unit all the way onto itself.
        return OPPOSITE[facing(*offset)], min(cast.amount, max(map(abs, offset)) - (0 if cast.at else 1))

    def apply(self, world: World, cast: Cast) -> None:
        board = world.index(Board)
        target = board.by_entity[cast.target.entity]
        if not ((mover := shoved(board, target)) and (course := self.course(board, cast, target))):
            return
        to, is_stopped = shove_end(board, mover, *course)
        author = "" if cast.cause else cast.author
        if to != mover.at:
            relocate(world, board, mover, to, "pushed" if self.away else "pulled", author, cast.label)
        if is_stopped and self.impact:
            collide(world, board, mover, course[0], Attack("Impact", self.color, self.impact), author, True)
        enter(world, board, mover)

    def lacks_without_user(self) -> str | None:
        return None if self.direction else "it needs a `direction`"

    def describe_amount(self, amount: object) -> str:
        text = " ".join(filter(None, (super().describe_amount(amount), self.direction)))
        return f"{text} (impact {self.impact})" if self.impact else text


class Push(Shove, frozen=True):
    """Moves a unit some squares away from the user. A tile's push sends whoever is on it onward."""

    sentence = "push {whom} {amount}[ {direction}][, with an impact of {impact}]"
    phrase, away = "pushes {}", True


class Pull(Shove, frozen=True):
    """Moves a unit some squares toward the user."""

    sentence = "pull {whom} {amount}[ {direction}][, with an impact of {impact}]"
    phrase, away = "pulls {}", False


class Teleport(Effect, frozen=True):
    """Moves a unit to the first square of a zone that has room, or to the next tile of some kind."""

    sentence = "move {whom} to the next {tile}", "move {whom} to {zone}"
    changes_hp = False
    needs_one_of = ("zone", "tile")

    zone: str = key("", "Where it goes", names="zone")
    tile: str = key(
        "", "It goes to the next of these in reading order, and does not set that off", names="tile"
    )

    def apply(self, world: World, cast: Cast) -> None:
        board = world.index(Board)
        unit = board.by_entity[cast.target.entity]
        if self.zone:
            squares = list(board.rules.zone(self.zone))
        else:
            squares = [at for at in squares_with(board.terrain, self.tile) if at not in unit.squares]
            squares.sort(key=lambda at: at[::-1] < unit.at[::-1])
        to = next((at for at in squares if at == unit.at or board.has_room(unit, at)), unit.at)
        if to != unit.at and not unit.sheet.part_of:
            relocate(world, board, unit, to, "teleported", "" if cast.cause else cast.author, cast.label)
            enter(world, board, unit, spared=self.tile)

    def describe(self) -> str:
        return f"teleports to {titled(None, self.zone) or 'the next ' + titled(None, self.tile)}"

    def worth(self) -> float:
        return -1


class Swap(Effect, frozen=True):
    """The user and a target of its size change places."""

    sentence = "change places with {whom}"
    changes_hp, needs_user = False, True

    def apply(self, world: World, cast: Cast) -> None:
        board = world.index(Board)
        pair = one, other = board.by_entity[cast.source.entity], board.by_entity[cast.target.entity]
        if not one.present or one.at == other.at or one.sheet.size != other.sheet.size:
            return
        if any(unit.sheet.part_of or len(board.with_parts(unit)) > 1 for unit in pair):
            return
        # A monster cannot take a square on which other heroes stay.
        if (one.side == "player") != (other.side == "player") and any(
            len(board.players_at.get(unit.at, ())) > 1 for unit in pair
        ):
            return
        here, there = one.at, other.at
        relocate(world, board, one, there, "swapped")
        relocate(world, board, other, here, "swapped", one.id, cast.label)
        for unit in pair:
            enter(world, board, unit)

    def describe(self) -> str:
        return "swaps places"

    def worth(self) -> float:
        return -1
