"""One side's plans for this turn, while they can still be changed."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from components.grid import ESCAPE, Ability, Action, Direction, Plan, Square, Tell
from components.units import Side
from game.ai.zobo.choice import abilities_of
from game.ai.zobo.heroes.planner import plan_hero
from game.ai.zobo.monsters.planner import plan_monster
from game.ai.zobo.trials.search import judged
from game.battle import View
from game.ui.battle.zobo.planning.routing import Steps, charge_at, strike_at, way_to
from game.ui.battle.zobo.prediction.predictor import TurnPredictor
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.sides import can_order, in_order
from systems.core.orders import OrderRefused
from systems.zobo.board import Board, GridUnit
from systems.zobo.geometry import tile
from systems.zobo.legality import Barred, is_move, left, legal
from systems.zobo.notation import DELAY, MAX_STEPS, write
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import barred, waits


class PlanEditor:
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
        self._change({**self.plans, self.selected: self._checked(plan)})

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

    def extended(self, *actions: Action) -> Plan:
        return replace(self.plan, steps=(*self.plan.steps, *actions))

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

    def _known(self) -> GridObservation:
        """The picture with the other units' drafts in it, for the planners to work around."""
        planned = {
            unit: plan for unit, plan in self.plans.items() if plan != Plan() and unit != self.selected
        }
        tells = self._drafted_tells(planned) if self.side == "enemy" else {}
        return self.observation.supposing({name: planned.get(name) for name in self.units}, tells)

    def _drafted_tells(self, monsters: Iterable[str]) -> dict[str, tuple[Tell, ...]]:
        return {name: tuple(tell for tell in self.preview.tells if tell.unit == name) for name in monsters}

    def attacking(self, target: str | Square, ability: Ability | None = None) -> Plan:
        """Carry on from the plan so far; with no attack left in it, start afresh."""
        if ability and (reason := dict(self._barred).get(ability.id)):
            raise OrderRefused(f"{ability.name} is not ready: {reason}")
        prefix = self.plan.steps if left(self.unit.sheet, self.plan.steps)[2] else ()
        if self.side == "player":
            steps = strike_at(self._known(), self.preview, self.unit, prefix, target, ability)
            if ability and all(action.ability != ability.id for action in steps):
                raise OrderRefused(f"{self.unit.name} cannot reach it with {ability.name} this turn")
        else:
            # A plan that starts afresh no longer shoves anyone out of place.
            preview = self.preview
            if prefix != self.plan.steps:
                preview = self._predict({**self.plans, self.selected: Plan()})
            at = preview.tracks[target][-1] if isinstance(target, str) else target
            steps = charge_at(self.observation, preview, self.unit, prefix, at, ability)
        if steps == prefix:
            raise OrderRefused(f"{self.unit.name} cannot get any nearer to it, or cannot harm it")
        return replace(self.plan, steps=steps, escape=False)

    def walking(self, goal: Square) -> tuple[Plan, bool]:
        """The plan with a walk toward a square, and whether it gets there. Last attacks make room for it."""
        sheet, steps = self.unit.sheet, self.plan.steps
        self._check_can_walk()
        if self.unit.held:
            raise OrderRefused(f"{self.unit.name} is held and cannot move")
        way = self._way(steps, goal)
        while (
            len(way) > left(sheet, steps)[1] == left(sheet, steps)[0]
            and steps
            and not is_move(sheet, steps[-1])
        ):
            last = steps[-1]
            steps = (*steps[:-1], *([replace(last, hits=last.hits - 1)] if last.hits > 1 else []))
        room = left(sheet, steps)[1]
        if way and not room:
            raise OrderRefused(f"{self.unit.name} has no moves left; undo with Z, or clear with Del")
        moves = (Action("move", direction) for direction in self._way(steps, goal)[:room])
        arrives = len(way) <= room
        running = self.side == "player" and self.observation.rules.goal == "escape"
        leaving = running and arrives and tile(self.observation.rows, goal) == ESCAPE
        return Plan((*steps, *moves), self.plan.skills, leaving), arrives

    def _way(self, steps: Steps, goal: Square) -> tuple[Direction, ...]:
        return way_to(self.observation, self.preview, self.unit, len(steps), goal)


class Drafts(PlanEditor):
    """The plans that a side will commit."""

    def __init__(self, view: View, previous: Mapping[str, Plan], selected: str = "") -> None:
        units = [unit.id for unit in in_order(can_order(view.observation, view.side))]
        super().__init__(view.observation, view.side, units, previous)
        self.selected = selected if selected in units else units[0]
        self._view, self.predictor = view, TurnPredictor(view)
        # What the preview supposes that foes have queued.
        self.guessed: Mapping[str, Plan] = {}
        self._preview: tuple[int, Preview] | None = None

    @property
    def preview(self) -> Preview:
        if self._preview is None or self._preview[0] != self.version:
            self._preview = self.version, self._predict(self.plans)
        return self._preview[1]

    def _predict(self, plans: Mapping[str, Plan]) -> Preview:
        return self.predictor.predict(plans, self.guessed)

    def assume(self, guessed: Mapping[str, Plan]) -> None:
        self.guessed = guessed
        self.version += 1

    def orders(self) -> dict[str, str]:
        return {unit: write(plan) for unit, plan in self.plans.items()}

    def suggested(self) -> Plan:
        turn = self.observation.turn
        known, rng = self._known(), Random(f"{turn}/{self.selected}")
        if self.side == "player":
            return self._judged(plan_hero(known, self.unit, rng, smart=True), rng)
        return plan_monster(known, known.units[self.selected], turn - 1, rng, smart=True)

    def _judged(self, draft: Plan, rng: Random) -> Plan:
        """As the `normal` AI would choose, if the other heroes had given the orders that are drafted."""
        given = {unit: plan for unit, plan in self.plans.items() if plan != Plan() and unit != self.selected}
        with self._view.sandbox() as sandbox:
            world = sandbox.world
            for unit, plan in given.items():
                world.index(Board).by_id[unit].queue.plan = plan
            world.flow.pending = tuple(each for each in world.flow.pending if each.unit not in given)
            view = sandbox.view(self.side)
        hero = view.observation.units[self.selected]
        return judged(view, hero, draft, abilities_of(view.observation, hero), rng)
