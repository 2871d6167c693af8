"""Plans for some units, and the edits that the controls can make to them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from components.grid import ESCAPE, Ability, Action, Direction, Plan, Square, Tell
from components.units import Side
from game.ai.zobo.heroes.click import Manner
from game.ai.zobo.heroes.strike import strike_at
from game.ui.battle.zobo.planning.routing import Steps, charge_at, way_to
from game.ui.battle.zobo.prediction.preview import Preview
from systems.core.orders import OrderRefused
from systems.zobo.board import GridUnit
from systems.zobo.geometry import body, covered, tile
from systems.zobo.legality import Barred, is_move, left, legal
from systems.zobo.notation import DELAY, MAX_STEPS
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import barred, waits
from systems.zobo.swings import planned_attacks
from systems.zobo.walking import track


def _less_one(steps: Steps) -> Steps:
    """Without the last step, or the last hit of a Flurry."""
    last = steps[-1]
    return (*steps[:-1], *([replace(last, hits=last.hits - 1)] if last.hits > 1 else []))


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
            steps = _less_one(steps)
        return steps

    def backspaced(self) -> Plan:
        step = min(self.cursor - 1, len(self.plan.steps))
        return self.spliced(max(0, step - 1), step)

    @property
    def before_cursor(self) -> Steps:
        """What a click goes on from. Up to a cursor past the plan's end, the unit waits."""
        return self.spliced(self.cursor - 1, MAX_STEPS).steps

    def _dodge(self) -> Steps:
        """The steps that were given before the plan's attacks, and not as part of them."""
        earlier = (plans[self.selected].steps for _, plans in reversed(self._history))
        given = (steps for steps in earlier if steps == self.plan.steps[: len(steps)])
        return next((steps for steps in given if not any(planned_attacks(self.unit, steps))), ())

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

    def attacking(
        self, target: str | Square, ability: Ability | None = None, manner: Manner = "careful"
    ) -> Plan:
        """Go on from the cursor. If the plan's attacks have left no way to hit it, these take their place."""
        if ability and (reason := dict(self._barred).get(ability.id)):
            raise OrderRefused(f"{ability.name} is not ready: {reason}")
        prefix = self.before_cursor
        steps = self._strike(prefix, target, ability, manner)
        if not self._attacks_after(steps, prefix) and self._attacks_after(prefix, ()):
            prefix = self._dodge()
            steps = self._strike(prefix, target, ability, manner)
        if ability and all(action.ability != ability.id for action in steps):
            raise OrderRefused(f"{self.unit.name} cannot reach it with {ability.name} this turn")
        if steps == prefix:
            raise OrderRefused(self.why_no_hit(target) or f"{self.unit.name} cannot get any nearer to it")
        return replace(self.plan, steps=steps, escape=False)

    def _attacks_after(self, steps: Steps, prefix: Steps) -> bool:
        return any(made[0] > len(prefix) for made in planned_attacks(self.unit, steps))

    def reaches(self, plan: Plan, target: str | Square) -> bool:
        """Whether one of a plan's attacks covers a target, where the preview has it by then."""
        unit, rows = self.unit, self.observation.rows
        way = track(rows, unit, plan.steps)
        for step, direction, attack, _, _ in planned_attacks(unit, plan.steps):
            squares: Sequence[Square] = [target] if isinstance(target, tuple) else []
            if isinstance(target, str):
                squares = body(self.preview.square(target, step), self.observation.units[target].sheet.size)
            if {*squares} & {*covered(rows, way[step], unit.sheet.size, direction, attack.reach)}:
                return True
        return False

    def why_no_hit(self, target: str | Square) -> str:
        """What keeps a click from hitting, if that is only the tells."""
        if self.side != "player":
            return ""
        bold, wary = (Plan(self._strike(self._dodge(), target, None, how)) for how in ("reckless", "careful"))
        if self.reaches(wary, target) or not self.reaches(bold, target):
            return ""
        return f"{self.unit.name} cannot hit it and stay out of the tells; right-click it to go in anyway"

    def _strike(self, prefix: Steps, target: str | Square, ability: Ability | None, manner: Manner) -> Steps:
        if self.side == "player":
            start = self.preview.square(self.selected, len(prefix)) if prefix else None
            return strike_at(self._known(), self.unit, target, prefix, start, ability, manner)
        if not left(self.unit.sheet, prefix)[2]:
            return prefix
        # The steps that are dropped no longer shove anyone out of place.
        preview = self.preview
        if prefix != self.plan.steps:
            preview = self._predict({**self.plans, self.selected: Plan(prefix)})
        at = preview.tracks[target][-1] if isinstance(target, str) else target
        return charge_at(self.observation, preview, self.unit, prefix, at, ability)

    def walking(self, goal: Square) -> tuple[Plan, bool]:
        """The plan with a walk from the cursor, and whether it gets there. Last attacks make room for it."""
        sheet, steps = self.unit.sheet, self.before_cursor
        self._check_can_walk()
        if self.unit.held:
            raise OrderRefused(f"{self.unit.name} is held and cannot move")
        way = self._way(steps, goal)
        while (
            len(way) > left(sheet, steps)[1] == left(sheet, steps)[0]
            and steps
            and not is_move(sheet, steps[-1])
        ):
            steps = _less_one(steps)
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
