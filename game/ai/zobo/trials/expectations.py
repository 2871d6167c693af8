"""What a side expects of the orders that it cannot see."""

from random import Random

from components.grid import ESCAPE, Action, Plan
from game.ai.zobo.ground import ground_of
from game.ai.zobo.monsters.planner import plan_monster
from game.ai.zobo.monsters.samples import sample_plan
from game.ai.zobo.paths import downhill, nearby
from game.ai.zobo.trials.trial import Plans
from systems.core.orders import OrderRefused
from systems.zobo.board import Board, GridUnit
from systems.zobo.conditions import Arrival
from systems.zobo.geometry import tile
from systems.zobo.legality import is_move, left, legal
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.tells import tells_of

# The most monsters whose hidden orders a hero thinks about.
WATCHED = 4


def as_told(board: Board) -> Plans:
    """The guesses that have no moves, taken at their word, so that the turn closes where it would.

    One with moves stays a guess, since other monsters would block the way that was guessed for it.
    """
    guessed = (unit for unit in board.present() if unit.queue.guessed)
    return {
        u.id: u.plan for u in guessed if u.plan and not any(is_move(u.sheet, each) for each in u.plan.steps)
    }


def monsters_plans(seen: GridObservation, board: Board, hero: GridUnit, rng: Random) -> Plans:
    """The nearest monsters do what `normal` might, within their tells."""
    plans = dict(as_told(board))
    hidden = [seen.units[each.id] for each in board.monsters if each.queue.guessed and each.state == "ok"]
    for monster in nearby([each for each in hidden if each.sheet.actions], hero.at, WATCHED):
        if seen.rules.tells == "none":
            plan = plan_monster(seen, monster, rng.randrange(1000), rng, smart=True)
        else:
            plan = sample_plan(seen, monster, rng)
        try:
            plan = legal(monster.sheet, plan, waits(monster, seen.turn))
        except OrderRefused:
            continue
        if monster.id not in board.parts and tells_of(board, board.by_id[monster.id], plan) == monster.tells:
            plans[monster.id] = plan
    return plans


def heroes_plans(seen: GridObservation) -> Plans:
    """Those whom a win sends somewhere go there."""
    plans = {}
    wins = (each for goal in seen.objectives.goals if goal.kind == "win" for each in goal.conditions)
    for arrival in (each for each in wins if isinstance(each, Arrival)):
        squares = arrival.squares(seen.rules, seen.rows)
        for hero in (hero for hero in seen.on_field("player") if arrival.sends(hero) and not hero.stunned):
            field, at = ground_of(seen, hero).distances(frozenset(squares)), hero.at
            steps: list[Action] = []
            while (
                len(steps) < left(hero.sheet, ())[1]
                and (to := downhill(field, at))
                and to in field.ground.open
            ):
                steps.append(field.ground.moves[at][to])
                at = to
            plans[hero.id] = Plan(tuple(steps), escape=tile(seen.rows, at) == ESCAPE)
    return plans
