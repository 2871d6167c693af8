"""What a hidden queue could hold, given its tells."""

from components.grid import Ability, Action, Square
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import DIRECTIONS, steps_apart
from systems.zobo.readiness import waits
from systems.zobo.tells import whereabouts


class HiddenQueue:
    def __init__(self, board: Board, unit: GridUnit) -> None:
        self._rows, self._start, self._sheet = board.terrain.rows, unit.pos.at, unit.sheet
        self._tells = tells = unit.queue.tells
        sheet, insane = unit.sheet, unit.presence.state == "insane"
        unready = waits(unit, board.clock.turn)
        ready = [a for a in sheet.abilities if a.on_demand and a.id not in unready]
        self.abilities: list[Ability] = list(sheet.mad_abilities) if insane else ready
        self.last_tell = max((tell.step for tell in tells), default=0)
        # The steps that the tells fill, with the moves and Wind Ups that they need.
        self._full: set[int] = set()
        at, since, charges, told, walked = unit.pos.at, 0, unit.ready.charges, 0, 0
        self.winding: set[int] = set()
        may_have_wound = False
        for tell in tells:
            winds, moves = max(0, tell.charges - charges), steps_apart(at, tell.origin)
            # Wind Ups before a swing that needs no charges are kept for a later one.
            winds_here = 0 if may_have_wound else winds
            if tell.step - since - 1 <= moves + winds_here:
                self._full.update(range(since + 1, tell.step))
                if not moves:
                    self.winding.update(range(since + 1, tell.step))
            self._full.add(tell.step)
            at, since, told, walked = tell.origin, tell.step, told + winds + tell.action.hits, walked + moves
            charges, may_have_wound = (0, False) if tell.charges else (charges, True)
        # The most actions, moves and attack actions, besides the told attacks and their Wind Ups.
        self.actions = sheet.actions - told
        self.moves = min(sheet.max_moves, self.actions)
        self.attacks = min(sheet.max_attacks - told, self.actions - walked)
        if insane and sheet.madness in ("despair", "flight"):
            self.attacks = 0
        if insane and sheet.madness == "despair":
            self.actions = self.moves = 0
        dashes = [ability.id for ability in self.abilities if ability.kind == "move"]
        self.ways = [Action("move", direction) for direction in DIRECTIONS]
        self.ways += [Action("use", direction, ability=dash) for dash in dashes for direction in DIRECTIONS]

    def may_attack(self, step: int) -> bool:
        return self.attacks > 0 and step not in self._full

    def course(self, step: int) -> frozenset[Square]:
        """Where the tells allow it to be after a step, if nothing has stopped or shoved it."""
        return whereabouts(self._rows, self._start, self._sheet, self._tells, step)

    def must_move(self, step: int) -> bool:
        return step < self.last_tell and self.course(step).isdisjoint(self.course(step - 1))
