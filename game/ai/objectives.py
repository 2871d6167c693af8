"""What a fight's goals are worth, in any rule set. Each condition says for itself how far off it is."""

from math import fsum, log1p

from components.objectives import Goal
from systems.core.world import World
from systems.objectives.judging import objectives_of

# What a point of a goal's `remaining` is worth, against a point of HP.
WIN, LOSS, BONUS = 1.5, 2.0, 0.3
# A win that is not the nearest still counts this much.
OTHER_WIN = 0.1
# A loss this far off is half the concern that a near one is. A bonus further off is none.
SAFE = 150


def _remaining(world: World, goal: Goal) -> float:
    return fsum([condition.remaining(world) for condition in goal.conditions])


def goal_worth(world: World) -> float:
    """To the heroes, in HP. Only differences between worlds mean anything."""
    objectives = world.index(objectives_of)
    worth, wins = 0.0, []
    for goal in objectives.goals if objectives else ():
        if goal.kind == "win":
            wins.append(_remaining(world, goal))
        elif goal.kind == "lose":
            worth += LOSS * SAFE * log1p(_remaining(world, goal) / SAFE)
        else:
            worth -= BONUS * min(SAFE, _remaining(world, goal))
    return worth - WIN * ((1 - OTHER_WIN) * min(wins, default=0) + OTHER_WIN * fsum(wins))
