"""Gives a fight that has been played a caption a turn."""

from collections import Counter
from collections.abc import Sequence

from game.demos.captions import Step
from game.demos.demo import Take
from game.history.branch import Branch
from systems.core.events import BarsChanged, Ended, Event

ENDINGS = {"player": "Player side won", "enemy": "Enemy side won", "draw": "Drawn", "escaped": "Escaped"}
# More units than this in one caption could not be read.
_MOST = 6


def take_of(branch: Branch) -> Take:
    # A copy, which the fight cannot go on from while it is shown.
    own = branch if branch.has_recorded_tail else branch.cut(len(branch.marks) - 1, branch.name)
    return Take(own.scenario, own.seed, tuple(own.answers), turn_steps(own), own)


def turn_headings(branch: Branch) -> list[int]:
    """The places in the log where turns or rounds begin."""
    return [
        n
        for n, line in enumerate(branch.lines)
        if line.weight == "turn" and not isinstance(branch.events[branch.line_positions[n] - 1], Ended)
    ]


def turn_steps(branch: Branch) -> list[Step]:
    """The start, and then the end of each turn or round. A step's `caption` is the number of its turn."""
    headings = turn_headings(branch)
    steps = [Step(0, 0, f"The start. {_strength(branch, 0)}", ("field",))]
    for heading, following in zip(headings, [*headings[1:], len(branch.lines)], strict=False):
        is_last = following == len(branch.lines)
        start = branch.line_positions[heading]
        end = len(branch.events) if is_last else branch.line_positions[following] - 1
        if (
            is_last
            and not branch.winner
            and all(line.weight in ("turn", "step") for line in branch.lines[heading:])
        ):
            break
        parts = [
            f"{branch.lines[heading].text.rstrip('.')}:",
            _changes(branch, branch.events[start:end]),
            _strength(branch, end),
            *([f"{ENDINGS[branch.winner]}."] if is_last and branch.winner else []),
        ]
        steps.append(
            Step(len(steps), end, " ".join(parts), ("field",), branch.events[end - 1], is_summary=True)
        )
    return steps


def _strength(branch: Branch, position: int) -> str:
    _, ours, theirs = next(each for each in reversed(branch.strengths) if each[0] <= position)
    return f"The sides have {ours} and {theirs} HP."


def _changes(branch: Branch, events: Sequence[Event]) -> str:
    changes, fallen = Counter[str](), set[str]()
    for event in events:
        if isinstance(event, BarsChanged) and event.hp_change:
            changes[event.unit] += event.hp_change
            fallen = fallen | {event.unit} if event.hp <= 0 else fallen - {event.unit}
    units = [unit for unit in branch.names if changes[unit] or unit in fallen]
    told = sorted(units, key=lambda unit: (unit not in fallen, -abs(changes[unit])))[:_MOST]
    words = [
        # A number stays on its unit's line.
        f"{branch.names[unit]}\N{NO-BREAK SPACE}{'−' if changes[unit] < 0 else '+'}{abs(changes[unit])}"
        + (" and down" if unit in fallen else "")
        for unit in units
        if unit in told
    ]
    if len(units) > _MOST:
        words.append(f"and {len(units) - _MOST} more")
    return f"{', '.join(words) or 'no HP change'}."
