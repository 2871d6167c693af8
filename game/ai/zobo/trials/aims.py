"""What a unit should make for, beyond this turn. It finds out by supposing that it were done."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from components.grid import ESCAPE, Direction, Plan, Square, Terrain
from game.ai.zobo.ground import NOWHERE, ground_for
from game.ai.zobo.paths import distances, nearby, obstacles
from game.ai.zobo.trials.standing import threat, way_length, worth_of
from game.ai.zobo.trials.trial import PlanTrial, PlanTrials
from game.ai.zobo.worth import loss_per_point
from systems.core.events import Fell
from systems.core.world import World
from systems.effects.passives import announce
from systems.zobo.board import Board, GridUnit
from systems.zobo.events import Attacked, Moved
from systems.zobo.geometry import (
    DIRECTIONS,
    OPPOSITE,
    body,
    covered,
    squares_of,
    steps_apart,
    tile,
    walking_distances,
)
from systems.zobo.legality import left
from systems.zobo.movement import relocate
from systems.zobo.observation import GridObservation
from systems.zobo.swings import swings
from systems.zobo.terrain import hazards, terrain_hp
from systems.zobo.tiles import enter

# The most units and places that are looked into.
UNITS, PLACES = 5, 4
# In moves, from a square with no way to the aim.
NO_WAY = 200
# How many turns ahead it looks for what a trigger will do where it stands.
FORESIGHT = 3
# What an aim must gain to be worth a walk; and for a monster, to be worth leaving its habits.
LEAST_GAIN = {"player": 3.0, "enemy": 12.0}
# What each square still to go costs: at least, at most, and as a share of the aim's gain.
LEAST_HASTE, MOST_HASTE, HASTE = 1.0, 4.0, 0.04
# What a point of damage to a tile in the way is worth.
DIGGING = 0.5


class Aim(NamedTuple):
    """A unit to strike, or else squares to stand on."""

    gain: float
    squares: tuple[Square, ...]
    unit: str = ""
    # The tiles to break on the way.
    in_the_way: tuple[Square, ...] = ()
    # Whether `squares` is the best place to strike the unit from, and not its body.
    is_vantage: bool = False

    def haste(self, unit: GridUnit) -> float:
        """What a square still to go costs. At its most, a move outweighs the blow that it replaces."""
        most = max(MOST_HASTE, 1.25 * unit.sheet.weapon.attack.damage) * (2 if self.is_vantage else 1)
        return min(most, max(LEAST_HASTE, HASTE * self.gain))

    def moves_from(self, terrain: Terrain, unit: GridUnit, at: Square) -> int:
        """Round any hazards, if there is such a way."""
        sheet, danger = unit.sheet, NOWHERE if unit.sheet.flies else hazards(terrain)
        ground = ground_for(terrain.rows, body((0, 0), sheet.size), sheet.footing, danger, NOWHERE)
        moves = ground.distances(frozenset(self.squares)).get(at, NO_WAY)
        return max(0, moves - sheet.weapon.attack.reach.range) if self.unit and not self.is_vantage else moves

    def worth_after(self, trial: PlanTrial, unit: GridUnit, start: GridObservation) -> float:
        """What is still to do, as a cost."""
        if trial.state != "ok" or trial.standing.ending or self._is_met(trial, unit):
            return 0
        worth = -self.haste(unit) * self.moves_from(trial.terrain, unit, trial.at)
        for at in self.in_the_way:
            is_there = tile(trial.terrain.rows, at) == tile(start.rows, at)
            worth -= DIGGING * terrain_hp(trial.terrain, at) if is_there else 0
        return worth

    def _is_met(self, trial: PlanTrial, unit: GridUnit) -> bool:
        """A place may have done its work as the unit passed, as a plate does."""
        if self.unit:
            # With nothing special to gain, any attack will do, so that a monster may retreat after it.
            kind, who = (Fell, self.unit) if self.gain else (Attacked, unit.id)
            return any(type(event) is kind and event.unit == who for event in trial.events)
        return any(type(e) is Moved and e.unit == unit.id and e.to in self.squares for e in trial.events)


def places_of(seen: GridObservation, unit: GridUnit) -> list[tuple[Square, ...]]:
    """The zones that matter, and for a hero the exits and each kind of harmless tile that acts."""
    conditions = [each for goal in seen.objectives.goals for each in goal.conditions]
    conditions += [each for trigger in seen.objectives.triggers for each in trigger.conditions]
    conditions += [each for other in seen.on_field() for each in other.passives.unmet]
    watched = {getattr(condition, "zone", "") for condition in conditions}
    groups = [zone.squares for zone in seen.rules.zones if zone.id in watched or seen.rules.has_mods]
    groups += [
        tuple(squares_of(seen.terrain.signs, each.mark))
        for each in seen.terrain.tiles
        if unit.side == "player" and ((each.passives and not each.harmful) or each.ground == ESCAPE)
    ]
    usable = [tuple([at for at in group if tile(seen.rows, at) in unit.sheet.footing]) for group in groups]
    return sorted(filter(None, usable), key=lambda group: min(steps_apart(at, unit.at) for at in group))[
        :PLACES
    ]


def _stand_on(squares: tuple[Square, ...], world: World, unit: GridUnit) -> None:
    board = world.index(Board)
    free = [at for at in squares if at == unit.at or board.has_room(unit, at)]
    if free and (to := min(free, key=partial(steps_apart, unit.at))) != unit.at:
        relocate(world, board, unit, to, "walk")
        enter(world, board, unit)
    unit.queue.plan = Plan(escape=tile(board.terrain.rows, unit.at) == ESCAPE)


def _strike(target: str, world: World, unit: GridUnit) -> None:
    """A thing that would take long to break is only hit, as a lever is."""
    victim = world.index(Board).by_id[target]
    if victim.side == "neutral":
        announce(world, "hurt", victim, unit)
    if not _is_only_hit(victim, unit):
        victim.health.hp = 0


def _is_only_hit(victim: GridUnit, unit: GridUnit) -> bool:
    return victim.side == "neutral" and victim.hp > 8 * threat(unit.sheet)


def _aims(trials: PlanTrials, seen: GridObservation, unit: GridUnit) -> Iterator[tuple[Aim, float]]:
    """Each with the turns that it takes once the unit is there."""
    named = {
        name for goal in seen.objectives.goals for each in goal.conditions for name in each.units_named()
    }
    others = [other for other in seen.on_field() if other.side != unit.side]
    targets = [other for other in others if other.id in named]
    if unit.side == "player":
        targets += nearby(others, unit.at, UNITS)
    if not ((places := places_of(seen, unit)) or targets or seen.objectives.triggers):
        return
    idle = trials.suppose(lambda world, unit: None).standing
    for squares in places:
        there = trials.suppose(partial(_stand_on, squares)).standing
        yield Aim(there.total - idle.total, squares), 0
    yield from _refuges(trials, seen, unit)
    for other in dict.fromkeys(targets):
        after = trials.suppose(partial(_strike, other.id)).standing
        # What its fall does to those beside it now is left to the trials of whole plans.
        gain = after.progress + after.ending - idle.progress - idle.ending
        if unit.side == "enemy" and other.side == "player":
            gain -= worth_of(other)
        blows = 1 if _is_only_hit(other, unit) else other.hp / max(0.5, _a_turn(seen, unit, other))
        yield Aim(gain, other.squares, other.id), blows


def _refuges(trials: PlanTrials, seen: GridObservation, unit: GridUnit) -> Iterator[tuple[Aim, float]]:
    """The ground outside each trigger's zone that the unit is in, against staying for some turns."""
    zones = dict.fromkeys(effect.zone for trigger in seen.objectives.triggers for effect in trigger.effects)
    for inside in (frozenset(seen.rules.zone(zone)) for zone in zones if zone):
        if unit.at in inside:
            outside = tuple([at for at in squares_of(seen.rows, unit.sheet.footing) if at not in inside])
            here = trials.suppose(lambda world, unit: None, turns=FORESIGHT).standing
            there = trials.suppose(partial(_stand_on, outside), turns=FORESIGHT).standing
            yield Aim(there.total - here.total, outside), 0


