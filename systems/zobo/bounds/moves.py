"""Where the moves of one step may leave everyone. The counterpart of `movement`."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from components.grid import BREAKABLE, GAPS, STRUCTURE, Action, Direction, Square
from systems.zobo.bounds.limits import Unmodelled
from systems.zobo.bounds.state import Field, Room, Routes, UnitBounds
from systems.zobo.geometry import OPPOSITE, OUTSIDE, ahead, body, fits, standing_room, tile
from systems.zobo.legality import ability_of, is_move
from systems.zobo.walking import landing


def add_route(routes: Routes, at: Square, moves: int, on_course: bool = False) -> None:
    if moves < routes.get((at, on_course), moves + 1):
        routes[at, on_course] = moves


def ordered(unit: UnitBounds, step: int) -> Action | None:
    """Its action in a step, as far as that is known."""
    if unit.dead or unit.lost_queue or step > len(unit.plan.steps):
        return None
    return None if unit.hidden and step not in unit.tells else unit.plan.steps[step - 1]


class _Mover:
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

    def ways_after(self, moves: int) -> Sequence[Action]:
        return () if self.unit.hidden and moves >= self.unit.hidden.moves else self.ways

    def count(self, moves: int) -> int:
        return moves + 1 if self.unit.hidden else 0

    def note_unmoved(self, at: Square, moves: int) -> None:
        if not self.unit.hidden or moves < self.unit.hidden.actions:
            self.unit.unmoved.add(at)


class Moves:
    """The three parts of a step's movement, to be called in the rules' order."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._players = [_Mover(field, unit) for unit in field.players if not unit.dead]
        for unit in field.units:
            unit.unmoved = set()

    def monsters(self, yielding: bool) -> None:
        for unit in self._field.monsters:
            if unit.sheet.yields == yielding and not unit.dead:
                _MonsterMove(self._field, _Mover(self._field, unit), self._players).make()

    def dashes(self, dodging: bool) -> Iterator[tuple[UnitBounds, Action, str]]:
        """The special moves that may have been made, each with its doubt."""
        for mover in self._players:
            unit = mover.unit
            if mover.is_jostled or not dodging:
                for action in {way.ability: way for way in mover.ways if way.kind == "use"}.values():
                    is_sure = not (mover.may_stay or mover.is_jostled)
                    yield unit, action, "" if is_sure else f"{unit.name} may not make that move"

    def note_stops(self) -> None:
        """Take in who may have been stunned since the step began."""
        for mover in self._players:
            if mover.unit.stopped:
                mover.doubt, mover.may_stay = mover.unit.stopped, True

    def shoved(self) -> None:
        """Take in where effects have put the players since the monsters moved."""
        for mover in self._players:
            for key, moves in mover.unit.routes.items():
                if (key not in mover.before and key not in mover.after) or mover.is_jostled:
                    mover.before[key] = mover.after[key] = min(moves, mover.before.get(key, moves))

    def players(self) -> None:
        field = self._field
        for mover in self._players:
            unit, routes = mover.unit, mover.after
            room, (may_be_free, held) = Room(field, unit, field.units), unit.hold()
            stamp = None
            for (at, _), moves in mover.before.items():
                if mover.may_stay:
                    add_route(routes, at, moves)
                    mover.note_unmoved(at, moves)
                for action in mover.ways_after(moves):
                    landings, why = _landings(field, unit, at, action, room) if may_be_free else ({at}, "")
                    if held:
                        landings.add(at)
                    for end in landings:
                        add_route(routes, end, mover.count(moves))
                    mover.is_jostled |= at in landings
                    stamp = stamp if landings == {at} else field.stamp
                    if len(landings) > 1 or mover.doubt:
                        unit.displaced = unit.displaced or mover.doubt or held or why
            unit.go(routes, stamp)


