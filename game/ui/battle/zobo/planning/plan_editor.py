"""What a click on the board adds to a plan: a walk to a square, or an attack on a target."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from components.grid import ESCAPE, Ability, Action, Direction, Plan, Square, Tell
from components.units import Side
from game.ai.zobo.heroes.click import Manner
from game.ai.zobo.heroes.strike import strike_at
from game.ui.battle.zobo.planning.plan_sheet import PlanSheet, less_one
from game.ui.battle.zobo.planning.routing import Steps, charge_at, way_to
from game.ui.battle.zobo.prediction.moved_tells import courses, tells_as_moved
from systems.core.orders import OrderRefused
from systems.zobo.geometry import body, covered, tile
from systems.zobo.legality import is_move, left
from systems.zobo.notation import MAX_STEPS
from systems.zobo.observation import GridObservation
from systems.zobo.swings import planned_attacks
from systems.zobo.walking import track


class PlanEditor(PlanSheet):
    def __init__(
        self, picture: GridObservation, side: Side, units: list[str], previous: Mapping[str, Plan]
    ) -> None:
        super().__init__(picture, side, units, previous)
        # By a unit and steps that a click has planned for it: those of them that were given by hand.
        self._given: dict[tuple[str, Steps], Steps] = {}

    def _known(self) -> GridObservation:
        """The picture with the other units' drafts in it, for the planners to work around."""
        planned = {
            unit: plan for unit, plan in self.plans.items() if plan != Plan() and unit != self.selected
        }
        tells = self._drafted_tells(planned) if self.side == "enemy" else {}
        return self.observation.supposing({name: planned.get(name) for name in self.units}, tells)

    def _drafted_tells(self, monsters: Iterable[str]) -> dict[str, tuple[Tell, ...]]:
        return {name: tuple(tell for tell in self.preview.tells if tell.unit == name) for name in monsters}

    @property
    def before_cursor(self) -> Steps:
        """What a click goes on from. The unit waits for a cursor past the plan, if it can do so unharmed."""
        steps, waits = self.plan.steps, range(len(self.plan.steps) + 1, self.cursor)
        hits = (hit for hit in self.preview.hits if hit.event.unit == self.selected and hit.step in waits)
        if waits and (self.preview.gap < self.cursor or any(hits)):
            return steps
        return self.spliced(self.cursor - 1, MAX_STEPS).steps

    def _starts(self) -> Iterator[Steps]:
        """What a click may go on from: the cursor, or else less of what earlier clicks have planned."""
        yield (prefix := self.before_cursor)
        if (given := self._given.get((self.selected, prefix))) is None:
            return
        hits = [step for step, swing in self.preview.swings if swing.unit == self.selected and swing.targets]
        if hits and len(given) < max(hits) and self._attacks_after(prefix, prefix[: max(hits)]):
            # The rest would fall on a foe that is dead by then.
            yield prefix[: max(hits)]
        yield given

    def attacking(
        self, target: str | Square, ability: Ability | None = None, manner: Manner = "careful"
    ) -> Plan:
        """Orders that were given by hand stay. An earlier click's give way, if they leave no way to hit."""
        if ability and (reason := dict(self._barred).get(ability.id)):
            raise OrderRefused(f"{ability.name} is not ready: {reason}")
        for prefix in self._starts():
            steps = self._strike(prefix, target, ability, manner)
            if self._attacks_after(steps, prefix):
                break
        if ability and all(action.ability != ability.id for action in steps):
            raise OrderRefused(f"{self.unit.name} cannot reach it with {ability.name} this turn")
        if steps == prefix:
            if not left(self.unit.sheet, prefix)[0]:
                raise OrderRefused(f"{self.unit.name} has no actions left; undo with Z, or clear with Del")
            raise OrderRefused(self.why_no_hit(target) or f"{self.unit.name} cannot get any nearer to it")
        self._given[self.selected, steps] = self._by_hand(prefix)
        return replace(self.plan, steps=steps, escape=False)

    def _by_hand(self, prefix: Steps) -> Steps:
        given = self._given.get((self.selected, self.plan.steps), prefix)
        return min(given, prefix, key=len)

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
        given = self._by_hand(self.before_cursor)
        bold, wary = (Plan(self._strike(given, target, None, how)) for how in ("reckless", "careful"))
        if self.reaches(wary, target) or not self.reaches(bold, target):
            return ""
        return f"{self.unit.name} cannot hit it and stay out of the tells; right-click it to go in anyway"

    def _strike(self, prefix: Steps, target: str | Square, ability: Ability | None, manner: Manner) -> Steps:
        if not left(self.unit.sheet, prefix)[0]:
            return prefix
        # The steps that are dropped no longer shove anyone out of place.
        preview = self.preview
        if prefix[: len(self.plan.steps)] != self.plan.steps and (preview.flights or self.side == "enemy"):
            preview = self._predict({**self.plans, self.selected: Plan(prefix)})
        if self.side == "player":
            seen, moved = self.observation, courses(self.observation, preview)
            tells = tells_as_moved(seen, preview)
            known = self._known().supposing({}, {m: tuple(t for t in tells if t.unit == m) for m in moved})
            start = preview.square(self.selected, len(prefix)) if prefix else None
            return strike_at(known, self.unit, target, prefix, start, ability, manner, moved)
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
            steps = less_one(steps)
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
