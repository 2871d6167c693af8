"""The query for a unit on the grid, and the index of who stands where."""

from collections.abc import Container, Iterable

from components.effects import Applied, Watched
from components.grid import (
    Clock,
    GridPos,
    GridRules,
    GridSheet,
    LiveTiles,
    Phases,
    Plan,
    Queue,
    Readiness,
    Square,
    Strikes,
    Tell,
    Terrain,
)
from components.units import ON_FIELD, State
from systems.core.units import NamedUnit
from systems.core.world import Index, World
from systems.effects.passives import is_held, is_stunned
from systems.zobo.geometry import body, tile
from systems.zobo.terrain import tile_at


class GridUnit(NamedUnit, eq=False):
    sheet: GridSheet
    pos: GridPos
    queue: Queue
    ready: Readiness
    phases: Phases | None

    @property
    def figure(self) -> str:
        return self.identity.figure

    @property
    def level(self) -> int:
        return self.identity.level

    @property
    def state(self) -> State:
        return self.presence.state

    @property
    def present(self) -> bool:
        return self.presence.state in ON_FIELD

    @property
    def at(self) -> Square:
        return self.pos.at

    @property
    def squares(self) -> tuple[Square, ...]:
        return body(self.pos.at, self.sheet.size)

    @property
    def hp(self) -> int:
        return self.health.hp

    @property
    def max_hp(self) -> int:
        return self.health.maximum

    @property
    def sp(self) -> int | None:
        return self.sanity.sp if self.sanity else None

    @property
    def max_sp(self) -> int:
        return self.sanity.maximum if self.sanity else 0

    @property
    def charges(self) -> int:
        return self.ready.charges

    @property
    def statuses(self) -> tuple[Applied, ...]:
        return self.passives.statuses

    @property
    def held(self) -> bool:
        return is_held(self)

    @property
    def stunned(self) -> bool:
        return is_stunned(self)

    @property
    def tells(self) -> tuple[Tell, ...]:
        return self.queue.tells

    @property
    def plan(self) -> Plan | None:
        return self.queue.plan


def occupancy(
    stands: Iterable[tuple[GridUnit, Square]],
) -> tuple[dict[Square, GridUnit], dict[Square, list[GridUnit]]]:
    """The monster or the neutral thing, and the players, on each square, if units stood at these places."""
    monster_at: dict[Square, GridUnit] = {}
    players_at: dict[Square, list[GridUnit]] = {}
    for unit, at in stands:
        if unit.side == "player":
            players_at.setdefault(at, []).append(unit)
        elif unit.sheet.size == (1, 1):
            monster_at[at] = unit
        else:
            for square in body(at, unit.sheet.size):
                monster_at[square] = unit
    return monster_at, players_at


