"""The player's plans for this turn, while they can still be changed."""

import heapq
from collections.abc import Callable, Mapping
from random import Random

from msgspec.structs import replace

from components.grid import DEBRIS, ESCAPE, Action, Direction, Plan, Square
from game.ai.zobo.hero import assault, plan_hero
from game.ai.zobo.ways import open_ground
from game.battle import View
from game.ui.zobo.preview import Preview, Seer
from systems.core.orders import OrderRefused
from systems.zobo.geometry import DIRECTIONS, ahead, body, steps_apart, tile
from systems.zobo.legality import is_move, left, legal
from systems.zobo.notation import DELAY, MAX_STEPS, write
from systems.zobo.picture import Picture, Piece

Steps = tuple[Action, ...]
# A click far away walks toward it; this bounds the search for the way.
FARTHEST = 40


class Drafts:
    """Every edit is legal or raises OrderRefused, and can be undone."""

    def __init__(self, view: View, previous: Mapping[str, Plan], selected: str = "") -> None:
        self.picture: Picture = view.picture
        self.heroes = [hero.id for hero in self.picture.on_field("player") if hero.state == "ok"]
        self.selected = selected if selected in self.heroes else self.heroes[0]
        self.plans: Mapping[str, Plan] = dict.fromkeys(self.heroes, Plan())
        self.previous = previous
        self.seer = Seer(view)
        # Counts the changes to the plans.
        self.version = 0
        self._undone: list[tuple[str, Mapping[str, Plan]]] = []
        self._history: list[tuple[str, Mapping[str, Plan]]] = []
        self._preview: Preview | None = None

    @property
    def hero(self) -> Piece:
        return self.picture.pieces[self.selected]

    @property
    def plan(self) -> Plan:
        return self.plans[self.selected]

    @property
    def preview(self) -> Preview:
        self._preview = self._preview or self.seer.foresee(self.plans)
        return self._preview

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def unplanned(self) -> list[str]:
        return [hero for hero, plan in self.plans.items() if plan == Plan()]

    def orders(self) -> dict[str, str]:
        return {hero: write(plan) for hero, plan in self.plans.items()}

    def _checked(self, plan: Plan) -> Plan:
        if len(plan.steps) + len(plan.skills) > MAX_STEPS:
            raise OrderRefused(f"a turn holds at most {MAX_STEPS} steps")
        return legal(self.hero.sheet, plan, self.hero.waits)

    def why_not(self, make: Callable[[], Plan]) -> str:
        try:
            self._checked(make())
        except OrderRefused as refusal:
            return str(refusal)
        return ""

    def set(self, plan: Plan) -> None:
        plan = self._checked(plan)
        if plan != self.plan:
            self._history.append((self.selected, self.plans))
            self._undone.clear()
            self._take(self.selected, {**self.plans, self.selected: plan})

    def _take(self, selected: str, plans: Mapping[str, Plan]) -> None:
        self.selected, self.plans, self._preview = selected, plans, None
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
            raise OrderRefused(f"{self.hero.name} had no orders last turn")
        last, waits = self.previous[self.selected], self.hero.waits
        steps = tuple(DELAY if action.ability in waits else action for action in last.steps)
        return Plan(steps, tuple(skill for skill in last.skills if skill.ability not in waits), last.escape)

    def _known(self) -> Picture:
        """The picture with the other heroes' drafts in it, for the planners to work around."""
        planned = {
            hero: plan for hero, plan in self.plans.items() if plan != Plan() and hero != self.selected
        }
        pieces = {name: replace(piece, plan=planned.get(name)) for name, piece in self.picture.pieces.items()}
        return replace(self.picture, pieces=pieces)

    def suggested(self) -> Plan:
        return plan_hero(
            self._known(), self.hero, Random(f"{self.picture.turn}/{self.selected}"), shrewd=True
        )

    def attacking(self, target: str | Square) -> Plan:
        """Carry on from the plan so far; with no attack left in it, start afresh."""
        prefix = self.plan.steps if left(self.hero.sheet, self.plan.steps)[2] else ()
        steps = assault(self._known(), self.hero, target, prefix)
        if steps == prefix:
            raise OrderRefused(f"{self.hero.name} cannot get any nearer to it, or cannot harm it")
        return replace(self.plan, steps=steps, escape=False)

    def walking(self, goal: Square) -> tuple[Plan, bool]:
        """The plan with a walk toward a square, and whether it gets there. Last attacks make room for it."""
        sheet, steps = self.hero.sheet, self.plan.steps
        if self.hero.held:
            raise OrderRefused(f"{self.hero.name} is held and cannot move")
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
            raise OrderRefused(f"{self.hero.name} has no moves left; undo with Z, or clear with Del")
        moves = (Action("move", direction) for direction in self._way(steps, goal)[:room])
        arrives = len(way) <= room
        leaving = arrives and tile(self.picture.rows, goal) == ESCAPE and self.picture.arena.goal == "escape"
        return Plan((*steps, *moves), self.plan.skills, leaving), arrives

    def _way(self, steps: Steps, goal: Square) -> tuple[Direction, ...]:
        """The shortest way; of those, the one that meets the fewest tells and turns least."""
        preview, ground = self.preview, open_ground(self.picture.rows, (1, 1))
        monsters = self.picture.on_field("enemy")
        told = {(tell.step, square) for tell in self.picture.tells for square in tell.squares}
        start = preview.square(self.selected, len(steps))
        frontier: list[tuple[int, int, int, Square, tuple[Direction, ...]]] = [(0, 0, 0, start, ())]
        seen: set[Square] = set()
        while frontier:
            _, hurts, turns, at, way = heapq.heappop(frontier)
            if at == goal:
                return way
            if at in seen or len(way) >= FARTHEST:
                continue
            seen.add(at)
            step = len(steps) + len(way) + 1
            taken = {square for m in monsters for square in body(preview.square(m.id, step), m.sheet.size)}
            for direction in DIRECTIONS:
                to = ahead(at, direction)
                if to in ground and to not in seen and (to not in taken or to == goal):
                    costs = len(way) + 1 + steps_apart(to, goal), hurts + ((step, to) in told)
                    heapq.heappush(
                        frontier, (*costs, turns + (way[-1:] != (direction,)), to, (*way, direction))
                    )
        if any(tile(self.picture.rows, ahead(at, way)) == DEBRIS for at in seen for way in DIRECTIONS):
            raise OrderRefused(f"{self.hero.name} has no clear way there; click debris to break through it")
        raise OrderRefused(f"{self.hero.name} has no way to that square")
