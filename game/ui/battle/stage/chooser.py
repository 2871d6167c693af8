"""The player's way through one decision: a tab, an entry, and its targets."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Generic, Protocol, TypeVar

from components.flow import Decision
from game.ui.kit.widgets import Command
from systems.core.units import NamedUnit


class Choice(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def refusal(self) -> str: ...


E = TypeVar("E", bound=Choice)
U = TypeVar("U", bound=NamedUnit)
Commit = Callable[[Mapping[str, str]], object]


class Chooser(Generic[E, U]):
    def __init__(
        self, decision: Decision, tabs: dict[str, list[E]], commit: Commit, last_target: str
    ) -> None:
        """`last_target` is whom the player last aimed at."""
        self.decision, self.tabs, self._commit, self._cursor = decision, tabs, commit, last_target
        self.tab, self.index = next(iter(tabs)), 0
        # Whether an entry has been chosen, and now waits for its targets.
        self.aiming = False
        self.chosen: tuple[str, ...] = ()
        # Whom the highlighted entry can reach, how many of them at once, and whether it is for their good.
        self.candidates: list[U] = []
        self.most, self.helps = 1, False

    def highlight(self) -> None:
        """Work out `candidates`, `most` and `helps` for the entry."""
        raise NotImplementedError

    def answer(self, targets: tuple[str, ...]) -> str:
        raise NotImplementedError

    @property
    def is_aimed(self) -> bool:
        """Whether the highlighted entry names its targets."""
        raise NotImplementedError

    @property
    def order_in_hand(self) -> str:
        """The order that would be given now. Empty if it would be refused."""
        return "" if self.entry.refusal else self.answer(self.targets)

    @property
    def is_turn(self) -> bool:
        return self.decision.kind in ("turn", "more")

    @property
    def entry(self) -> E:
        return self.tabs[self.tab][self.index]

    @property
    def key(self) -> tuple[object, ...]:
        """Changes whenever anything on screen does."""
        return self, self.tab, self.index, self.aiming, self.chosen, self._cursor

    def open_tab(self, name: str) -> None:
        self.tab = name
        self.point_at(next((n for n, entry in enumerate(self.tabs[name]) if not entry.refusal), 0))

    def point_at(self, index: int) -> None:
        self.index, self.aiming, self.chosen = index % len(self.tabs[self.tab]), False, ()
        self.highlight()

    def move_across(self, step: int) -> None:
        names = list(self.tabs)
        self.open_tab(names[(names.index(self.tab) + step) % len(names)])

    @property
    def cursor(self) -> U | None:
        """The target that is pointed at. Healing starts on whoever is hurt the most."""
        free = [unit for unit in self.candidates if unit.id not in self.chosen]
        likely = min(
            free, key=lambda unit: unit.health.hp / unit.health.maximum if self.helps else 0, default=None
        )
        return next((unit for unit in free if unit.id == self._cursor), likely)

    @property
    def targets(self) -> tuple[str, ...]:
        """Whom the order would have if it were given now."""
        if self.takes_all:
            return tuple(unit.id for unit in self.candidates)
        return (*self.chosen, *([self.cursor.id] if self.cursor else []))

    @property
    def takes_all(self) -> bool:
        return len(self.candidates) <= self.most

    @property
    def request(self) -> str:
        """What to do next, while aiming."""
        more = min(self.most, len(self.candidates)) - len(self.targets) + 1
        wanted = "a target" if more == 1 else f"up to {more} targets"
        ask = "confirm with Enter or a click" if self.takes_all else f"choose {wanted}"
        return f"{ask}. Esc or a right-click goes back."

    def hover(self, unit: str) -> None:
        if any(other.id == unit for other in self.candidates):
            self._cursor = unit

    def move_cursor(self, step: int) -> None:
        free = [unit for unit in self.candidates if unit.id not in self.chosen]
        if cursor := self.cursor:
            self._cursor = free[(free.index(cursor) + step) % len(free)].id

    def choose(self, index: int) -> None:
        """A lone target is not asked for, but an order waits until its forecast has been on screen."""
        if is_unseen := index != self.index:
            self.point_at(index)
        if self.aiming:
            self.take_target()
        elif self.is_aimed and (len(self.candidates) > 1 or is_unseen):
            self.aiming = True
        else:
            self.give(self.targets)

    def pick(self, unit: str) -> bool:
        """A unit was clicked. False if that means nothing here."""
        if unit in self.chosen:
            self.chosen = tuple(name for name in self.chosen if name != unit)
        elif any(other.id == unit for other in self.candidates):
            self._cursor, self.aiming = unit, True
            self.take_target()
        else:
            return False
        return True

    def take_target(self) -> None:
        if len(self.targets) >= min(self.most, len(self.candidates)):
            self.give(self.targets)
        else:
            self.chosen = self.targets

    def cancel(self) -> None:
        self.aiming, self.chosen = bool(self.chosen), self.chosen[:-1]

    def give(self, targets: tuple[str, ...]) -> None:
        self._commit({self.decision.unit: self.answer(targets)})

    def options(self) -> Iterator[Command]:
        """The switches of the highlighted entry."""
        if self.chosen:
            yield Command("fewer", "Only these", partial(self.give, self.chosen), ("space",), "check")
