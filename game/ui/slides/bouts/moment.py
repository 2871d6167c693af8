"""What the rules had said by one caption: the events round it, and the units as they stood."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from components.units import Identity
from game.demos.captions import Step
from game.history.branch import Branch
from systems.bouts.events import Aimed, Used
from systems.core.events import Damaged, Event
from systems.turn_order.events import TurnOpened

E = TypeVar("E", bound=Event)


class Said(NamedTuple, Generic[E]):
    """An event, and the position just after it."""

    position: int
    event: E


class Moment:
    def __init__(self, branch: Branch, steps: Sequence[Step], at: int) -> None:
        self.branch, self.events, self.steps, self.step = branch, branch.events, steps, steps[at]
        self.position, self.event = self.step.position, self.step.event
        # The position of the caption before.
        self.start = steps[at - 1].position if at else 0
        if self.step.is_summary and (blow := self.last((Damaged, Aimed), self.start)):
            self.position, self.event = blow
        turn = self.last(TurnOpened)
        # The order that is being carried out.
        self.used: Said[Used] | None = self.last(Used, turn.position if turn else 0) if self.event else None

    def last(
        self, kind: type[E] | tuple[type[Event], ...], after: int = 0, test: Callable[[Any], object] = id
    ) -> Said[Any] | None:
        """The latest of a kind, up to this moment."""
        return self._find(kind, range(self.position, after, -1), test)

    def next(self, kind: type[E], test: Callable[[Any], object] = id) -> Said[E] | None:
        return self._find(kind, range(self.position + 1, len(self.events) + 1), test)

    def in_order(self, kind: type[E], test: Callable[[Any], object] = id) -> Said[E] | None:
        """The latest of a kind since the order under way was declared."""
        return self.last(kind, self.used.position, test) if self.used else None

    def _find(self, kind: Any, positions: range, test: Callable[[Any], object]) -> Said[Any] | None:
        found = (Said(n, event) for n in positions if isinstance(event := self.events[n - 1], kind))
        return next((said for said in found if test(said.event)), None)

    def state_at(self, mark: int) -> Any:
        with self.branch.new_battle() as battle:
            self.branch.rewind(battle, min(mark, len(self.branch.marks) - 1))
            return battle.observe(None)

    @cached_property
    def mark(self) -> int:
        """The last decision before the event."""
        return self.branch.mark_at(self.position - bool(self.event))

    @cached_property
    def state(self) -> Any:
        """At `mark`. It lacks a unit that has been spawned since."""
        return self.state_at(self.mark)

    def who(self, unit: str) -> Identity:
        return self.branch.units[unit]

    @property
    def pointed(self) -> list[str]:
        """The units that the caption points at by name."""
        return [point for point in self.step.points if point in self.state.units]

    def points_at(self, *parts: str) -> bool:
        return any(part in self.step.points for part in parts)

    def mentions(self, words: str) -> bool:
        return self.step.mentions(words)
