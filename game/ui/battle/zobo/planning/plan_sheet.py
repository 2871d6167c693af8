"""Plans for some units, with a cursor, undo, and the edits that work step by step."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from components.grid import Action, Plan
from components.units import Side
from game.ui.battle.zobo.planning.routing import Steps
from game.ui.battle.zobo.prediction.preview import Preview
from systems.core.orders import OrderRefused
from systems.zobo.board import GridUnit
from systems.zobo.legality import Barred, left, legal
from systems.zobo.notation import DELAY, MAX_STEPS, parse
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import barred, waits


def less_one(steps: Steps) -> Steps:
    """Without the last step, or the last hit of a Flurry."""
    last = steps[-1]
    return (*steps[:-1], *([replace(last, hits=last.hits - 1)] if last.hits > 1 else []))


class PlanSheet:
    """A plan for each of some units. Every edit is legal or raises OrderRefused, and can be undone."""

    def __init__(
        self, picture: GridObservation, side: Side, units: list[str], previous: Mapping[str, Plan]
    ) -> None:
        self.observation, self.side, self.units = picture, side, units
        self.selected = next(iter(units), "")
        self.plans: Mapping[str, Plan] = dict.fromkeys(self.units, Plan())
        self.previous = previous
        # Counts the changes to the plans.
        self.version = 0
        self._undone: list[tuple[str, Mapping[str, Plan]]] = []
        self._history: list[tuple[str, Mapping[str, Plan]]] = []
        # Where the cursor was put, with the unit and the plan that it was put on.
        self._cursor: tuple[str, Plan, int] | None = None

    def read(self, line: str) -> Plan:
        return parse(line)

    @property
    def cursor(self) -> int:
        """The step being ordered, from 1. Until it is moved, that is the one after the plan."""
        if self._cursor and self._cursor[:2] == (self.selected, self.plan):
            return self._cursor[2]
        return len(self.plan.steps) + 1

    @cursor.setter
    def cursor(self, step: int) -> None:
        self._cursor = self.selected, self.plan, max(1, min(step, MAX_STEPS))

    @property
    def unit(self) -> GridUnit:
        return self.observation.units[self.selected]

    @property
    def plan(self) -> Plan:
        return self.plans[self.selected]

    @property
    def _waits(self) -> Mapping[str, int]:
        return waits(self.unit, self.observation.turn)

    @property
    def _barred(self) -> Barred:
        return barred(self.unit, self.observation.turn)

    @property
    def preview(self) -> Preview:
        raise NotImplementedError

    def _predict(self, plans: Mapping[str, Plan]) -> Preview:
        """The turn with other plans for these units."""
        raise NotImplementedError

    def suggested(self) -> Plan:
        raise NotImplementedError

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def unplanned(self) -> list[str]:
        return [unit for unit, plan in self.plans.items() if plan == Plan()]

    def _checked(self, plan: Plan) -> Plan:
        if len(plan.steps) + len(plan.skills) > MAX_STEPS:
            raise OrderRefused(f"a turn holds at most {MAX_STEPS} steps")
        if any(action.kind == "move" for action in plan.steps):
            self._check_can_walk()
        return legal(self.unit.sheet, plan, self._waits, barred=self._barred)

    def _check_can_walk(self) -> None:
        if owner := self.observation.units.get(self.unit.sheet.part_of):
            raise OrderRefused(f"{self.unit.name} is a part, and moves with {owner.name}")

    def why_not(self, make: Callable[[], Plan]) -> str:
        try:
            self._checked(make())
        except OrderRefused as refusal:
            return str(refusal)
        return ""

    def set(self, plan: Plan) -> None:
        """If one step goes in or out at the cursor, the cursor keeps to the order that it was on."""
        done, was = self.cursor - 1, self.plan.steps
        self._change({**self.plans, self.selected: self._checked(plan)})
        steps, rest = self.plan.steps, was[done:]
        if rest and done and steps == (*was[: done - 1], *rest):
            self.cursor = done
        elif rest and steps == self._fitted((*steps[: done + 1], *rest), done + 1):
            self.cursor = done + 2

    def adopt(self, plans: Mapping[str, Plan]) -> None:
        """As many of these as are legal here."""
        selected = self.selected
        for self.selected in (unit for unit in self.units if unit in plans):  # noqa: B020 (`set` reads it)
            with suppress(OrderRefused):
                self.set(plans[self.selected])
        self.selected = selected

    def _change(self, plans: Mapping[str, Plan]) -> None:
        if plans != self.plans:
            self._history.append((self.selected, self.plans))
            self._undone.clear()
            self._take(self.selected, plans)

    def _take(self, selected: str, plans: Mapping[str, Plan]) -> None:
        self.selected, self.plans = selected, plans
        self.version += 1

    def undo(self) -> None:
        if self._history:
            self._undone.append((self._history[-1][0], self.plans))
            self._take(*self._history.pop())

    def redo(self) -> None:
        if self._undone:
            self._history.append((self._undone[-1][0], self.plans))
            self._take(*self._undone.pop())

    # Plans that an edit would give. `set` takes one, and `why_not` tries one.

    def spliced(self, start: int, end: int, *actions: Action) -> Plan:
        steps = self.plan.steps
        return replace(
            self.plan, steps=(*steps[:start], *(DELAY,) * (start - len(steps)), *actions, *steps[end:])
        )

    def inserted(self, action: Action) -> Plan:
        """At the cursor. The last of the later steps make room for it."""
        plan = self.spliced(self.cursor - 1, self.cursor - 1, action)
        return replace(plan, steps=self._fitted(plan.steps, self.cursor))

    def _fitted(self, steps: Steps, kept: int) -> Steps:
        while len(steps) > kept and min(left(self.unit.sheet, steps)) < 0:
            steps = less_one(steps)
        return steps

    def backspaced(self) -> Plan:
        step = min(self.cursor - 1, len(self.plan.steps))
        return self.spliced(max(0, step - 1), step)

    def with_skill(self, skill: Action) -> Plan:
        """Ordering a skill that is already ordered takes it back."""
        others = tuple(other for other in self.plan.skills if other.ability != skill.ability)
        return replace(self.plan, skills=others if skill in self.plan.skills else (*others, skill))

    def repeated(self) -> Plan:
        if self.previous.get(self.selected, Plan()) == Plan():
            raise OrderRefused(f"{self.unit.name} had no orders last turn")
        last, unready = self.previous[self.selected], self._waits
        steps = tuple(DELAY if action.ability in unready else action for action in last.steps)
        return Plan(steps, tuple(skill for skill in last.skills if skill.ability not in unready), last.escape)
