"""The terrain as one body finds it: where it can stand, where its moves lead, and how far things are."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from components.grid import BREAKABLE, Ability, Action, GridSheet, Square
from systems.zobo.board import GridUnit
from systems.zobo.geometry import DIRECTIONS, VECTORS, Rows, ahead, body, squares_of, steps_apart
from systems.zobo.observation import GridObservation
from systems.zobo.tells import limbs_of
from systems.zobo.terrain import hazards
from systems.zobo.walking import landing

FAR = 999
# What entering a square counts as, in moves: one that has to be broken first, and a hazard or a thing.
DIGGING, DETOUR = 4, 30
MOVES = {direction: Action("move", direction) for direction in DIRECTIONS}
# A field takes 100 bytes a square, which is a megabyte on the largest map, so fewer of those are kept.
_LARGE_MAP = 2500
Squares = frozenset[Square]
# The squares that a unit and its parts cover, counted from its own.
Shape = tuple[Square, ...]
NOWHERE: Squares = frozenset()


class _Neighbours(dict[Square, dict[Square, Action]]):
    """By square: the allowed squares next to it, each with the move there. Filled in as it is asked."""

    def __init__(self, allowed: Iterable[Square]) -> None:
        self._allowed = frozenset(allowed)

    def __missing__(self, at: Square) -> dict[Square, Action]:
        beside = {(at[0] + dx, at[1] + dy): MOVES[way] for way, (dx, dy) in VECTORS.items()}
        found = self[at] = {to: move for to, move in beside.items() if to in self._allowed}
        return found


class Ground:
    """`things` are the squares of neutral units. A place is where the body's top left square is."""

    def __init__(self, rows: Rows, shape: Shape, footing: str, harmful: Squares, things: Squares) -> None:
        self.rows, self.shape, self.footing, self.harmful, self.things = rows, shape, footing, harmful, things
        taken = self.touching(things)
        # The places where it can stand, and those of them that hurt.
        self.open = self._within(squares_of(rows, footing)) - taken
        self.hazards = self.touching(harmful) & self.open
        self.passable = self._within(squares_of(rows, footing + BREAKABLE))
        # The places that count as more than one move.
        self.costs = dict.fromkeys(self.passable - self.open, DIGGING)
        self.costs |= dict.fromkeys(self.hazards | taken, 1 + DETOUR)
        self.moves, self.beside = _Neighbours(self.open), _Neighbours(self.passable)

    def _within(self, squares: list[Square]) -> set[Square]:
        return set.intersection(*({(x - dx, y - dy) for x, y in squares} for dx, dy in self.shape))

    def touching(self, squares: Iterable[Square]) -> set[Square]:
        """The places in which the body covers any of some squares."""
        if len(self.shape) == 1:
            return set(squares)
        return {(x - dx, y - dy) for x, y in squares for dx, dy in self.shape}

    def covering(self, at: Square) -> list[Square]:
        return [(at[0] + dx, at[1] + dy) for dx, dy in self.shape]

    def distances(self, goals: Squares) -> "DistanceField":
        """How many moves it takes to cover one of the goals."""
        is_large = len(self.rows) * len(self.rows[0]) > _LARGE_MAP
        return (_on_a_large_map if is_large else _on_a_small_map)(self, goals)


class DistanceField(dict[Square, int]):
    """Distances, worked out only as far as they are asked for: ask by square. `field[at]` may be FAR."""

    def __init__(self, ground: Ground, goals: Squares) -> None:
        self.ground = ground
        self._reached = {at for at in ground.touching(goals) if at in ground.passable or at in goals}
        self.update(dict.fromkeys(self._reached, 0))
        self._has_dear_goals = not ground.costs.keys().isdisjoint(self._reached)
        # The places that have yet to pass a distance on to their neighbours, by that distance.
        self._waiting: dict[int, list[Square]] = defaultdict(list)
        for at in self._reached:
            self._waiting[1 if at in ground.hazards else ground.costs.get(at, 1)].append(at)

    def __contains__(self, at: object) -> bool:
        ground, reached, waiting = self.ground, self._reached, self._waiting
        while at not in reached and waiting and at in ground.passable:
            distance = min(waiting)
            ring = NOWHERE.union(*map(ground.beside.__getitem__, waiting.pop(distance))) - reached
            reached |= ring
            for place in ring:
                self[place] = distance
                waiting[distance + ground.costs.get(place, 1)].append(place)
        return at in reached

    def __missing__(self, at: Square) -> int:
        return self.get(at)

    def is_dear(self, at: Square) -> bool:
        """False if a place is so near to the goals that nothing can be in its way."""
        return self[at] > DIGGING or self._has_dear_goals

    def get(self, at: Square, default: int = FAR) -> int:  # type: ignore[override]
        return super().__getitem__(at) if at in self else default


_on_a_small_map, _on_a_large_map = lru_cache(maxsize=256)(DistanceField), lru_cache(maxsize=32)(DistanceField)
ground_for = lru_cache(maxsize=32)(Ground)


def ground_of(seen: GridObservation, unit: GridUnit) -> Ground:
    sheet, shape, things = unit.sheet, body((0, 0), unit.sheet.size), NOWHERE
    for other in seen.units.values():
        if other.side == "neutral" and other.present:
            things = things.union(other.squares)
        elif other.sheet.part_of == unit.id:
            shape += limbs_of(unit, [other])
    harmful = NOWHERE if sheet.flies else hazards(seen.terrain)
    return ground_for(seen.terrain.rows, shape, sheet.footing, harmful, things)


@lru_cache(maxsize=2048)
def _dashes(ground: Ground, sheet: GridSheet, at: Square, move: str) -> list[tuple[Action, Square, Squares]]:
    """Each way to make a special move if no unit is in its way, where it ends, and the places it crosses."""
    found = []
    for way in DIRECTIONS:
        action = Action("use", way, ability=move)
        if to := landing(ground.rows, sheet, at, action, ground.open.__contains__):
            crossed = frozenset(ahead(at, way, n + 1) for n in range(steps_apart(at, to)))
            found.append((action, to, crossed))
    return found


def dashes(
    ground: Ground, sheet: GridSheet, at: Square, move: Ability, blocked: set[Square]
) -> list[tuple[Action, Square]]:
    """Each way to make a special move, and where it ends: `at`, if a unit stops it at once."""

    def has_room(to: Square) -> bool:
        return to in ground.open and to not in blocked

    return [
        (
            action,
            to if blocked.isdisjoint(crossed) else landing(ground.rows, sheet, at, action, has_room) or at,
        )
        for action, to, crossed in _dashes(ground, sheet, at, move.id)
    ]
