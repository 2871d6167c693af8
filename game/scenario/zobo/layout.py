"""Where everyone starts on the map."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, product

from components.grid import ESCAPE, FLOOR, GAPS, WALKABLE, Size, Square, Terrain
from game.scenario.formats import Checked
from game.scenario.validate.validation import Subject
from game.scenario.zobo import models
from game.scenario.zobo.free_space import FreeSpace, listed
from game.scenario.zobo.units import AnyUnit
from systems.zobo.geometry import body, squares_of, steps_apart
from systems.zobo.terrain import hazards, tile_at

# Each hint may search the whole map.
MOST_HINTS = 5
_OFF_THE_MAP = "off the map"


class Layout:
    def __init__(self, file: Checked[models.ZoboFile], terrain: Terrain) -> None:
        self._terrain, self._stack = terrain, file.value.options.stack
        self._rows = rows = terrain.rows
        self._monsters: dict[Square, str] = {}
        self._players: dict[Square, list[str]] = {}
        self._room, self._hints = FreeSpace(rows, hazards(terrain)), 0
        self.placement = self._read_zones(file)
        doors = squares_of(rows, ESCAPE) or squares_of(rows, FLOOR) or [(0, 0)]
        self._entrance = doors[0]
        if written := file.value.entrance:
            self._entrance = written[0], written[1]
            if where := self._barred(self._entrance, WALKABLE):
                file.subject.flag(
                    ("entrance",), f"the entrance {written} is {where}; did you mean {list(doors[0])}?"
                )
                self._entrance = doors[0]

    def _barred(self, at: Square, footing: str) -> str | None:
        if (tile := tile_at(self._terrain, at)) is None:
            return _OFF_THE_MAP
        return (
            None
            if tile.ground in footing
            else f"on {'a structure' if tile.id == 'structure' else tile.name.lower()}"
        )

    def _read_zones(self, file: Checked[models.ZoboFile]) -> tuple[Square, ...]:
        squares: list[Square] = []
        covered = 0
        for index, zone in enumerate(file.value.placement):
            (x, y), (width, height) = zone.at, zone.size
            if not (floor := self._room.floor_in((x, y), (width, height))):
                file.subject.flag(("placement", index), "this placement zone has no floor; move it onto some")
            squares += listed(floor & ~covered)
            covered |= floor
        return tuple(squares)

    def place(self, file: Subject, units: Sequence[Checked[AnyUnit]]) -> list[Square]:
        """Everyone's square: first those who name one, then the rest."""
        spots: dict[int, Square] = {}
        for index, unit in sorted(enumerate(units), key=lambda pair: pair[1].value.at is None):
            at = unit.value.at
            spots[index] = spot = self._check(unit, (at[0], at[1])) if at else self._choose(unit)
            if not unit.value.comes_later:
                if unit.value.side == "player":
                    self._players.setdefault(spot, []).append(unit.value.id)
                    self._room.add_player(spot, fills=len(self._players[spot]) >= self._stack)
                else:
                    self._room.add_monster(spot, _size(unit.value))
                    self._monsters.update(dict.fromkeys(body(spot, _size(unit.value)), unit.value.id))
        for side in ("player", "enemy"):
            team = [
                unit for unit in units if unit.value.side == side and not getattr(unit.value, "npc", False)
            ]
            if team and all(unit.value.comes_later for unit in team):
                team[0].subject.flag(("side",), f"every {side} unit arrives later; let one start on the map")
        if self.placement:
            self.placement = tuple(square for square in self.placement if square not in self._monsters)
            # An NPC is not placed. It only takes up room, if it stands in a zone.
            needed = sum(
                not getattr(unit.value, "npc", False) or spots[index] in self.placement
                for index, unit in enumerate(units)
                if unit.value.side == "player" and not unit.value.comes_later
            )
            if len(self.placement) * self._stack < needed:
                fit = f"{self._stack} players fit" if self._stack > 1 else "one player fits"
                file.flag(("placement",), f"the placement zones are too small: {fit} on a square")
        return [spots[index] for index in range(len(units))]

    def _problem(self, unit: AnyUnit, at: Square) -> str | None:
        (x, y), (width, height) = at, _size(unit)
        corners = product((x, x + width - 1), (y, y + height - 1))
        for square in chain(corners, product(range(x, x + width), range(y, y + height))):
            if where := self._barred(square, WALKABLE + GAPS if unit.flies else WALKABLE):
                size = f" ({len(self._rows[0])}×{len(self._rows)}, counted from 0)"
                return where + (size if where == _OFF_THE_MAP else "")
            if unit.comes_later:
                continue
            stack = self._players.get(square, [])
            if square in self._monsters or (stack and unit.side != "player"):
                return f"on top of '{self._monsters.get(square) or stack[0]}'"
            if len(stack) >= self._stack:
                return f"on a square that already has {self._stack} players, the limit"
        return None

    def _free_near(self, unit: AnyUnit, start: Square) -> Square | None:
        start = min(start[0], len(self._rows[0]) - 1), min(start[1], len(self._rows) - 1)
        return self._room.nearest(
            start, "player" if unit.side == "player" else "enemy", _size(unit), unit.comes_later
        )

    def _check(self, unit: Checked[AnyUnit], at: Square) -> Square:
        if problem := self._problem(unit.value, at):
            hint, self._hints = "", self._hints + 1
            if self._hints <= MOST_HINTS:
                free = self._free_near(unit.value, at)
                hint = f"; did you mean {list(free)}?" if free else "; the map has no room for it"
            unit.subject.flag(("at",), f"at = {list(at)} puts it {problem}{hint}")
        return at

    @cached_property
    def _far_end(self) -> Square:
        floor = squares_of(self._rows, FLOOR) or [self._entrance]
        return max(floor, key=lambda square: steps_apart(square, self._entrance))

    def _choose(self, unit: Checked[AnyUnit]) -> Square:
        start = self._entrance
        if unit.value.side != "player":
            start = self._far_end
        elif self.placement:
            # Among so many, one is empty.
            first = self.placement[: len(self._players) + 1]
            start = min(first, key=lambda square: len(self._players.get(square, ())))
        spot = self._free_near(unit.value, start)
        if spot is None and unit.subject.whole:
            unit.subject.flag(("id",), "the map has no room for it; make the map larger")
        return spot or start


def _size(unit: AnyUnit) -> Size:
    return (unit.size[0], unit.size[1]) if isinstance(unit, models.MonsterUnit) else (1, 1)
