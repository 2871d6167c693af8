"""What a hidden queue could hold, given its tells."""

from components.grid import Ability, Action, Square
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import DIRECTIONS
from systems.zobo.legality import is_move, max_charges
from systems.zobo.readiness import waits
from systems.zobo.tells import fewest_moves, hidden_dashes, limbs_of, parts_of, stands_after, whereabouts_with


def gives_tells(board: Board, unit: GridUnit) -> bool:
    return unit.side == "enemy" and unit.state == "ok" and board.rules.tells != "none"


def hides_nothing(board: Board, unit: GridUnit) -> bool:
    """Whether its tells are all that its queue can hold, but for Delays and an Escape."""
    sheet = unit.sheet
    choices = [ability for ability in sheet.abilities if ability.on_demand or ability.tier]
    if unit.state != "ok" or max_charges(sheet) or any(ability.kind == "skill" for ability in choices):
        return False
    if sheet.actions <= sum(tell.action.hits for tell in unit.tells):
        return True
    attacks = [sheet.weapon.attack, *(ability.attack for ability in choices if ability.kind == "attack")]
    return not sheet.max_moves and gives_tells(board, unit) and all(each and each.tell for each in attacks)


class HiddenQueue:
    def __init__(self, board: Board, unit: GridUnit) -> None:
        self._rows, self._unit = board.terrain.rows, unit
        self._parts = parts_of(unit, board.parts.get(unit.id, ()))
        self._courses: dict[int, frozenset[Square]] = {}
        self.limbs = limbs_of(unit, self._parts)
        tells = unit.queue.tells
        sheet, insane = unit.sheet, unit.presence.state == "insane"
        unready = waits(unit, board.clock.turn)
        ready = [a for a in sheet.abilities if a.on_demand and a.id not in unready]
        self.abilities: list[Ability] = list(sheet.mad_abilities) if insane else ready
        self.last_tell = max((tell.step for each in (unit, *self._parts) for tell in each.tells), default=0)
        # The steps that the tells fill, with the moves and Wind Ups that they need.
        self._full: set[int] = set()
        at, since, charges, told, walked = unit.pos.at, 0, unit.ready.charges, 0, 0
        self.winding: set[int] = set()
        may_have_wound = False
        for tell in tells:
            winds, moves = max(0, tell.charges - charges), fewest_moves(sheet, at, tell.origin)
            # Wind Ups before a swing that needs no charges are kept for a later one.
            winds_here = 0 if may_have_wound else winds
            if tell.step - since - 1 <= moves + winds_here:
                self._full.update(range(since + 1, tell.step))
                if not moves:
                    self.winding.update(range(since + 1, tell.step))
            self._full.add(tell.step)
            at, since = stands_after(self._rows, sheet, tell, self.limbs), tell.step
            if is_move(sheet, tell.action):
                walked, may_have_wound = walked + moves + 1, True
                continue
            told, walked = told + winds + tell.action.hits, walked + moves
            charges, may_have_wound = (0, False) if tell.charges else (charges, True)
        # The most actions, moves and attack actions, besides the told attacks and their Wind Ups.
        self.actions = sheet.actions - told
        self.moves = min(sheet.max_moves, self.actions)
        self.attacks = min(sheet.max_attacks - told, self.actions - walked)
        if insane and sheet.madness in ("despair", "flight"):
            self.attacks = 0
        if insane and sheet.madness == "despair":
            self.actions = self.moves = 0
        self.is_told = gives_tells(board, unit)
        untold = hidden_dashes(sheet) if self.is_told else self.abilities
        dashes = [ability.id for ability in self.abilities if ability.kind == "move" and ability in untold]
        self.ways = [Action("move", direction) for direction in DIRECTIONS]
        self.ways += [Action("use", direction, ability=dash) for dash in dashes for direction in DIRECTIONS]

    def may_attack(self, step: int) -> bool:
        return self.attacks > 0 and step not in self._full

    def course(self, step: int) -> frozenset[Square]:
        """Where the tells allow it to be after a step, if nothing has stopped or shoved it."""
        if step not in self._courses:
            self._courses[step] = whereabouts_with(self._rows, self._unit, self._parts, step)
        return self._courses[step]

    def must_move(self, step: int) -> bool:
        if self._unit.sheet.part_of:
            return False
        return step < self.last_tell and self.course(step).isdisjoint(self.course(step - 1))
