"""One side's plans for this turn, while they can still be changed."""

from collections.abc import Mapping
from random import Random

from components.grid import Plan
from game.ai.zobo.choice import abilities_of
from game.ai.zobo.heroes.planner import plan_hero
from game.ai.zobo.monsters.planner import plan_monster
from game.ai.zobo.trials.search import judged
from game.battle import View
from game.ui.battle.zobo.planning.plan_editor import PlanEditor
from game.ui.battle.zobo.prediction.predictor import TurnPredictor
from game.ui.battle.zobo.prediction.preview import Preview
from game.ui.battle.zobo.sides import can_order, in_order
from systems.zobo.board import Board
from systems.zobo.notation import NeedsBoard, write
from systems.zobo.rules import legal_plan


class Drafts(PlanEditor):
    """The plans that a side will commit."""

    def __init__(self, view: View, previous: Mapping[str, Plan], selected: str = "") -> None:
        able = in_order(can_order(view.observation, view.side))
        # After a ruling, only a newcomer may be left to ask.
        units = [unit.id for unit in [each for each in able if each.plan is None] or able]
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

    def read(self, line: str) -> Plan:
        try:
            return super().read(line)
        except NeedsBoard:
            with self._view.sandbox() as sandbox:
                board = sandbox.world.index(Board)
                return legal_plan(board, board.by_id[self.selected], line)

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
