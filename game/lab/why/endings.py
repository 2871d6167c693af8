"""What ended a fight."""

from collections.abc import Iterator

from components.objectives import Goal
from game.battle import Battle
from game.lab.readers import Reader, events_of
from game.lab.why.watcher import Watcher
from systems.core.units import can_fight
from systems.objectives.events import GoalMet

# The winner, and all that ended the fight at once.
Ending = tuple[str, tuple[str, ...]]


def named_goals(reader: Reader) -> Iterator[tuple[str, Goal]]:
    """Each win and loss as a cause: `win-1` is the file's first `[[win]]`."""
    for kind in ("win", "lose"):
        goals = (goal for goal in reader.objectives.goals if goal.kind == kind)
        yield from ((f"{kind}-{number}", goal) for number, goal in enumerate(goals, 1))


def ending(battle: Battle, watcher: Watcher, rounds: int) -> Ending:
    winner, world = battle.winner, watcher.world
    names = [name for name, _ in named_goals(watcher.reader)]
    assert winner
    # Events number the wins and then the losses, as these names run.
    met = events_of(battle, GoalMet) if names else ()
    causes = [names[event.goal - 1] for event in met if event.kind != "bonus"]
    if "win-1" not in names and not can_fight(world, "enemy"):
        causes.insert(0, "monsters-down")
    if winner == "escaped":
        causes.append("escaped")
    elif winner != "player" and not can_fight(world, "player") and "escaped" not in battle.states().values():
        causes.append("heroes-down")
    is_late = winner == "draw" and rounds >= battle.scenario.header.last_round
    return winner, tuple(causes or ["round-limit" if is_late else "mod"])