def _attack_from(at: Square, direction: Direction, world: World, unit: GridUnit) -> None:
    world.index(Board).move(unit, at)
    steps = swings(unit.sheet.weapon, unit.charges, left(unit.sheet, ())[2], direction)
    unit.queue.plan = Plan(tuple(steps))


def _from_its_best_side(trials: PlanTrials, seen: GridObservation, unit: GridUnit, aim: Aim) -> Aim:
    """For a push, or a target that has a back, the side can matter more than a turn's walk."""
    target, attack = seen.units[aim.unit], unit.sheet.weapon.attack
    if not (attack.effects or any(passive.hit_from for passive in target.passives.own)):
        return aim
    taken = {at for other in seen.on_field() if other.side != "player" for at in other.squares}
    ways = walking_distances(seen.rows, (unit.at,), unit.sheet.footing)
    sides = {}
    for direction in DIRECTIONS:
        behind = covered(seen.rows, target.at, target.sheet.size, OPPOSITE[direction], attack.reach)
        if spots := [at for at in behind if at in ways and at not in taken]:
            at = min(spots, key=ways.__getitem__)
            sides[at] = trials.suppose(partial(_attack_from, at, direction)).standing.total
    if not sides or (gain := max(sides.values()) - min(sides.values())) < LEAST_GAIN["enemy"]:
        return aim
    best = tuple([at for at, total in sides.items() if total > max(sides.values()) - gain / 4])
    return Aim(max(aim.gain, gain), best, aim.unit, is_vantage=True)


def _a_turn(seen: GridObservation, unit: GridUnit, other: GridUnit) -> float:
    """The damage that a unit can do to another in a turn, from its best side."""
    factor = loss_per_point(seen.rules, unit, other, unit.sheet.weapon.attack.color)
    is_sided = any(passive.hit_from for passive in other.passives.own)
    return 2 * threat(unit.sheet) * (max(1, factor) if is_sided else factor)


def choose_aim(trials: PlanTrials, seen: GridObservation, unit: GridUnit) -> Aim | None:
    """The one that gains the most for each turn that it takes."""
    stride = max(1, min(unit.sheet.max_moves, unit.sheet.actions))
    rated = [
        (aim.gain / (1 + turns + way_length(seen.rows, unit.at, frozenset(aim.squares)) / stride), aim)
        for aim, turns in _aims(trials, seen, unit)
        if aim.gain >= LEAST_GAIN[unit.side]
    ]
    if not rated:
        foes = nearby(seen.on_field("player"), unit.at, 1) if unit.side == "enemy" else ()
        return next((Aim(0, hero.squares, hero.id) for hero in foes), None)
    aim = max(rated, key=lambda pair: pair[0])[1]
    if unit.at in walking_distances(seen.rows, aim.squares, unit.sheet.footing):
        return _from_its_best_side(trials, seen, unit, aim) if aim.unit and unit.side == "player" else aim
    field = distances(seen.rows, unit.sheet.size, frozenset(aim.squares))
    return aim._replace(in_the_way=tuple(obstacles(unit, unit.at, field)))
