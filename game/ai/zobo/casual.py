"""`casual` heroes, who play as a person does in their first hour, and `easy` monsters."""

from collections.abc import Sequence
from random import Random

from components.grid import ESCAPE, Action, Direction, Plan, Square
from components.objectives import Goal
from game.ai.zobo.heroes.strike import diverting, strike_at
from systems.objectives.conditions import AfterTurn, Fallen
from systems.zobo.board import GridUnit
from systems.zobo.conditions import Arrival, Inside
from systems.zobo.geometry import (
    DIRECTIONS,
    covered,
    routes,
    squares_of,
    steps_apart,
    tile,
    walking_distances,
)
from systems.zobo.legality import is_move, left
from systems.zobo.observation import GridObservation
from systems.zobo.swings import planned_attacks, swings
from systems.zobo.terrain import hazards
from systems.zobo.walking import track

# How many squares further off a target may be and still seem the nearest.
VAGUENESS = 2.0
# After this turn, a casual hero who cannot hit its target safely goes in anyway.
TIMID_UNTIL = 8
# The turns that a casual hero allows for getting somewhere on time.
TURNS_TO_WALK = 2
# From this turn on, easy monsters attack this much more often each turn, so that a fight still ends.
PATIENCE, BOLDER = 12, 0.03


def casual_hero(seen: GridObservation, hero: GridUnit, rng: Random) -> Plan:
    """The window's one-click plan on a near target, or a walk to the objective that ends on no marked square.

    It thinks neither of its allies nor of hidden orders.
    """
    target, goal = _target(seen, hero, rng), _destination(seen, hero)
    alone = seen.supposing(dict.fromkeys(unit.id for unit in seen.on_field("player")))
    steps = strike_at(alone, hero, target.id) if target else ()
    if target and seen.turn > TIMID_UNTIL and not any(planned_attacks(hero, steps)):
        steps = strike_at(alone, hero, target.id, manner="reckless")
    end = track(seen.rows, hero, steps)[-1]
    if not target or (goal and end not in goal):
        steps = _by_hand(seen, hero, goal)
        end = track(seen.rows, hero, steps)[-1]
    return Plan(steps, escape=end in goal and tile(seen.rows, end) == ESCAPE)


def _target(seen: GridObservation, hero: GridUnit, rng: Random) -> GridUnit | None:
    wins = [each for goal in seen.objectives.goals if goal.kind == "win" for each in goal.conditions]
    named = {name for condition in wins for name in condition.units_named()}
    foes = [
        unit
        for unit in seen.on_field()
        if unit.side == "enemy" or (unit.side == "neutral" and unit.id in named)
    ]
    return min(
        foes,
        key=lambda foe: (foe.id not in named, steps_apart(foe.at, hero.at) + rng.random() * VAGUENESS),
        default=None,
    )


def _destination(seen: GridObservation, hero: GridUnit) -> Sequence[Square]:
    """Where the objective wants this hero, if anywhere."""
    wins = [goal for goal in seen.objectives.goals if goal.kind == "win" and _is_worth_going(seen, goal)]
    for condition in (each for goal in wins for each in goal.conditions):
        if isinstance(condition, Arrival) and condition.sends(hero):
            return condition.squares(seen.rules, seen.rows)
    return squares_of(seen.rows, ESCAPE) if seen.rules.goal == "escape" else ()


def _is_worth_going(seen: GridObservation, goal: Goal) -> bool:
    """Not while someone has still to fall or there are turns to wait, nor if too few are left to go."""
    standing = {unit.id for unit in seen.on_field()}
    return not any(
        (isinstance(each, Fallen) and not standing.isdisjoint(each.value))
        or (isinstance(each, AfterTurn) and each.value - seen.turn >= TURNS_TO_WALK)
        or (isinstance(each, Inside) and sum(map(each.sends, seen.on_field())) < each.count)
        for each in goal.conditions
    )


def _by_hand(seen: GridObservation, hero: GridUnit, goal: Sequence[Square]) -> tuple[Action, ...]:
    """Walk toward the goal, to a square that no tell marks at any step, and attack whatever is in reach."""
    marked = {at for tell in seen.tells for at in tell.squares}
    sheet, reach = hero.sheet, hero.sheet.weapon.attack.reach
    bodies = {at for unit in seen.on_field() if unit.side != "player" for at in unit.squares}
    foes = {at for unit in seen.on_field("enemy") for at in unit.squares}
    danger = frozenset() if sheet.flies else hazards(seen.terrain) | diverting(seen.terrain, hero)
    field = walking_distances(seen.rows, tuple(goal), sheet.footing)

    def aims(at: Square) -> list[Direction]:
        return [way for way in DIRECTIONS if not foes.isdisjoint(covered(seen.rows, at, (1, 1), way, reach))]

    def is_open(at: Square) -> bool:
        return tile(seen.rows, at) in sheet.footing and at not in bodies and at not in danger

    def cost(way: tuple[Square, tuple[Direction, ...]]) -> tuple[int, ...]:
        at = way[0]
        return at in marked or at in danger, field.get(at, 0), not aims(at), len(way[1])

    at, route = min(routes(hero.at, is_open, 0 if hero.held else left(sheet, ())[1]), key=cost)
    steps = [Action("move", direction) for direction in route]
    if ways := aims(at):
        steps += swings(sheet.weapon, hero.charges, left(sheet, steps)[2], ways[0])
    return tuple(steps)


def eased(seen: GridObservation, monster: GridUnit, plan: Plan, rng: Random) -> Plan:
    """An easy monster makes only the first attack of its turn, and in a group mostly not even that."""
    first = next(
        (
            n
            for n, action in enumerate(plan.steps)
            if action.kind not in ("wind", "delay") and not is_move(monster.sheet, action)
        ),
        None,
    )
    if first is None:
        return plan
    if rng.random() >= 1 / (2 * len(seen.on_field("enemy")) - 1) + BOLDER * max(0, seen.turn - PATIENCE):
        return Plan(
            tuple(action for action in plan.steps[:first] if action.kind == "move"), escape=plan.escape
        )
    blow = plan.steps[first]
    return Plan(
        (*plan.steps[:first], Action("attack", blow.direction) if blow.kind == "flurry" else blow),
        plan.skills,
        plan.escape,
    )
