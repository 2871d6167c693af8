"""A fight's log as plain text."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from components.grid import Square
from game.history.branch import Branch
from game.history.markup import STYLES
from game.registry import rule_set
from systems.core.events import Damaged, Event, Restored, credited
from systems.core.narration import Line, doer
from systems.zobo.events import Attacked, TilesChanged
from systems.zobo.squares import square_name

_INDENTS = {"turn": "", "step": "  "}


def log_rows(lines: Iterable[Line]) -> list[str]:
    rows = []
    for line in lines:
        rows.append(_INDENTS.get(line.weight, "    ") + line.text)
        if line.working:
            rows.append(f"        {line.working}")
    return rows


def squares_text(squares: Iterable[Square]) -> str:
    """As rectangles, each by its corners: `B2–C4, E1`."""
    left, parts = set(squares), []
    for x, y in sorted(left, key=lambda at: at[::-1]):
        if (x, y) in left:
            right, bottom = x, y
            while (right + 1, y) in left:
                right += 1
            while all((column, bottom + 1) in left for column in range(x, right + 1)):
                bottom += 1
            left -= {(column, row) for column in range(x, right + 1) for row in range(y, bottom + 1)}
            parts.append("–".join(map(square_name, dict.fromkeys(((x, y), (right, bottom))))))
    return ", ".join(parts)


def signed_label(event: Damaged | Restored, names: Mapping[str, str]) -> str:
    """Its label, with whose doing it is unless that is the unit's own."""
    by = credited(event)
    if by == event.unit or by not in names:
        return event.label
    return f"{names[by]}, through {event.label}" if event.cause == "part" else doer(by, event.label, names)


def full_line(rules: str, event: Event, names: Mapping[str, str]) -> Line | None:
    """The log's line with what a watcher would have seen: who struck, and where a blow fell."""
    if isinstance(event, Damaged | Restored):
        event = replace(event, label=signed_label(event, names))
    line = rule_set(rules).narrate(event, names)
    if line and isinstance(event, Attacked) and event.squares:
        swing, comma, miss = (line.text, "", "") if event.targets else line.text.rpartition(", ")
        return replace(line, text=f"{swing} at {squares_text(event.squares)}{comma}{miss}")
    if line and isinstance(event, TilesChanged) and len(event.squares) > 1:
        return replace(line, text=f"{line.text}: {squares_text(event.squares)}")
    return line


def without_empty_steps(lines: Sequence[Line]) -> list[Line]:
    return [
        line
        for line, after in zip_longest(lines, lines[1:])
        if line.weight != "step" or (after and after.weight not in _INDENTS)
    ]


def forum_post(branch: Branch) -> str:
    """The whole fight, with no markup, as forums differ. Off the grid, minor lines are only bookkeeping."""
    scenario = branch.scenario
    with branch.new_battle() as battle:
        branch.rewind(battle, len(branch.marks) - 1)
        states = battle.states()
    arrived = [
        unit for unit in scenario.units if branch.recorded_states.get(unit.id, states[unit.id]) != "waiting"
    ]
    teams = (", ".join(unit.name for unit in arrived if unit.side == side) for side in ("player", "enemy"))
    head = f"{scenario.title} (Fivefold, {scenario.rules}, seed {branch.seed})", " against ".join(teams), ""
    lines = (full_line(scenario.rules, event, branch.names) for event in branch.events)
    told = [line for line in lines if line and (line.weight != "minor" or scenario.rules == "zobo")]
    escape = STYLES["plain"].escape
    safe = (Line(escape(line.text), line.weight, escape(line.working)) for line in without_empty_steps(told))
    return "\n".join((*map(escape, head), *log_rows(safe), ""))
