"""The conditions that only the grid has."""

from components.objectives import Progress
from systems.core.keys import REQUIRED, key
from systems.core.narration import count, titled
from systems.core.world import World
from systems.objectives import conditions
from systems.objectives.base import HOLDER, Condition, Words
from systems.zobo.board import Board

_SIDES = {"player": ("hero", "heroes"), "enemy": ("monster", "monsters"), "neutral": ("thing", "things")}


class Escaped(conditions.InState, frozen=True):
    """Every one of these units has escaped."""

    states, phrases = ("escaped",), ("{} has escaped", "{} have escaped", "get {} out")


class Inside(Condition, frozen=True):
    """Sane units stand in a zone."""

    zone: str = key(REQUIRED, "The zone", names="zone")
    who: str = key("player", "A side, or one unit", names="unit", words=(*_SIDES, HOLDER))
    count: int = key(1, "How many of them, at least", least=1, most=200)
    turns: int | None = key(None, "It must have been so as each of this many turns ended", least=1, most=100)

    def _present(self, world: World) -> int:
        board = world.index(Board)
        squares = frozenset(board.rules.zone(self.zone))
        return sum(
            unit.state == "ok" and self.who in (unit.side, unit.id) and not squares.isdisjoint(unit.squares)
            for unit in board.units
        )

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