class Board(Index):
    """Derived from the components. Move and remove units through it, so that it stays true."""

    def __init__(self, world: World) -> None:
        self.rules = world.only(GridRules)
        self.terrain = world.only(Terrain)
        self.clock = world.only(Clock)
        self.strikes = world.only(Strikes)
        self.units = world.select(GridUnit)
        self.by_entity = {unit.entity: unit for unit in self.units}
        self.by_id = {unit.identity.id: unit for unit in self.units}
        self.players = [unit for unit in self.units if unit.identity.side == "player"]
        self.monsters = [unit for unit in self.units if unit.identity.side == "enemy"]
        # Those that do not yield, and those that do.
        self.by_yielding = [[m for m in self.monsters if m.sheet.yields == y] for y in (False, True)]
        # By their owner's id.
        self.parts: dict[str, list[GridUnit]] = {}
        for unit in self.units:
            if unit.sheet.part_of:
                self.parts.setdefault(unit.sheet.part_of, []).append(unit)
        self.has_live_tiles = bool(world.get_component(LiveTiles))
        self.has_conditions = bool(world.get_component(Watched))
        self.refresh()

    def refresh(self) -> None:
        self.monster_at, self.players_at = occupancy(
            [(u, u.pos.at) for u in self.units if u.presence.state in ON_FIELD]
        )

    def present(self) -> list[GridUnit]:
        return [unit for unit in self.units if unit.presence.state in ON_FIELD]

    def put(self, unit: GridUnit) -> None:
        if unit.side == "player":
            self.players_at.setdefault(unit.pos.at, []).append(unit)
        else:
            for square in body(unit.pos.at, unit.sheet.size):
                self.monster_at[square] = unit

    def lift(self, unit: GridUnit) -> None:
        if unit.side == "player":
            stack = self.players_at[unit.pos.at]
            stack.remove(unit)
            if not stack:
                del self.players_at[unit.pos.at]
        else:
            for square in body(unit.pos.at, unit.sheet.size):
                # Guessed paths may overlap, so the square can be another's by now.
                if self.monster_at.get(square) is unit:
                    del self.monster_at[square]

    def move(self, unit: GridUnit, to: Square) -> None:
        pos = unit.pos
        # For one square, `lift` and `put` are spelt out: nearly every step makes several such moves.
        if unit.side == "player" and len(self.players_at[pos.at]) == 1 and to not in self.players_at:
            self.players_at[to], pos.at = self.players_at.pop(pos.at), to
        elif unit.side != "player" and unit.sheet.size == (1, 1):
            if self.monster_at.get(pos.at) is unit:
                del self.monster_at[pos.at]
            self.monster_at[to], pos.at = unit, to
        else:
            self.lift(unit)
            pos.at = to
            self.put(unit)
        pos.since = self.clock.stamp

    def with_parts(self, unit: GridUnit) -> list[GridUnit]:
        """All that moves when a unit does."""
        return [unit, *[part for part in self.parts.get(unit.id, ()) if part.present]]

    def squares_at(self, unit: GridUnit, to: Square) -> tuple[Square, ...]:
        """What a unit and its parts would cover if it stood at `to`."""
        if unit.id not in self.parts:
            return body(to, unit.sheet.size)
        dx, dy = to[0] - unit.at[0], to[1] - unit.at[1]
        return tuple([(x + dx, y + dy) for each in self.with_parts(unit) for x, y in each.squares])

    def is_free(self, sheet: GridSheet, at: Square) -> bool:
        """Whether a body could stand somewhere, with nobody else on its squares."""
        return all(
            tile(self.terrain.rows, square) in sheet.footing
            and not (square in self.monster_at or self.players_at.get(square))
            for square in body(at, sheet.size)
        )

    def has_room(self, unit: GridUnit, to: Square) -> bool:
        return self.obstacle(unit, to) is None

    def obstacle(
        self, unit: GridUnit, to: Square, ignoring: Container[str] = (), also: str = ""
    ) -> str | None:
        """What keeps a unit from standing at `to`: a tile's id, "edge", "monster", "player", or "crowd".

        `also` is kinds of ground that it may be put on, though it could not walk there.
        """
        rows, sheet = self.terrain.rows, unit.sheet
        is_clear = not (to in self.monster_at or to in self.players_at or unit.id in self.parts)
        if is_clear and sheet.size == (1, 1) and tile(rows, to) in sheet.footing:
            return None
        is_player = unit.side == "player"
        found = None
        for square in self.squares_at(unit, to) if unit.id in self.parts else body(to, sheet.size):
            other = self.monster_at.get(square, unit)
            is_another = other is not unit and other.sheet.part_of != unit.id
            # A large unit that has been pushed into a gap can walk out of it.
            if (
                (ground := tile(rows, square)) not in sheet.footing
                and ground not in also
                and (is_another or square not in self.monster_at)
            ):
                blocking = tile_at(self.terrain, square)
                return blocking.id if blocking else "edge"
            if is_another and "monster" not in ignoring:
                return "monster"
            if stack := self.players_at.get(square):
                if is_player:
                    found = "crowd" if len(stack) >= self.rules.stack else None
                elif "player" not in ignoring:
                    found = "player"
        return found
