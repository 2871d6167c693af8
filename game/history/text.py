"""A fight's log as plain text."""

from collections.abc import Iterable
from itertools import zip_longest

from game.history.branch import Branch
from systems.core.narration import Line

_INDENTS = {"turn": "", "step": "  "}


def log_rows(lines: Iterable[Line]) -> list[str]:
    rows = []
    for line in lines:
        rows.append(_INDENTS.get(line.weight, "    ") + line.text)
        if line.working:
            rows.append(f"        {line.working}")
    return rows


def forum_post(branch: Branch) -> str:
    """With no markup, as forums differ, and without the minor lines or the steps that held only those."""
    scenario = branch.scenario
    with branch.new_battle() as battle:
        branch.rewind(battle, len(branch.marks) - 1)
        states = battle.states()
    arrived = [
        unit for unit in scenario.units if branch.recorded_states.get(unit.id, states[unit.id]) != "waiting"
    ]
    teams = (", ".join(unit.name for unit in arrived if unit.side == side) for side in ("player", "enemy"))
    head = f"{scenario.title} (Fivefold, {scenario.rules}, seed {branch.seed})", " against ".join(teams), ""
    lines = [line for line in branch.lines if line.weight != "minor"]
    told = (
        line
        for line, after in zip_longest(lines, lines[1:])
        if line.weight != "step" or (after and after.weight not in _INDENTS)
    )
    return "\n".join((*head, *log_rows(told), ""))
