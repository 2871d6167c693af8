"""One turn of a fight, played again and again under the real rules with different orders."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from itertools import accumulate
from random import Random

from msgspec.structs import replace

from components.effects import Passive
from components.flow import Dice
from components.grid import Plan, Tell
from components.units import Side
from game.ai.objectives import goal_worth
from game.ai.zobo.hard.evaluator import Evaluator
from game.ai.zobo.trials.trial import CountingResolver
from game.battle import Sandbox
from systems.core.orders import OrderRefused
from systems.zobo.aftermath import clear
from systems.zobo.board import Board, GridUnit
from systems.zobo.legality import legal
from systems.zobo.notation import write
from systems.zobo.observation import GridObservation
from systems.zobo.readiness import waits
from systems.zobo.tells import tells_of
from systems.zobo.turn import questions

Plans = Mapping[str, Plan]
# The chance that a unit will not move, by the number of turns that it has stood where it is.
ROOTED = (0.05, 0.15, 0.45, 0.7)
_HELD = Passive("held", "Held", holds=True)


class TurnSimulator:
    """Winds a sandbox back to before anyone had queued, so that a sample can stand in for hidden orders."""

    def __init__(self, sandbox: Sandbox, side: Side) -> None:
        self._sandbox, self._side = sandbox, side
        # No order takes back an earlier one, so the queues are cleared in the sandbox's own world.
        world = sandbox.world
        self._board = board = world.index(Board)
        self._dice, self._world, self._goals = world.only(Dice), world, goal_worth(world)
        self._resolver = CountingResolver()
        world.resolve = self._resolver.resolve
        for unit in board.units:
            clear(unit.queue)
        self._asked = world.flow.pending = tuple(questions(world, board))
        # A turn takes one stamp, and one more for each step.
        ages = list(accumulate(steps + 1 for steps in reversed(board.clock.steps)))[: len(ROOTED) - 1]
        self._rooted = {
            unit.identity.id: ROOTED[bisect_right(ages, board.clock.stamp - unit.pos.since)]
            for unit in board.units
        }
        self.start = sandbox.snapshot()
        self.observation: GridObservation = sandbox.observe(None)
        self._evaluator = Evaluator(self.observation)
        # The work done so far, in unit-turns.
        self.nodes = 0

    @property
    def cost(self) -> int:
        return len(self._asked)

    def units(self, side: Side) -> list[str]:
        return [decision.unit for decision in self._asked if decision.side == side]

    def guess(self, foe: GridUnit, draft: Callable[[GridUnit], Plan], rng: Random) -> Plan:
        """A foe's plan by `draft`, or now and then one that stays put, or waiting would beat the search."""
        if foe.tells or rng.random() >= self._rooted[foe.id]:
            return draft(foe)
        held = replace(foe, passives=replace(foe.passives, own=(*foe.passives.own, _HELD)))
        return draft(held) if rng.random() < 0.5 else Plan()

    def told(self, plans: Plans) -> GridObservation:
        """What the heroes see once these monsters have queued."""
        self._sandbox.restore(self.start)
        for name in self.units("enemy"):
            self._sandbox.submit(write(plans[name]) if name in plans else "", advance=False)
        seen: GridObservation = self._sandbox.observe("player")
        return seen

    def tells_of(self, monster: str, plan: Plan) -> tuple[Tell, ...] | None:
        """What a plan would show, or None if the rules would refuse it."""
        unit = self.observation.units[monster]
        try:
            legal(unit.sheet, plan, waits(unit, self.observation.turn))
        except OrderRefused:
            return None
        self._sandbox.restore(self.start)
        return tells_of(self._board, self._board.by_id[monster], plan)

    def play(self, plans: Plans, luck: int) -> float:
        """How well the side stands after the turn. The same `luck` rolls the same dice."""
        sandbox = self._sandbox
        sandbox.restore(self.start)
        self._dice.seed += luck
        for _ in self._asked:
            asked = sandbox.pending
            assert asked
            sandbox.submit(write(plans[asked.unit]) if asked.side else asked.default)
        while sandbox.pending and sandbox.pending.kind == "escape":
            sandbox.submit("")
        self.nodes += self.cost
        self._resolver.coming.clear()
        gain = goal_worth(self._world) - self._goals
        return self._evaluator.score(sandbox.observe(None), sandbox.winner, self._side, gain)
