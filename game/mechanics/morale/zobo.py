"""Morale on the grid: hits and falls swing it, and a Finisher is a named attack."""

from components.grid import Ability, Finishers, GridSheet, MoraleSwings
from components.morale import Morale
from game.scenario.formats import FightDraft, UnitDraft
from game.scenario.zobo import models
from game.scenario.zobo.abilities import Compiler, is_aimed
from game.scenario.zobo.house import house
from game.scenario.zobo.lending import add_ability, compiler_for, like_weapon
from systems.core.units import Unit
from systems.core.world import Processor, World
from systems.mechanics import morale
from systems.zobo.attacks import HitLanded, is_willed_at_foe
from systems.zobo.board import Board, GridUnit
from systems.zobo.legality import lent
from systems.zobo.readiness import waits
from systems.zobo.targeting import pick_targets


def add_swings(draft: FightDraft) -> None:
    if "morale" in draft.file.mix:
        draft.parts[Finishers] = Finishers(MoraleSwings(**house().mix.morale))


def equip(draft: UnitDraft) -> None:
    unit, is_lent = draft.unit.value, "morale" in draft.mix
    if is_lent or "finisher" in unit.model_fields_set:
        finisher = _finisher(draft.parts[GridSheet], unit, compiler_for(draft))
        if is_lent:
            add_ability(draft, finisher, "morale")
            draft.add(Morale(unit.start.morale))


def _finisher(sheet: GridSheet, unit: models.Borrower, compiler: Compiler) -> Ability:
    written, weapon = unit.finisher, sheet.weapon.attack
    damage = weapon.damage * house().mix.finisher_damage // 100 if written.damage is None else written.damage
    attack = compiler.attack(("finisher",), "finisher", written, written.color or weapon.color, damage, True)
    named = Ability(
        "finisher",
        attack.name,
        "attack",
        written.text,
        attack,
        aimed=is_aimed(attack),
        wind_up=written.wind_up,
    )
    gate = morale.Threshold(written.threshold)
    return like_weapon(named, written, sheet, tier="finisher", threshold=written.threshold, gate=gate)


def finisher_way(unit: GridUnit, turn: int) -> str | None:
    """How it could order its Finisher in this turn, if it could."""
    finisher = lent(unit.sheet, "finisher")
    if unit.morale and finisher and unit.state == "ok" and finisher.id not in waits(unit, turn):
        return morale.way_in(unit.morale, finisher.threshold)
    return None


def worth(unit: Unit) -> float:
    """A point either way adds a thousandth, and the right to answer counts as 50 points."""
    assert unit.morale
    return 1 + 0.001 * (abs(unit.morale.value) + (50 if unit.morale.may_answer else 0))


def swing_morale(world: World, hit: HitLanded) -> None:
    user, target, damage = hit
    if damage <= 0:
        return
    swings = world.only(Finishers).swings
    if is_willed_at_foe(user, target):
        morale.change(world, user, min(damage, swings.hit), "A hit")
    if target.health.hp or target.ready.last_stand:
        loss = morale.hurt(target, damage, swings.hurt, swings.desperate_below, swings.desperate, landed=True)
        morale.change(world, target, *loss)
        return
    for ally in world.index(Board).present():
        if ally.side == target.side and ally.health.hp:
            morale.change(world, ally, -swings.fall, "An ally falls")


class FinishersLock(Processor):
    """Once the orders are in, a way into a Finisher holds for the turn, and a right to answer is used up."""

    phase = "planning"

    def process(self, world: World) -> None:
        ways = []
        for unit in world.index(Board).present():
            finisher = lent(unit.sheet, "finisher")
            if unit.morale and finisher and (way := morale.way_in(unit.morale, finisher.threshold)):
                ways.append((unit.entity, way))
            morale.lapse(unit)
        world.only(Finishers).ways = tuple(ways)


class FinishersBegin(Processor):
    """After the moves of a step, and just before its attacks aim."""

    phase = "step"

    def process(self, world: World) -> None:
        board, finishers = world.index(Board), world.only(Finishers)
        for entity, way in finishers.ways:
            user = board.by_entity[entity]
            action, finisher = user.queue.now, lent(user.sheet, "finisher")
            if not (action and finisher and finisher.attack and action.ability == finisher.id):
                continue
            # A told Finisher has its charges, though a guess at the queue leaves the Wind Ups out.
            if user.queue.guessed or user.ready.charges >= finisher.wind_up:
                world.emit(morale.FinisherCalled(user.identity.id, finisher.name, way))
                targets = pick_targets(board, user, finisher.attack, action.direction or "up")[1]
                finishers.landing += ((entity, tuple(target.entity for target in targets)),)


class FinishersEnd(Processor):
    """After the step's deaths: the survivors may answer, and last of all the user's Morale is reset."""

    phase = "step"

    def process(self, world: World) -> None:
        board, finishers = world.index(Board), world.only(Finishers)
        for entity, targets in finishers.landing:
            for target in targets:
                if board.by_entity[target].presence.state == "ok":
                    morale.survive(world, board.by_entity[target])
            morale.spend(world, board.by_entity[entity], board.clock.turn)
        finishers.landing = ()