def _landings(
    field: Field, unit: UnitBounds, at: Square, action: Action, room: Room, taken: Sequence[Square] = ()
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
        if why and move and move.impact:
            raise Unmodelled(f"{unit.name}'s {move.name}")
        leaps = move is not None and move.leap
        if why and not (leaps and tile(field.most_walls, square) not in STRUCTURE + OUTSIDE):
            ends |= so_far
            so_far = set()
        if is_open:
            so_far, doubt = so_far | {square} if why else {square}, doubt or why
        if not so_far:
            break
    return ends | so_far, doubt


class _MonsterMove:
    def __init__(self, field: Field, mover: _Mover, players: list[_Mover]) -> None:
        self._field, self._mover, self._unit = field, mover, mover.unit
        self._players = [] if mover.unit.sheet.yields else players
        # Where each player stood as it began, with whether their move was still to come.
        self._stood: dict[Square, list[tuple[_Mover, int, bool]]] = {}
        for player in self._players if mover.ways else ():
            for routes in (player.before, player.after):
                for (at, _), moves in routes.items():
                    self._stood.setdefault(at, []).append((player, moves, routes is player.before))
        self._rooms: dict[_Mover, tuple[Room, Room, tuple[bool, str]]] = {}
        self._displaced: set[_Mover] = set()

    @cached_property
    def _room(self) -> Room:
        field, unit = self._field, self._unit
        others = [other for other in field.units if unit.sheet.yields or other.side != "player"]
        if unit.grid_unit.queue.guessed and not unit.hidden:
            # As in the rules, a guessed path passes through other monsters.
            others = [other for other in others if other.side == "player"]
        return Room(field, unit, others)

    def make(self) -> None:
        field, mover, unit, hidden = self._field, self._mover, self._unit, self._unit.hidden
        course = hidden.course(field.step) if hidden and field.step <= hidden.last_tell else None
        may_be_free, held = unit.hold()
        routes, stamp = Routes(), None
        # With parts, or half in a gap, it has other room than its body alone would.
        is_awkward = bool(mover.ways) and (
            unit.id in field.board.parts
            or (
                unit.sheet.size != (1, 1)
                and not fits(field.most_walls, unit.grid_unit.at, unit.sheet.size, unit.sheet.footing)
            )
        )
        has_ground = standing_room(field.board.terrain.rows, unit.sheet.size, unit.sheet.footing + BREAKABLE)
        for (at, on_course), moves in unit.routes.items():
            allowed = course if on_course else None
            may_wait = allowed is None or at in allowed
            if mover.may_stay and may_wait:
                add_route(routes, at, moves, allowed is not None)
                mover.note_unmoved(at, moves)
            elif hidden and mover.doubt:
                add_route(routes, at, hidden.moves)
            for action in mover.ways_after(moves):
                assert action.direction
                if is_awkward:
                    raise Unmodelled(f"a move of {unit.name}'s")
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
        for player in self._displaced:
            self._settle(player)

    def _dash(self, at: Square, action: Action) -> set[Square]:
        """Where a special move may end. It displaces nobody."""
        field, unit = self._field, self._unit
        if (move := ability_of(unit.sheet, action)).effects:
            raise Unmodelled(f"{unit.name}'s {move.name}")
        ends, why = _landings(field, unit, at, action, Room(field, unit, field.units))
        if len(ends) > 1 or self._mover.doubt:
            unit.displaced = unit.displaced or self._mover.doubt or why
        return ends

    def _enter(self, to: Square, direction: Direction) -> tuple[bool, str]:
        """Whether it may get there, and why it may not. Notes where that puts the players in the way."""
        self._field.work += 1
        is_open, doubt = self._room.at(to)
        taken = body(to, self._unit.sheet.size)
        if not is_open or not (squares := [square for square in taken if square in self._stood]):
            return is_open, doubt
        # Those who make way first may fill a square.
        may_crowd = (
            len(self._players) > self._field.board.rules.stack
            and sum(len(self._stood[square]) for square in squares) > 1
        )
        for square in squares:
            for player, moves, may_move in self._stood[square]:
                ways = player.ways_after(moves) if may_move else ()
                may_go, may_stay = self._make_way(player, square, moves, ways, direction, taken, may_crowd)
                if may_stay:
                    doubt = doubt or f"{player.unit.name} may block {self._unit.name} first"
                is_alone = len(player.before) + len(player.after) == 1
                if not may_go and player.unit.is_fixed and is_alone:
                    is_open = False
        return is_open, doubt

    def _make_way(
        self, player: _Mover, at: Square, moves: int, ways: Sequence[Action],
        direction: Direction, taken: Sequence[Square], may_crowd: bool,
    ) -> tuple[bool, bool]:  # fmt: skip
        """Whether a player may get out of the way, and whether they may be cornered."""
        field, unit = self._field, player.unit
        field.work += 1
        if player not in self._rooms:
            others = [other for other in field.units if other is not self._unit]
            room = Room(field, unit, others)
            self._rooms[player] = (
                room,
                Room(field, unit, others, GAPS) if field.has_gaps else room,
                unit.hold(),
            )
        room, room_if_pushed, (may_be_free, held) = self._rooms[player]
        dodges: set[Square] = set()
        for action in ways if may_be_free else ():
            if action.direction != OPPOSITE[direction]:
                dodges |= _landings(field, unit, at, action, room, taken)[0]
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

    def _settle(self, player: _Mover) -> None:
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
