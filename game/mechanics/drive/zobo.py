"""Drive on the grid: an Overdrive is a free skill that a full gauge fires."""

from typing import Any

from msgspec.structs import replace

from components.drive import Drive
from components.effects import Gate
from components.grid import Ability, Action, Direction, GridSheet
from game.mechanics.mechanic import UnitReport
from game.scenario.formats import UnitDraft
from game.scenario.validate.starts import starting
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler
from game.scenario.zobo.house import house
from game.scenario.zobo.lending import add_ability, compiler_for, like_weapon
from systems.core.world import Processor, World
from systems.mechanics import drive
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Unleashed
from systems.zobo.geometry import DIRECTIONS, facing, gaps
from systems.zobo.legality import lent
from systems.zobo.targeting import pick_targets


class FullGauge(Gate, frozen=True):
    def why_not(self, unit: Any, round_number: int) -> str | None:
        if drive.is_full(unit):
            return None
        return f"it needs a full gauge, and Drive is {unit.drive.value} of {unit.drive.maximum}"


def equip(draft: UnitDraft) -> None:
    unit, is_lent = draft.unit.value, "drive" in draft.mix
    if is_lent or "overdrive" in unit.model_fields_set:
        overdrive = _overdrive(draft.parts[GridSheet], unit, compiler_for(draft))
    if draft.file:
        gauge = Drive(starting(draft.unit.subject, unit.start, "drive", unit.drive_max), unit.drive_max)
    if is_lent:
        add_ability(draft, overdrive, "drive")
        draft.add(gauge)


def _overdrive(sheet: GridSheet, unit: models.Borrower, compiler: Compiler) -> Ability:
    written, weapon, numbers = unit.overdrive, sheet.weapon.attack, house().mix
    keys = {key: getattr(written, key) for key in written.model_fields_set}
    if written.damage is None and ("shape" in keys or not written.effects):
        keys["damage"] = weapon.damage * numbers.overdrive_damage // 100
    skill = compiler.skill(("overdrive",), "overdrive", models.Skill.model_construct(**keys), weapon.color)
    return like_weapon(skill, written, sheet, numbers.overdrive_range, tier="overdrive", gate=FullGauge())


def report(report: UnitReport) -> None:
    report.data["drive_max"] = report.unit.drive.maximum


class Overdrives(Processor):
    """A full gauge fires with the opening skills, whether or not the unit's orders aim it."""

    phase = "planning"

    def process(self, world: World) -> None:
        board = world.index(Board)
        for unit in board.units:
            overdrive, plan = lent(unit.sheet, "overdrive"), unit.queue.plan
            if overdrive and plan is not None and unit.presence.state == "ok" and drive.is_full(unit):
                world.emit(Unleashed(unit.identity.id, overdrive.name))
                drive.empty(world, unit, overdrive.name)
                if all(skill.ability != overdrive.id for skill in plan.skills):
                    order = Action("use", _best_way(board, unit, overdrive), ability=overdrive.id)
                    unit.queue.plan = replace(plan, skills=(*plan.skills, order))


def _best_way(board: Board, user: GridUnit, overdrive: Ability) -> Direction | None:
    """The way that hits the most foes and the fewest allies; of those, toward the nearest foe."""
    if not (overdrive.aimed and (attack := overdrive.attack)):
        return None
    foes = (foe for foe in board.present() if user.side != foe.side)
    offsets = (gaps(user.pos.at, user.sheet.size, foe.pos.at, foe.sheet.size) for foe in foes)
    toward = facing(*min(offsets, key=lambda gap: abs(gap[0]) + abs(gap[1]), default=(0, 0)))

    def worth(way: Direction) -> tuple[int, bool]:
        victims = pick_targets(board, user, attack, way)[1]
        return sum(1 if user.side != victim.side else -1 for victim in victims), way == toward

    return max(DIRECTIONS, key=worth)
