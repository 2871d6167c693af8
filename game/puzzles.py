"""A puzzle's written solution, and what a try at it missed."""

from collections.abc import Sequence

from components.objectives import Goal
from game.battle import Battle
from game.errors import Mistake
from game.scenario.scenario import Scenario
from systems.core.events import Event
from systems.core.text import listed
from systems.objectives.deadline import OutOfTime
from systems.objectives.events import GoalMet

MOST_NAMED = 4


def solution(scenario: Scenario) -> dict[int, dict[str, str]]:
    """The heroes' scripts: by turn, each one's orders. Empty if the file has none."""
    turns: dict[int, dict[str, str]] = {}
    for hero in scenario.heroes:
        for turn, line in enumerate(scenario.scripts.get(hero, ()), start=1):
            turns.setdefault(turn, {})[hero] = line
    return turns


def missed(battle: Battle) -> list[str]:
    """Why a puzzle that has ended is not solved, in a sentence or a few."""
    seen = battle.observe(None)
    goals = seen.objectives.goals
    if losses := [goal.text for goal in _met(goals, battle.events) if _is_own_loss(goal)]:
        return [f"{text.rstrip('.')}." for text in losses]
    if not any(seen.units[hero].state == "ok" for hero in battle.scenario.heroes):
        return ["No hero is left to fight."]
    if wins := [goal.text.rstrip(".") for goal in goals if goal.kind == "win"]:
        return [f"Time ran out, and this was not done: {text}." for text in wins]
    left = [f"{unit.name} has {unit.hp} HP left" for unit in seen.on_field("enemy")]
    if len(left) > MOST_NAMED:
        return [f"Time ran out, and {len(left)} monsters are left."]
    return [f"Time ran out: {listed(left)}."]


def _met(goals: Sequence[Goal], events: Sequence[Event]) -> list[Goal]:
    return [goals[event.goal - 1] for event in events if isinstance(event, GoalMet)]


def _is_own_loss(goal: Goal) -> bool:
    return goal.kind == "lose" and not isinstance(goal.conditions[0], OutOfTime)


def unsolved(battle: Battle) -> list[Mistake]:
    """After a run: the mistake, if it is a puzzle whose written solution does not solve it."""
    scenario = battle.scenario
    if not scenario.is_puzzle or battle.winner == "player" or not (turns := solution(scenario)):
        return []
    path = "unit", list(scenario.names).index(next(iter(turns[1]))), "script"
    return [
        scenario.mistake(path, f"the heroes' scripts do not solve the puzzle. {' '.join(missed(battle))}")
    ]
