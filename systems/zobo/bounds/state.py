"""The sets and ranges that stand for the units and the terrain."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from components.effects import Condition, Conditions, Passive, Status
from components.grid import FLOOR, GAPS, STRUCTURE, WALKABLE, Direction, Plan, Size, Square, Tile
from components.units import Side, State
from systems.zobo.board import Board, GridUnit
from systems.zobo.bounds.danger import StrikeLog
from systems.zobo.bounds.hidden import HiddenQueue
from systems.zobo.bounds.limits import Unmodelled, doubt_about, unknown_key
from systems.zobo.geometry import DIRECTIONS, Rows, body, facing, squares_of, with_sign
from systems.zobo.terrain import terrain_hp, tile_at
from systems.zobo.tiles import TILE_KEY

# Where a unit is, and whether that is where its tells suppose it. Each has the fewest moves that lead there.
Routes = dict[tuple[Square, bool], int]
TilesUnder = dict[Tile, tuple[frozenset[Square], str]]
# With more pairs of squares than this, a unit may have gone any way.
_MOST_PAIRS = 16


class Span(NamedTuple):
    least: int
    most: int

    @property
    def exact(self) -> bool:
        return self.least == self.most


@lru_cache(maxsize=1024)
def _cover(places: frozenset[Square], size: Size) -> frozenset[Square]:
    return places if size == (1, 1) else frozenset(square for at in places for square in body(at, size))


@lru_cache(maxsize=32)
def _live_squares(signs: Rows, tiles: tuple[Tile, ...]) -> frozenset[Square]:
    return frozenset(squares_of(signs, "".join(tile.mark for tile in tiles if tile.passives)))


class UnitBounds:
    """All but HP is what holds if the unit is still alive."""

    def __init__(self, field: "Field", unit: GridUnit, hidden: HiddenQueue | None) -> None:
        self._field = field
        who, queue, sanity = unit.identity, unit.queue, unit.sanity
        self.grid_unit, self.sheet, self.hidden = unit, unit.sheet, hidden
        self.id, self.name, self.side = who.id, who.name, who.side
        self.plan = queue.plan or Plan()
        self.tells = {tell.step: tell for tell in queue.tells if queue.guessed}
        self.routes: Routes = {(unit.pos.at, bool(hidden and hidden.last_tell)): 0}
        self.places = frozenset({unit.pos.at})
        self.cover = _cover(self.places, self.sheet.size)
        # Every square that it may have covered in this turn, and the ways that it may face.
        self.trail, self.facings = self.cover, {unit.pos.facing}
        # The ways that it may last have gone, in a fight with live tiles.
        self.headings: set[Direction] = {unit.pos.heading}
        # Where it can be in this step without having spent the step on a move.
        self.unmoved = set(self.places)
        self.since = Span(unit.pos.since, unit.pos.since)
        # `least` runs below 0, so that the size of a hit can be read from it.
        self.hp = Span(unit.health.hp, unit.health.hp)
        # The ends of all that its HP may have been before.
        self.lowest = self.highest = unit.health.hp
        self.sp = Span(sanity.sp, sanity.sp) if sanity else Span(0, 0)
        self.minds: set[State] = {unit.presence.state}
        self.own = [passive for passive in unit.passives.own if not passive.key.startswith(TILE_KEY)]
        self._unmet = unit.passives.unmet
        # Each with its doubt.
        self.statuses: dict[Status, str] = {applied.status: "" for applied in unit.passives.statuses}
        # How often each counted passive's moment has come; None once that is unknown.
        self.counts: dict[str, int | None] = dict(unit.passives.counts)
        self.charges, self.swings = {unit.ready.charges}, {unit.ready.swings}
        self.last_stand = {unit.ready.last_stand}
        self.may_be_dead = self.dead = self.lost_queue = self.charged = self.wounded = False
        # Whether it may have gone insane or been cured; and fallen with its owner, keeping its HP.
        self.has_wavered = self.may_be_dropped = False
        # Why it may have lost its queue, be off its path, and have other bars than its hits and dice give.
        self.stopped = self.displaced = self.meddled = ""
        # The most HP and SP that each source may have taken from it, by name.
        self.tolls: dict[str, tuple[int, int]] = {}
        self._under: tuple[object, TilesUnder] = None, {}

    def pay(self, source: str, hp: int, sp: int) -> None:
        if self.side == "player" and (hp > 0 or sp > 0):
            before = self.tolls.get(source, (0, 0))
            self.tolls[source] = before[0] + max(0, hp), before[1] + max(0, sp)

    @property
    def is_fixed(self) -> bool:
        """Surely alive, and on one known square."""
        return len(self.places) == 1 and not self.may_be_dead

    @property
    def is_hostile(self) -> bool:
        """Whether the players do not give its orders, and it does not spare them."""
        return self.side != "player" or (self.hidden is not None and self.sheet.madness == "frenzy")

    @property
    def death_doubt(self) -> str:
        return f"{self.name} may be dead by then" if self.may_be_dead else ""

    def place_doubt(self, step: int) -> str:
        roams = self.hidden and self.hidden.moves and step not in self.tells
        return self.displaced if self.displaced and not roams else f"{self.name} may have moved by then"

    def go(self, routes: Routes, stamp: int | None = None) -> None:
        """`stamp` is the time, if it may have moved."""
        places = frozenset([at for at, _ in routes])
        if stamp is not None:
            if self._field.board.has_live_tiles:
                self._turn(places)
            self.since = Span(stamp if places.isdisjoint(self.places) else self.since.least, stamp)
        self.routes, self.places, self.cover = routes, places, _cover(places, self.sheet.size)
        if self._field.board.rules.zones:
            self.trail |= self.cover

    def _turn(self, places: frozenset[Square]) -> None:
        if len(places) * len(self.places) > _MOST_PAIRS:
            self.headings = set(DIRECTIONS)
            return
        ways = {facing(x - at[0], y - at[1]) for at in self.places for x, y in places if (x, y) != at}
        self.headings = ways if places.isdisjoint(self.places) else ways | self.headings

    def tiles(self, left: frozenset[Square] = frozenset()) -> TilesUnder:
        """The tiles with passives that it may be on, but for `left`, with their squares and doubts."""
        field = self._field
        doubt = self.place_doubt(field.step)
        if self._under[0] != (key := (self.places, left, field.layings, doubt)):
            self._under = key, self._tiles(left, doubt)
        return self._under[1]

    def _tiles(self, left: frozenset[Square], doubt: str) -> TilesUnder:
        terrain, found = self._field.board.terrain, dict[Tile, list[Square]]()
        live, size = _live_squares(terrain.signs, terrain.tiles), self.sheet.size
        near = self.places & live if size == (1, 1) else self.places
        for place in () if self.sheet.flies else sorted(near):
            # As in the rules, the first square of each kind counts.
            under = {tile_at(terrain, at): at for at in reversed(body(place, size)) if at not in left}
            for tile, at in sorted(under.items(), key=lambda item: item[1][::-1]):
                if tile and tile.passives:
                    found.setdefault(tile, []).append(at)
        laid = self._field.laid
        changed = self.cover.intersection(laid) if laid and not self.sheet.flies else frozenset()
        for at in sorted(changed - left):
            for tile in laid[at]:
                if tile.passives:
                    found.setdefault(tile, []).append(at)
        return {
            tile: (frozenset(at), "" if len(at) == len(self.places) and not changed else doubt)
            for tile, at in found.items()
        }

    def may_meet(self, conditions: Conditions) -> tuple[bool, bool]:
        """Whether conditions of its own may all hold, and whether they surely do."""
        fixed = [each for each in conditions if not self._field.may_change(each.for_holder(self.id))]
        may_hold = not any(each in self._unmet for each in fixed)
        return may_hold, may_hold and len(fixed) == len(conditions)

    def note_stuns(self) -> None:
        if any(passive.stuns for passive, _ in self.passives()):
            self.stopped = self.stopped or f"{self.name} may be stunned by then"

    def carried(self) -> list[tuple[Passive, str]]:
        """The passives that it may have, whatever its HP, each with its doubt."""
        if not (self.own or self.statuses or self._field.has_cover):
            return []
        found, held = [], [(passive, "") for passive in self.own]
        if self._field.has_cover:
            held += [(p, why) for tile, (_, why) in self.tiles().items() for p in tile.passives if not p.when]
        for passive, doubt in held + [(status.passive, doubt) for status, doubt in self.statuses.items()]:
            may_hold, holds = self.may_meet(passive.conditions) if passive.conditions else (True, True)
            if may_hold:
                unsure = "" if holds else f"{self.name}'s {passive.name} has a condition"
                found.append((passive, doubt or unsure))
        return found

    def passives(self) -> Iterator[tuple[Passive, str]]:
        """Those that may be in force, each with its doubt."""
        for passive, doubt in self.carried():
            limit = passive.below * self.grid_unit.health.maximum
            if self.hp.most * 100 <= limit:
                yield passive, doubt
            elif self.hp.least * 100 <= limit:
                yield passive, doubt or f"{self.name}'s {passive.name} depends on HP"

    def hold(self) -> tuple[bool, str]:
        """Whether it may be free to move, and why it may not be."""
        doubts = [doubt for passive, doubt in self.passives() if passive.holds]
        return all(doubts), f"{self.name} may be held by then" if doubts else ""


class Field:
    """Every unit on the grid, and the terrain."""

    def __init__(self, board: Board, hidden: bool, may_change: Callable[["Field", Condition], bool]) -> None:
        self.board, self._may_change = board, may_change
        self.units = units = [
            UnitBounds(self, unit, HiddenQueue(board, unit) if hidden and unit.queue.guessed else None)
            for unit in board.present()
        ]
        self.has_gaps = any(kind in row for row in board.terrain.rows for kind in GAPS)
        # Whether any tile gives a passive to whoever stands on it.
        self.has_cover = board.has_live_tiles and any(
            not passive.when for tile in board.terrain.tiles for passive in tile.passives
        )
        self.monsters = [unit for unit in units if unit.side == "enemy"]
        self.players = [unit for unit in units if unit.side == "player"]
        # The terrain with all that may still stand, and with only what surely does.
        self.most_walls: Rows = board.terrain.rows
        self.fewest_walls: Rows = board.terrain.rows
        self.worn = {at: Span(hp, hp) for at, hp in board.terrain.worn}
        self.step = 0
        # Why the turn may have closed before this step.
        self.closed = ""
        # Why a goal may have ended the fight, and what may have changed the field untracked.
        self.over = self.unknown = ""
        # The counters that may have changed.
        self.counted: set[str] = set()
        # Whether units may have been added; are in mid-move; and are past the turn's closing effects.
        self.has_spawned = self.is_moving = self.is_closing = False
        # How many moves and hits have been tried, with a hit counting as several.
        self.work = 0
        # Told the cause as the bounds lose track. With none they stop there, and otherwise go on loosely.
        self.on_lost: Callable[[str], None] | None = None
        # The doubt about everything from then on, and the changes that wait for it.
        self.lost = self.left_out = ""
        # Whether nothing more is to be certain, so that short cuts may be taken.
        self.is_rough = False
        self._untracked: list[Callable[[], None]] = []
        # The tiles that may have been laid on each square, and the units that may have come, by their kind.
        self.laid: dict[Square, list[Tile]] = {}
        self.layings = 0
        self.newcomers: dict[tuple[str, str], list[UnitBounds]] = {}
        # The squares whose tiles have been hit since they were last looked at.
        self.battered: set[Square] = set()
        self.strikes = StrikeLog()

    @property
    def stamp(self) -> int:
        return self.board.clock.stamp + 1 + self.step

    def may_change(self, condition: Condition) -> bool:
        return self._may_change(self, condition)

    def lose_track(self, cause: str) -> None:
        """Something with no exact counterpart may come into play."""
        if self.on_lost is None:
            raise Unmodelled(cause)
        if not self.lost:
            self.lost = doubt_about(cause)
            self.on_lost(self.lost)
        while self._untracked:
            self._untracked.pop(0)()

    def leave_out(self, cause: str) -> None:
        """Something that cannot even be followed loosely."""
        self.lose_track(cause)
        self.left_out = self.left_out or doubt_about(cause)

    def check_keys(self, value: object) -> None:
        if key := unknown_key(value):
            self.leave_out(f"the rule '{key}'")

    def stop_after(self, cause: str, change: Callable[[], None] | None = None) -> None:
        """The units are still within their bounds, but nothing more is certain about what is done to them."""
        self.unknown = self.unknown or cause
        self._untracked += [change] if change else []
        if self.lost:
            self.require_known()

    def require_known(self) -> None:
        if self.unknown:
            self.lose_track(self.unknown)

    def parts_of(self, owner: UnitBounds) -> dict[UnitBounds, Square]:
        """Each with its square, counted from its owner's."""
        x, y = owner.grid_unit.at
        return {
            part: (part.grid_unit.at[0] - x, part.grid_unit.at[1] - y)
            for part in (self.living() if owner.id in self.board.parts else ())
            if part.sheet.part_of == owner.id
        }

    def shape(self, unit: UnitBounds, at: Square) -> list[Square]:
        """The squares that it and its parts would cover."""
        members = {unit: (0, 0), **self.parts_of(unit)}.items()
        return [
            square for each, (x, y) in members for square in body((at[0] + x, at[1] + y), each.sheet.size)
        ]

    def carry_parts(self, owner: UnitBounds, stamp: int | None) -> None:
        for part, (dx, dy) in self.parts_of(owner).items():
            part.go({((x + dx, y + dy), False): 0 for x, y in owner.places}, stamp)
            part.unmoved, part.displaced = set(part.places), owner.displaced
            if stamp is not None:
                part.facings |= owner.facings

    def may_put(self, unit: UnitBounds, places: Iterable[Square], cause: str) -> None:
        """It may be on these too, by no move of its own."""
        unit.go(unit.routes | {(at, False): 0 for at in places}, self.stamp)
        unit.unmoved |= unit.places
        unit.displaced = unit.displaced or doubt_about(cause)
        self.carry_parts(unit, self.stamp)

    def add(self, newcomer: GridUnit) -> UnitBounds:
        unit = UnitBounds(self, newcomer, None)
        unit.may_be_dead, unit.minds = True, {"ok"}
        # New lists, as the old ones are being gone through.
        self.units = [*self.units, unit]
        self.players = [each for each in self.units if each.side == "player"]
        return unit

    def may_lay(self, squares: Iterable[Square], tile: Tile) -> None:
        for at in squares:
            if (old := tile_at(self.board.terrain, at)) and tile not in self.laid.setdefault(at, []):
                self.laid[at].append(tile)
                self.layings += 1
                if tile.ground != old.ground or tile.hp:
                    is_open = tile.ground in WALKABLE and old.ground in WALKABLE and not tile.hp
                    self.fewest_walls = with_sign(self.fewest_walls, at, FLOOR)
                    self.most_walls = (
                        self.most_walls if is_open else with_sign(self.most_walls, at, STRUCTURE)
                    )

    def shade(self, source: UnitBounds, name: str, squares: frozenset[Square], damage: int) -> None:
        """Note where a unit's attack or effect may fall, but for the squares on which it is told."""
        for tell in source.grid_unit.tells:
            if (tell.step, tell.name) == (self.step, name):
                squares = squares.difference(tell.squares)
        self.strikes.add(source.id, squares, damage)

    def living(self) -> list[UnitBounds]:
        return [unit for unit in self.units if not unit.dead]

    def end_doubt(self, alive: UnitBounds) -> str:
        """Why the fight may be over, though a unit is alive."""
        if self.lost:
            return self.lost
        sides: set[Side] = set()
        for unit in self.units:
            if "insane" not in unit.minds and (unit is alive or not unit.may_be_dead):
                sides.add("neutral" if unit.grid_unit.identity.npc else unit.side)
        return self.over if "player" in sides and "enemy" in sides else "the fight may be over by then"

    def wear(self, at: Square, damage: Span, doubt: str) -> None:
        self.battered.add(at)
        if at in self.laid:
            # It may be any of its tiles, with any HP.
            self.worn[at] = Span(0, 1)
            return
        whole = terrain_hp(self.board.terrain, at)
        least, most = self.worn.get(at, (whole, whole))
        self.worn[at] = Span(max(0, least - damage.most), most if doubt else max(0, most - damage.least))

    def break_terrain(self) -> None:
        for at, hp in self.worn.items():
            if not hp.least:
                self.fewest_walls = with_sign(self.fewest_walls, at, FLOOR)
            if not hp.most and at not in self.laid:
                self.most_walls = with_sign(self.most_walls, at, FLOOR)
