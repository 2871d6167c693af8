"""A puzzle's written solution, and what a try at it missed."""

from collections.abc import Sequence

from components.objectives import Goal
from game.battle import Battle
from game.errors import Mistake
from game.scenario.scenario import Scenario
from systems.core.events import Event
from systems.objectives.deadline import OutOfTime
from systems.objectives.events import GoalMet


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
    wins = [
        f"{goal.text.rstrip('.')} ({state.progress})" if state.progress else goal.text.rstrip(".")
        for goal, state in zip(goals, seen.progress.states, strict=True)
        if goal.kind == "win" and not state.met
    ]
    left = [f"{unit.name} has {unit.hp} HP left" for unit in seen.on_field("enemy")]
    if not any(state == "ok" for hero, state in battle.states().items() if hero in battle.scenario.heroes):
        return ["No hero is left to fight."]
    return [f"Time ran out. Still to do: {' or '.join(wins)}." if wins else f"Time ran out: {', '.join(left)}."]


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
    return [scenario.mistake(path, f"the heroes' scripts do not solve the puzzle. {' '.join(missed(battle))}")]
