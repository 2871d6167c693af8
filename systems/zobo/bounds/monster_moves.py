"""Where a monster's move may leave it, its parts, and the players in its way."""

from collections.abc import Sequence
from functools import cached_property

from components.grid import GAPS, Ability, Action, Direction, Square
from systems.core.pauses import may_pause
from systems.zobo.bounds.movers import Mover, add_route, move_ends
from systems.zobo.bounds.obstacles import Obstacles
from systems.zobo.bounds.state import Field, Routes, UnitBounds
from systems.zobo.geometry import OPPOSITE, ahead, body, fits, open_ground
from systems.zobo.legality import ability_of
from systems.zobo.tells import room_for
from systems.zobo.walking import landing

_MOST_PLACES = 6


def _shifted(at: Square, by: Square) -> Square:
    return at[0] + by[0], at[1] + by[1]


class MonsterMove:
    def __init__(self, field: Field, mover: Mover, players: list[Mover]) -> None:
        self._field, self._mover, self._unit = field, mover, mover.unit
        self._players = [] if mover.unit.sheet.yields else players
        # Those who may be in so many places that they are moved roughly, all at once.
        self._roaming = [p for p in self._players if field.is_rough and len(p.unit.places) > _MOST_PLACES]
        self._crowd = frozenset[Square]().union(*(player.unit.places for player in self._roaming))
        self._entered: set[tuple[Square, Direction]] = set()
        # Where each other player stood as it began, with whether their move was still to come.
        self._stood: dict[Square, list[tuple[Mover, int, bool]]] = {}
        for player in [p for p in self._players if p not in self._roaming] if mover.ways else ():
            for routes in (player.before, player.after):
                for (at, _), moves in routes.items():
                    self._stood.setdefault(at, []).append((player, moves, routes is player.before))
        self._rooms: dict[Mover, tuple[Obstacles, Obstacles, tuple[bool, str]]] = {}
        self._displaced: set[Mover] = set()
        self._parts = field.parts_of(mover.unit)
        # Whether its body may fit where a plain one would not.
        self._is_odd = False
        # The special moves with effects that it may have made.
        self.dashes: set[Ability] = set()

    @cached_property
    def _room(self) -> dict[UnitBounds, Obstacles]:
        """For itself, and for each of its parts."""
        field, unit = self._field, self._unit
        others = [other for other in field.units if unit.sheet.yields or other.side != "player"]
        if unit.grid_unit.queue.guessed and not unit.hidden:
            # As in the rules, a guessed path passes through other monsters.
            others = [other for other in others if other.side == "player"]
        if self._parts:
            others = [other for other in others if other is not unit and other not in self._parts]
        return {each: Obstacles(field, each, others, unit.sheet.footing) for each in (unit, *self._parts)}

    @cached_property
    def _room_to_dash(self) -> Obstacles:
        return Obstacles(self._field, self._unit, self._field.units)

    def _may_fit(self, to: Square) -> bool:
        """By its own body and the terrain alone, and as if it could walk in a gap."""
        sheet = self._unit.sheet
        return fits(self._field.fewest_walls, to, sheet.size, sheet.footing + GAPS)

    def make(self) -> str:
        """Returns why it may have been held."""
        field, mover, unit, hidden = self._field, self._mover, self._unit, self._unit.hidden
        course = hidden.course(field.step) if hidden and field.step <= hidden.last_tell else None
        may_be_free, held = unit.hold()
        for part in self._parts:
            may_go, why = part.hold()
            may_be_free, held = may_be_free and may_go, held or why
        routes, stamp = Routes(), None
        has_ground = room_for(field.board.terrain.rows, unit.sheet, hidden.limbs if hidden else ())
        for (at, on_course), moves in unit.routes.items():
            may_pause()
            allowed = course if on_course else None
            may_wait = allowed is None or at in allowed
            if mover.may_stay and may_wait:
                add_route(routes, at, moves, allowed is not None)
                mover.note_unmoved(at, moves)
            elif hidden and mover.doubt:
                add_route(routes, at, hidden.moves)
            for action in mover.ways_after(moves):
                assert action.direction
                if self._parts or field.has_gaps:
                    self._check_body(at)
                if action.kind == "use":
                    told = landing(field.board.terrain.rows, unit.sheet, at, action, has_ground) or at
                    if allowed is None or told in allowed:
                        for end in self._dash(at, action) | ({at} if held else set()):
                            add_route(routes, end, mover.count(moves), allowed is not None and end == told)
                            stamp = stamp if end == at else field.stamp
                    continue
                to = ahead(at, action.direction)
                # The tells suppose that debris gives way, and that a structure does not.
                supposed = allowed is not None and has_ground(to)
                if allowed is not None and (to if supposed else at) not in allowed:
                    continue
                is_open, why = self._enter(to, action.direction) if may_be_free else (False, held)
                if is_open:
                    add_route(routes, to, mover.count(moves), supposed)
                    stamp = field.stamp
                if why := why or held:
                    add_route(routes, at, mover.count(moves), allowed is not None and not supposed)
                if (why and (supposed or (is_open and not hidden))) or mover.doubt:
                    unit.displaced = unit.displaced or mover.doubt or why
        unit.go(routes or unit.routes, stamp)
        field.carry_parts(unit, stamp)
        for player in self._roaming:
            self._jostle(player)
        for player in self._displaced:
            self._settle(player)
        return held

    def _check_body(self, at: Square) -> None:
        """It has other room if it has lost a part, or if it is large and half in a gap."""
        unit, rows = self._unit, self._field.most_walls
        if any(part.may_be_dead for part in self._parts):
            self._field.lose_track(f"the loss of a part of {unit.name}")
            self._is_odd = True
        is_large = self._parts or unit.sheet.size != (1, 1)
        if is_large and (self._field.lost or (self._field.has_gaps and at == unit.grid_unit.at)):
            members = {unit: (0, 0), **self._parts}.items()
            if not all(
                fits(rows, _shifted(at, by), each.sheet.size, unit.sheet.footing) for each, by in members
            ):
                self._field.lose_track(f"the ground under {unit.name}")
                self._is_odd = True

    def _dash(self, at: Square, action: Action) -> set[Square]:
        """Where a special move may end. It displaces nobody."""
        field, unit = self._field, self._unit
        if (move := ability_of(unit.sheet, action)).effects or self._parts:
            field.lose_track(f"{unit.name}'s {move.name}")
        assert action.direction
        lane = [ahead(at, action.direction, n) for n in range(move.distance + 1)]
        if self._parts or self._is_odd:
            ends, why = {to for to in lane if self._may_fit(to)} | {at}, field.lost
        else:
            ends, why = move_ends(field, unit, at, action, self._room_to_dash)
        self._mover.note_charge(at, action, ends)
        if move.effects and ends != {at}:
            self.dashes.add(move)
        if move.impact:
            far = min(move.distance, max(map(lane.index, ends)) + 1)
            crossed = {square for to in lane[1 : far + 1] for square in field.shape(unit, to)}
            field.shade(
                unit, move.impact.name, frozenset(crossed - {*body(at, unit.sheet.size)}), move.impact.damage
            )
        if len(ends) > 1 or self._mover.doubt:
            unit.displaced = unit.displaced or self._mover.doubt or why
        return ends

    def _enter(self, to: Square, direction: Direction) -> tuple[bool, str]:
        """Whether it may get there, and why it may not. Notes where that puts the players in the way."""
        self._field.work += 1
        is_open, doubt = self._room[self._unit].at(to)
        taken = body(to, self._unit.sheet.size)
        for part in self._parts:
            may_fit, why = self._room[part].at(there := _shifted(to, self._parts[part]))
            is_open, doubt, taken = is_open and may_fit, doubt or why, taken + body(there, part.sheet.size)
        if self._is_odd:
            is_open, doubt = self._may_fit(to), self._field.lost
        if is_open and not self._crowd.isdisjoint(taken):
            self._entered.update((square, direction) for square in taken)
            doubt = doubt or f"a hero may block {self._unit.name} first"
        if not is_open or not (squares := [square for square in taken if square in self._stood]):
            return is_open, doubt
        # Those who make way first may fill a square.
        may_crowd = len(self._players) > self._field.board.rules.stack and (
            sum(len(self._stood[square]) for square in squares) > 1 or bool(self._roaming)
        )
        for square in squares:
            for player, moves, may_move in self._stood[square]:
                ways = player.ways_after(moves) if may_move else ()
                may_go, may_stay = self._make_way(player, square, moves, ways, direction, taken, may_crowd)
                if may_stay:
                    doubt = doubt or f"{player.unit.name} may block {self._unit.name} first"
                is_alone = len(player.before) + len(player.after) == 1
                if not may_go and player.unit.is_fixed and is_alone and not self._is_odd:
                    is_open = False
        return is_open, doubt

    def _make_way(
        self, player: Mover, at: Square, moves: int, ways: Sequence[Action],
        direction: Direction, taken: Sequence[Square], may_crowd: bool,
    ) -> tuple[bool, bool]:  # fmt: skip
        """Whether a player may get out of the way, and whether they may be cornered."""
        field, unit = self._field, player.unit
        field.work += 1
        if player not in self._rooms:
            others = [other for other in field.units if other is not self._unit and other not in self._parts]
            room = Obstacles(field, unit, others)
            self._rooms[player] = (
                room,
                Obstacles(field, unit, others, unit.sheet.footing + GAPS) if field.has_gaps else room,
                unit.hold(),
            )
        room, room_if_pushed, (may_be_free, held) = self._rooms[player]
        dodges: set[Square] = set()
        for action in ways if may_be_free else ():
            if action.direction != OPPOSITE[direction]:
                dodges |= move_ends(field, unit, at, action, room, taken)[0]
                if may_crowd and action.direction:
                    far = ability_of(unit.sheet, action).distance if action.kind == "use" else 1
                    passed = (ahead(at, action.direction, n + 1) for n in range(far))
                    dodges.update(to for to in passed if to not in taken and room.at(to)[0])
        for end in dodges - {at}:
            add_route(player.after, end, player.count(moves))
        may_go, may_stay = bool(dodges - {at}), False
        if player.may_stay or held or may_crowd or at in dodges or not dodges:
            is_open, why = room_if_pushed.at(to := ahead(at, direction))
            if is_open:
                add_route(player.after, to, moves)
                player.note_unmoved(to, moves)
            may_go, may_stay = may_go or is_open, bool(why) or may_crowd
        if may_go:
            self._displaced.add(player)
        return may_go, may_stay

    def _jostle(self, player: Mover) -> None:
        """Wherever it may be in the way, it may be pushed or dodge, as far as the terrain goes."""
        may_pause()
        unit = player.unit
        if not (met := [(at, way) for at, way in self._entered if at in unit.places]):
            return
        ends = {ahead(at, way) for at, way in met}
        for action in player.ways:
            far = ability_of(unit.sheet, action).distance if action.kind == "use" else 1
            ends.update(ahead(at, action.direction or "up", n + 1) for at, _ in met for n in range(far))
        for at in ends & open_ground(self._field.fewest_walls, (1, 1), unit.sheet.footing + GAPS):
            player.after[at, False] = 0
            unit.unmoved.add(at)
        self._displaced.add(player)

    def _settle(self, player: Mover) -> None:
        monster, unit = self._unit, player.unit
        if monster.is_fixed:
            before, after = (
                {key: moves for key, moves in routes.items() if key[0] not in monster.cover}
                for routes in (player.before, player.after)
            )
            if before or after:
                player.before, player.after = before, after
        routes = dict(player.before)
        for (at, _), moves in player.after.items():
            add_route(routes, at, moves)
        unit.go(routes, self._field.stamp)
        player.is_jostled = True
        if len(unit.places) > 1:
            unit.displaced = unit.displaced or f"{monster.name} may block or push {unit.name} first"
