"""The sets and ranges that stand for the units and the terrain."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from components.effects import Condition, Conditions, Passive, Status
from components.grid import FLOOR, GAPS, Plan, Size, Square, Tile
from components.units import Side, State
from systems.zobo.board import Board, GridUnit
from systems.zobo.bounds.hidden import HiddenQueue
from systems.zobo.bounds.limits import Unmodelled
from systems.zobo.geometry import Rows, body, standing_room, with_sign
from systems.zobo.terrain import terrain_hp, tile_at
from systems.zobo.tiles import TILE_KEY

# Where a unit is, and whether that is where its tells suppose it. Each has the fewest moves that lead there.
Routes = dict[tuple[Square, bool], int]


class Span(NamedTuple):
    least: int
    most: int

    @property
    def exact(self) -> bool:
        return self.least == self.most


@lru_cache(maxsize=1024)
def _cover(places: frozenset[Square], size: Size) -> frozenset[Square]:
    return places if size == (1, 1) else frozenset(square for at in places for square in body(at, size))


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

    @property
    def is_fixed(self) -> bool:
        """Surely alive, and on one known square."""
        return len(self.places) == 1 and not self.may_be_dead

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
            self.since = Span(stamp if places.isdisjoint(self.places) else self.since.least, stamp)
        self.routes, self.places, self.cover = routes, places, _cover(places, self.sheet.size)
        if self._field.board.rules.zones:
            self.trail |= self.cover

    def tiles(self, left: frozenset[Square] = frozenset()) -> dict[Tile, tuple[frozenset[Square], str]]:
        """The tiles with passives that it may be on, but for `left`, with their squares and doubts."""
        terrain, found = self._field.board.terrain, dict[Tile, list[Square]]()
        for place in () if self.sheet.flies else sorted(self.places):
            # As in the rules, the first square of each kind counts.
            under = {
                tile_at(terrain, at): at for at in reversed(body(place, self.sheet.size)) if at not in left
            }
            for tile, at in sorted(under.items(), key=lambda item: item[1][::-1]):
                if tile and tile.passives:
                    found.setdefault(tile, []).append(at)
        doubt = self.place_doubt(self._field.step)
        return {t: (frozenset(at), "" if len(at) == len(self.places) else doubt) for t, at in found.items()}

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

    @property
    def stamp(self) -> int:
        return self.board.clock.stamp + 1 + self.step

    def may_change(self, condition: Condition) -> bool:
        return self._may_change(self, condition)

    def stop_after(self, cause: str) -> None:
        """The units are still within their bounds, but nothing more can be said of what is done to them."""
        self.unknown = self.unknown or cause

    def require_known(self) -> None:
        if self.unknown:
            raise Unmodelled(self.unknown)

    def living(self) -> list[UnitBounds]:
        return [unit for unit in self.units if not unit.dead]

    def end_doubt(self, alive: UnitBounds) -> str:
        """Why the fight may be over, though a unit is alive."""
        sides: set[Side] = set()
        for unit in self.units:
            if "insane" not in unit.minds and (unit is alive or not unit.may_be_dead):
                sides.add("neutral" if unit.grid_unit.identity.npc else unit.side)
        return self.over if "player" in sides and "enemy" in sides else "the fight may be over by then"

    def wear(self, at: Square, damage: Span, doubt: str) -> None:
        whole = terrain_hp(self.board.terrain, at)
        least, most = self.worn.get(at, (whole, whole))
        self.worn[at] = Span(max(0, least - damage.most), most if doubt else max(0, most - damage.least))

    def break_terrain(self) -> None:
        for at, hp in self.worn.items():
            if not hp.least:
                self.fewest_walls = with_sign(self.fewest_walls, at, FLOOR)
            if not hp.most:
                self.most_walls = with_sign(self.most_walls, at, FLOOR)


class Room:
    """What may keep one unit from standing somewhere, as things are now."""

    def __init__(self, field: Field, unit: UnitBounds, others: list[UnitBounds], ground: str = "") -> None:
        """`ground` is the kinds that it may be put on, if not those that it walks on."""
        self._size, self._name, ground = unit.sheet.size, unit.name, ground or unit.sheet.footing
        self._surely_fits = standing_room(field.most_walls, self._size, ground)
        self._may_fit = standing_room(field.fewest_walls, self._size, ground)
        self._maybe: dict[Square, str] = {}
        self._surely: set[Square] = set()
        self._known: dict[Square, tuple[bool, str]] = {}
        others = [other for other in others if other is not unit and not other.dead]
        field.work += len(others) // 4
        allies = [other for other in others if other.side == unit.side == "player"]
        if len(allies) >= field.board.rules.stack:
            crowds = Counter(at for ally in allies for at in ally.places)
            self._maybe = {at: "a crowd" for at, size in crowds.items() if size >= field.board.rules.stack}
            crowds = Counter(at for ally in allies if ally.is_fixed for at in ally.places)
            self._surely = {at for at, size in crowds.items() if size >= field.board.rules.stack}
        for other in others:
            if other not in allies:
                self._maybe.update(dict.fromkeys(other.cover, other.name))
                if other.is_fixed:
                    self._surely |= other.cover

    def at(self, to: Square) -> tuple[bool, str]:
        """Whether there may be room, and why there may be none."""
        if to not in self._known:
            self._known[to] = self._check(to)
        return self._known[to]

    def _check(self, to: Square) -> tuple[bool, str]:
        squares, name = body(to, self._size), self._name
        if not self._surely_fits(to):
            is_open = self._may_fit(to) and self._surely.isdisjoint(squares)
            return is_open, f"the terrain may block {name} first"
        for square in squares:
            if square in self._maybe:
                return self._surely.isdisjoint(squares), f"{self._maybe[square]} may block {name} first"
        return True, ""
