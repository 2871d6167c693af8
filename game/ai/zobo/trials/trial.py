"""One unit's plan, played out under the real rules with what its side expects of the others."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from components.grid import GridSheet, Plan, Square, Terrain
from components.units import Health, Side
from game.ai.zobo.trials.standing import Judge, Newcomer, PositionWorth
from game.battle import Sandbox
from game.errors import ScenarioError
from systems.core.events import BarsChanged, Event, Fell
from systems.core.spawning import template_of
from systems.core.units import can_fight
from systems.core.world import World
from systems.effects.resolver import Cast
from systems.zobo.aftermath import clear
from systems.zobo.board import Board, GridUnit
from systems.zobo.effects import GridResolver
from systems.zobo.events import Moved, StepBegan, StepsEnded
from systems.zobo.walking import at_step

Plans = Mapping[str, Plan]
# A plan that sets off a chain with no end.
_BROKEN = PositionWorth(0, 0, -10_000)


class PlanTrial(NamedTuple):
    plan: Plan
    standing: PositionWorth
    events: list[Event]
    # The unit's square and state, and the terrain, as the turn ends.
    at: Square
    state: str
    terrain: Terrain


class Course:
    """Where a trial had everyone at each step, and who hurt the unit."""

    def __init__(self, trial: PlanTrial, units: Mapping[str, GridUnit], own: str) -> None:
        self._tracks = {name: [unit.at] for name, unit in units.items() if unit.present}
        self._fallen: dict[str, int] = {}
        self.harm_from: list[str] = []
        step, is_over = 0, False
        for event in trial.events:
            if isinstance(event, StepBegan):
                step = event.step
            elif isinstance(event, StepsEnded):
                is_over = True
            elif isinstance(event, BarsChanged):
                if event.unit == own and event.hp_change + event.sp_change < 0:
                    self.harm_from.append(event.source)
            elif isinstance(event, Moved) and not is_over and (track := self._tracks.get(event.unit)):
                track += [track[-1]] * (step + 1 - len(track))
                track[step] = event.to
            elif isinstance(event, Fell) and not is_over:
                self._fallen[event.unit] = step
        # The last step in which anyone moves.
        self.settled = max(map(len, self._tracks.values())) - 1

    def at(self, unit: str, step: int) -> Square:
        return at_step(self._tracks[unit], step)

    def standing(self, step: int) -> dict[str, Square]:
        return {
            name: at_step(track, step)
            for name, track in self._tracks.items()
            if self._fallen.get(name, step) >= step
        }


class CountingResolver(GridResolver):
    """Making a unit costs as much as a whole trial. One that would come as the turn ends is only counted."""

    def __init__(self) -> None:
        self.coming: list[Newcomer] = []

    def spawn(self, world: World, cast: Cast, template: str, side: Side) -> bool:
        if world.flow.phase != "escape" or not can_fight(world, "enemy"):
            return super().spawn(world, cast, template, side)
        if has_room := self.room_for(world, cast, template) is not None:
            parts = template_of(world, template)
            self.coming.append((parts[GridSheet], parts[Health].maximum, side))
        return has_room


class PlanTrials:
    """The sandbox is at the unit's decision. Whoever has yet to plan stands still."""

    def __init__(self, sandbox: Sandbox, unit: str) -> None:
        self._sandbox, self._unit, self.world = sandbox, unit, sandbox.world
        self.board = board = self.world.index(Board)
        waiting = {decision.unit for decision in self.world.flow.pending} - {unit}
        self._judge = Judge(self.world, board.by_id[unit], waiting)
        self.world.flow.pending = ()
        self._resolver = CountingResolver()
        self.world.resolve = self._resolver.resolve
        self._start = sandbox.snapshot()
        # Nobody can step away from a skill that fires by itself as the next turn opens, so that counts too.
        self._looks_ahead = any(
            skill.every and skill.timing == "start"
            for each in board.present()
            for skill in each.sheet.abilities
        )

    def rewind(self) -> None:
        self._sandbox.restore(self._start)
        self._resolver.coming.clear()

    def play(self, plan: Plan, others: Plans) -> PlanTrial:
        """`others` take the place of what the sandbox has for those units."""
        self.rewind()
        for name, theirs in (*others.items(), (self._unit, plan)):
            queue = self.board.by_id[name].queue
            queue.plan, queue.guessed = theirs, False
        return self._run(plan)

    def suppose(self, change: Callable[[World, GridUnit], None], turns: int = 1) -> PlanTrial:
        """A turn in which only allies who have planned act, after a change that no one order could make."""
        self.rewind()
        for unit in self.board.units:
            if unit.side != self.board.by_id[self._unit].side:
                clear(unit.queue)
        change(self.world, self.board.by_id[self._unit])
        return self._run(Plan(), turns)

    def _run(self, plan: Plan, turns: int = 1) -> PlanTrial:
        sandbox, flow = self._sandbox, self.world.flow
        try:
            for _ in range(turns):
                flow.pending = ()
                sandbox.advance()
                while flow.pending and flow.pending[0].kind == "escape":
                    sandbox.submit("")
            if self._looks_ahead and flow.pending:
                flow.pending = ()
                sandbox.tick()
            standing = self._judge.standing(self._resolver.coming)
        except ScenarioError:
            standing = _BROKEN
        unit = self.board.by_id[self._unit]
        return PlanTrial(
            plan, standing, list(sandbox.events), unit.at, unit.state, replace(self.board.terrain)
        )
