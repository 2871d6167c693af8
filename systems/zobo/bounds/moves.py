"""Where the moves of one step may leave everyone. The counterpart of `movement`."""

from collections.abc import Callable, Iterator

from components.grid import Ability, Action
from systems.core.pauses import may_pause
from systems.zobo.bounds.monster_moves import MonsterMove
from systems.zobo.bounds.movers import Crash, Mover, add_route, move_ends
from systems.zobo.bounds.obstacles import Obstacles
from systems.zobo.bounds.state import Field, UnitBounds


class Moves:
    """The three parts of a step's movement, to be called in the rules' order."""

    def __init__(self, field: Field, collide: Callable[[Crash], None]) -> None:
        self._field, self._collide = field, collide
        self._players = [Mover(field, unit) for unit in field.players if not unit.dead]
        for unit in field.units:
            unit.unmoved = set()

    def monsters(self, yielding: bool) -> list[tuple[UnitBounds, Ability]]:
        """Returns the special moves with effects that they may have made."""
        dashes = []
        for unit in self._field.monsters:
            if unit.sheet.yields == yielding and not (unit.dead or unit.sheet.part_of):
                mover = Mover(self._field, unit)
                move = MonsterMove(self._field, mover, self._players)
                for crash in mover.crashes(move.make()):
                    self._collide(crash)
                dashes += [(unit, dash) for dash in unit.sheet.abilities if dash in move.dashes]
        return dashes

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
        may_pause()
        field = self._field
        for mover in self._players:
            unit, routes = mover.unit, mover.after
            room, (may_be_free, held) = Obstacles(field, unit, field.units), unit.hold()
            stamp, may_have_dodged = None, mover.is_jostled
            for (at, _), moves in mover.before.items():
                if mover.may_stay:
                    add_route(routes, at, moves)
                    mover.note_unmoved(at, moves)
                for action in mover.ways_after(moves):
                    landings, why = move_ends(field, unit, at, action, room) if may_be_free else ({at}, "")
                    if may_be_free and action.kind == "use":
                        mover.note_charge(at, action, landings)
                    if held:
                        landings.add(at)
                    for end in landings:
                        add_route(routes, end, mover.count(moves))
                    mover.is_jostled |= at in landings
                    stamp = stamp if landings == {at} else field.stamp
                    if len(landings) > 1 or mover.doubt:
                        unit.displaced = unit.displaced or mover.doubt or held or why
            unit.go(routes, stamp)
            for crash in mover.crashes(f"{unit.name} may be jostled" if may_have_dodged else held):
                self._collide(crash)
