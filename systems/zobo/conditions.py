"""The conditions that only the grid has."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from components.grid import ESCAPE, GridRules, Square
from components.objectives import Progress
from systems.core.keys import REQUIRED, key
from systems.core.text import count, titled
from systems.core.world import World
from systems.objectives import conditions
from systems.objectives.base import HOLDER, Condition, Words
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import Rows, squares_of, walking_distances

# For `remaining`: a square of walking, in HP; and in squares, having no way, and a foe on the spot.
A_SQUARE, NO_WAY, BARRED = 3, 40, 8
_SIDES = {"player": ("hero", "heroes"), "enemy": ("monster", "monsters"), "neutral": ("thing", "things")}


@runtime_checkable
class Arrival(Protocol):
    """A condition that units meet by going somewhere."""

    def sends(self, unit: GridUnit) -> bool:
        """Whether it would count if it were there."""

    def squares(self, rules: GridRules, rows: Rows) -> Sequence[Square]: ...


def _walks(board: Board, arrival: Arrival) -> list[float]:
    """What it takes each of those who may go to get there, least first. A foe on a square bars it."""
    squares, found = arrival.squares(board.rules, board.terrain.rows), []
    for unit in filter(arrival.sends, board.units):
        taken = board.monster_at if unit.side == "player" else ()
        free = tuple([at for at in squares if at not in taken])
        field = walking_distances(board.terrain.rows, free or tuple(squares), unit.sheet.footing)
        apart = min(field.get(at, NO_WAY) for at in unit.squares)
        found.append(A_SQUARE * (apart if free else apart + BARRED))
    return sorted(found)


class Escaped(conditions.InState, frozen=True):
    """Every one of these units has escaped."""

    states, phrases = ("escaped",), ("{} has escaped", "{} have escaped", "get {} out")

    def sends(self, unit: GridUnit) -> bool:
        return unit.state == "ok" and unit.id in self.value

    def squares(self, rules: GridRules, rows: Rows) -> Sequence[Square]:
        return squares_of(rows, ESCAPE)

    def remaining(self, world: World) -> float:
        walks = _walks(world.index(Board), self)
        lost = len(self.value) - self._counted(world) - len(walks)
        return sum(walk + conditions.A_TURN for walk in walks) + conditions.OUT_OF_REACH * 2 * lost


class Inside(Condition, frozen=True):
    """Sane units stand in a zone."""

    zone: str = key(REQUIRED, "The zone", names="zone")
    who: str = key("player", "A side, or one unit", names="unit", words=(*_SIDES, HOLDER))
    count: int = key(1, "How many of them, at least", least=1, most=200)
    turns: int | None = key(None, "It must have been so as each of this many turns ended", least=1, most=100)

    def sends(self, unit: GridUnit) -> bool:
        return unit.state == "ok" and self.who in (unit.side, unit.id)

    def squares(self, rules: GridRules, rows: Rows) -> Sequence[Square]:
        return rules.zone(self.zone)

    def _present(self, world: World) -> int:
        board = world.index(Board)
        squares = frozenset(board.rules.zone(self.zone))
        return sum([self.sends(unit) and not squares.isdisjoint(unit.squares) for unit in board.units])

    def remaining(self, world: World) -> float:
        if self.holds(world):
            return 0
        walks = _walks(world.index(Board), self)[: self.count]
        turns = self.turns - self._streak(world) if self.turns else 1
        return sum(walks) + A_SQUARE * NO_WAY * (self.count - len(walks)) + 2 * conditions.A_TURN * turns

    def _streak(self, world: World) -> int:
        return dict(world.only(Progress).streaks).get(self, 0)

    def holds(self, world: World) -> bool:
        return self._streak(world) >= self.turns if self.turns else self._present(world) >= self.count

    def end_turn(self, world: World) -> None:
        if self.turns:
            progress = world.only(Progress)
            streak = self._streak(world) + 1 if self._present(world) >= self.count else 0
            progress.streaks = tuple({**dict(progress.streaks), self: min(self.turns, streak)}.items())

    def _whom(self, words: Words) -> str:
        if self.who not in _SIDES:
            return words.name(self.who)
        one, many = _SIDES[self.who]
        return f"a {one}" if self.count == 1 else f"{self.count} {many}"

    def describe(self, words: Words) -> str:
        whom, zone, is_one = self._whom(words), titled(None, self.zone), self.count == 1
        if self.turns:
            return f"{whom} {'has' if is_one else 'have'} held {zone} for {count(self.turns, 'turn')}"
        return f"{whom} {'stands' if is_one else 'stand'} in {zone}"

    def demand(self, words: Words) -> str:
        whom, zone = self._whom(words), titled(None, self.zone)
        return (
            f"keep {whom} in {zone} for {count(self.turns, 'turn')}"
            if self.turns
            else f"get {whom} to {zone}"
        )

    def progress(self, world: World) -> str:
        if self.turns:
            return f"{self._streak(world)}/{self.turns}"
        return f"{min(self.count, self._present(world))}/{self.count}"


CONDITIONS: tuple[type[Condition], ...] = (*conditions.CONDITIONS, Escaped, Inside)
