"""What makes a fight a puzzle: fixed dice, every order shown, and a last turn."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from components.objectives import Goal, Objectives
from game.scenario.formats import Checked
from game.scenario.validate.models import Header
from game.scenario.validate.validation import Subject
from systems.objectives.deadline import OutOfTime

GRID = "zobo"


def as_puzzle(header: Header, subject: Subject, units: Sequence[Checked[Any]]) -> Header:
    """A puzzle's header with what its kind implies. Any other comes back as it is."""
    if header.kind != "puzzle":
        return header
    if header.rules != GRID:
        problem = (
            f'only a fight on the grid (rules = "{GRID}") can be a puzzle, as only there are orders queued'
            ' and shown; use kind = "fight" or "demo"'
        )
        subject.flag(("kind",), problem)
        return header
    if "tells" in header.options.model_fields_set and dict(header.options)["tells"] != "all":
        subject.flag(("options", "tells"), "a puzzle shows every order; take `tells` out")
    if getattr(header, "placement", None):
        subject.flag(("placement",), "a puzzle starts the same way each time; give each hero an `at` instead")
    implied = {"seed": header.seed or 0, "options": header.options.model_copy(update={"tells": "all"})}
    if "max_rounds" not in header.model_fields_set and header.options.max_rounds is None:
        implied["max_rounds"] = max([1, *(len(unit.value.script or ()) for unit in units)])
    return header.model_copy(update=implied)


def with_deadline(objectives: Objectives, turns: int) -> Objectives:
    """The goals in their order of wins, losses and bonuses, with the last turn as the last loss."""
    deadline = Goal("lose", (OutOfTime(turns),), f"Turn {turns} ends")
    goals = sorted((*objectives.goals, deadline), key=lambda goal: goal.kind == "bonus")
    return replace(objectives, goals=tuple(goals))
