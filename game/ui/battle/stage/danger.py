"""Who could fall before their next turn: worked out a little in each frame, and put into words."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from game.ai.danger.search import Danger, DangerSearch
from game.battle import View
from game.ui.battle.stage.actors import Cast
from game.ui.kit.tasks import Task
from systems.core.arithmetic import working
from systems.core.events import Damaged, Restored, credited
from systems.core.text import listed

# A tooltip shows the terms of so many blows, and lists so many.
MOST_WORKED, MOST_LISTED = 3, 8


class DangerWatch:
    def __init__(self) -> None:
        # By unit. Each keeps its last one until the next is ready, so that the marks do not blink.
        self.found: dict[str, Danger] = {}
        self._question: object = None
        self._work: Iterator[None] | None = None
        self._task: Task[None] | None = None

    def follow(self, view: View, order: str, units: Sequence[str]) -> None:
        """From a moment of the fight, if `order` answers its decision."""
        if (question := (view, order, tuple(units))) != self._question:
            if self._task:
                self._task.cancel()
            self._question, self._work = question, self._search(view, order, units)
            self.found = {unit: danger for unit, danger in self.found.items() if unit in units}

    def work(self, steps: int) -> None:
        if self._task is None or self._task.done:
            self._task = Task(partial(self._try, steps)) if self._work else None

    def finish(self, steps: int) -> None:
        """For a still picture, which has no later frame."""
        if self._task and not self._task.done:
            self._task.result()
        self._try(steps)

    def _try(self, steps: int) -> None:
        if self._work and sum(1 for _ in islice(self._work, steps)) < steps:
            self._work = None

    def _search(self, view: View, order: str, units: Sequence[str]) -> Iterator[None]:
        with view.sandbox() as sandbox:
            start = sandbox.state()
            for unit in units:
                self.found[unit] = yield from DangerSearch(sandbox, start, unit).run(order)


def culprit_names(danger: Danger, cast: Cast) -> list[str]:
    """Where only a poison or the like does it, that is named."""
    foes = [_name(unit, cast) for unit in danger.alone or danger.culprits]
    return foes or list(dict.fromkeys(change.label for change in danger.changes if change.hp_change < 0))


def _name(unit: str, cast: Cast) -> str:
    """One who is yet to be spawned is not in the cast."""
    return cast[unit].who.name if unit in cast else "a newcomer"


def needs_several(danger: Danger) -> bool:
    return not danger.alone and len(danger.culprits) > 1


def explain(unit: str, danger: Danger, cast: Cast) -> str:
    """A tooltip, with the arithmetic."""
    name, names, changes = cast[unit].who.name, culprit_names(danger, cast), danger.changes
    if not danger.falls:
        lines = [f"{name} could lose {danger.loss} HP before their next turn"]
    else:
        whom = f"{listed(names, 'and')} together" if needs_several(danger) else listed(names, "or")
        lines = [f"{name} could fall before their next turn", *([f"To {whom}."] if names else [])]
    lines.append(f"With the worst dice, from {danger.hp} HP:")
    lines += [_line(change, cast, len(changes) <= MOST_WORKED) for change in changes[:MOST_LISTED]]
    if len(changes) > MOST_LISTED:
        lines.append(f"… and {len(changes) - MOST_LISTED} more, leaving {changes[-1].hp}")
    lines.append("It counts the highlighted order, and no help after it.")
    return "\n".join(lines)


def _line(change: Damaged | Restored, cast: Cast, is_worked: bool) -> str:
    source = credited(change)
    what = change.label if source == change.unit else f"{_name(source, cast)}'s {change.label}"
    sums = working(change.terms, change.amount) if is_worked and len(change.terms) > 1 else change.amount
    return f"• {what}{' heals' if change.hp_change > 0 else ''}: {sums}, leaving {change.hp}"
