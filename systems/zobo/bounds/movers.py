"""One unit's choice of moves in a step, and where each may end."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components.grid import STRUCTURE, Ability, Action, Attack, Direction, Square
from systems.zobo.bounds.obstacles import Obstacles
from systems.zobo.bounds.state import Field, Routes, UnitBounds
from systems.zobo.geometry import OUTSIDE, ahead, steps_apart, tile
from systems.zobo.legality import ability_of, is_move


class Crash(NamedTuple):
    """A push or a charge with an impact that may be stopped short."""

    unit: UnitBounds
    # Where it may be stopped, and which way it was going.
    stops: set[tuple[Square, Direction]]
    impact: Attack
    author: UnitBounds
    recoil: bool
    doubt: str
    # The most times in a turn that hidden orders could make it happen; 0 if it is none of theirs.
    times: int = 0
    # It is a monster's charge, whose whole lane is told or shaded.
    is_shaded: bool = False


def add_route(routes: Routes, at: Square, moves: int, on_course: bool = False) -> None:
    if moves < routes.get((at, on_course), moves + 1):
        routes[at, on_course] = moves


def ordered(unit: UnitBounds, step: int) -> Action | None:
    """Its action in a step, as far as that is known."""
    if unit.dead or unit.lost_queue or step > len(unit.plan.steps):
        return None
    return None if unit.hidden and step not in unit.tells else unit.plan.steps[step - 1]


class Mover:
    """One unit's choice of moves in this step."""

    def __init__(self, field: Field, unit: UnitBounds) -> None:
        self.unit, step, hidden = unit, field.step, unit.hidden
        self.doubt = unit.stopped or field.closed
        action = ordered(unit, step)
        self.ways: Sequence[Action] = [action] if action and is_move(unit.sheet, action) else []
        if hidden and not (action or unit.lost_queue or step in hidden.winding):
            self.ways = hidden.ways
        self.may_stay = bool(hidden or self.doubt or not self.ways)
        # The routes on which its move is still to come, and those on which it is spent or lost.
        self.before, self.after = dict(unit.routes), Routes()
        self.is_jostled = False
        # By charge, where it may be stopped short.
        self._stops: dict[Ability, set[tuple[Square, Direction]]] = {}

    def ways_after(self, moves: int) -> Sequence[Action]:
        return () if self.unit.hidden and moves >= self.unit.hidden.moves else self.ways

    def count(self, moves: int) -> int:
        return moves + 1 if self.unit.hidden else 0

    def note_charge(self, at: Square, action: Action, ends: set[Square]) -> None:
        if action.direction and (move := ability_of(self.unit.sheet, action)).impact:
            short = {(end, action.direction) for end in ends if steps_apart(at, end) < move.distance}
            self._stops.setdefault(move, set()).update(short)

    def crashes(self, doubt: str) -> Iterator[Crash]:
        """Once it has moved."""
        if not self._stops:
            return
        unit = self.unit
        doubt = doubt or self.doubt or unit.death_doubt
        if len(self.before) > 1 or len(unit.places) > 1 or len(self.ways) > 1:
            doubt = doubt or unit.displaced or f"{unit.name} may not be stopped there"
        for move, stops in self._stops.items():
            if stops and move.impact:
                times = unit.hidden.moves if unit.hidden and len(self.ways) > 1 else 0
                times = min(times, 1) if move.cooldown else times
                yield Crash(unit, stops, move.impact, unit, move.recoil, doubt, times, unit.side == "enemy")

    def note_unmoved(self, at: Square, moves: int) -> None:
        if not self.unit.hidden or moves < self.unit.hidden.actions:
            self.unit.unmoved.add(at)


def move_ends(
    field: Field, unit: UnitBounds, at: Square, action: Action, room: Obstacles, taken: Sequence[Square] = ()
) -> tuple[set[Square], str]:
    """Where a player's move or a special one may end, which is `at` if it fails, and why that may vary."""
    assert action.direction
    field.work += 1
    move = ability_of(unit.sheet, action) if action.kind == "use" else None
    ends: set[Square] = set()
    so_far, doubt = {at}, ""
    for distance in range(1, (move.distance if move else 1) + 1):
        square = ahead(at, action.direction, distance)
        is_open, why = (False, "taken") if square in taken else room.at(square)
        leaps = move is not None and move.leap
        if why and not (leaps and tile(field.most_walls, square) not in STRUCTURE + OUTSIDE):
            ends |= so_far
            # A leap goes on if the structure may not be there.
            so_far = (
                so_far if leaps and tile(field.fewest_walls, square) not in STRUCTURE + OUTSIDE else set()
            )
        if is_open:
            so_far, doubt = so_far | {square} if why else {square}, doubt or why
        if not so_far:
            break
    return ends | so_far, doubt
