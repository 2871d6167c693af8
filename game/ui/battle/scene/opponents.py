"""Who answers for the sides that no person plays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from components.flow import Decision
from game.ai.bots import make_bot
from game.background_search import SearchLost
from game.battle import Battle, View
from game.errors import ScenarioError
from game.match import Scripts, answer_with
from game.mods.errors import ModError
from game.ui.fight import HUMAN, Fight
from game.ui.host import AppScene
from game.ui.kit.tasks import Task

# After this many workers have been lost in one fight, no other is started.
MOST_LOSSES = 3


def mod_fault(lost: SearchLost, fight: Fight) -> str:
    """The error in a mod that stopped the worker, with its file and line. Empty if it was something else."""
    files = {str(mod.file) for mod in fight.scenario.mods}
    mistakes = lost.__cause__.mistakes if isinstance(lost.__cause__, ScenarioError) else ()
    named = (each._replace(file=Path(each.file).name) for each in mistakes if each.file in files)
    return next((f"In {mistake}" for mistake in named), "")


def _order_or_error(bot: Callable[[View], str], view: View) -> str | ScenarioError:
    """The error is for the scene to show, when it asks for the order."""
    try:
        return bot(view)
    except ScenarioError as error:
        return error


class Opponents:
    def __init__(self, scene: AppScene, fight: Fight, battle: Battle) -> None:
        self._scene, self._fight, self._battle = scene, fight, battle
        self._scripts, self._losses = Scripts(battle), 0
        self._npcs = {unit.id for unit in fight.scenario.units if unit.npc}
        # `normal` stands in for a `hard` whose worker is lost.
        self._bots = {
            side: make_bot(fight.scenario.rules, "normal" if level == "hard" else level, battle.seed)
            for side, level in fight.controllers.items()
            if level != HUMAN
        }
        # When the wait for the worker began, by the scene's age.
        self.thinking_since: float | None = None
        # An order that is being planned over several frames, with its decision's serial number.
        self._planning: tuple[int, Task[str | ScenarioError]] | None = None

    def start_over(self) -> None:
        """After a jump. The count of lost workers stands."""
        self._scripts, self.thinking_since = Scripts(self._battle), None
        if self._planning:
            self._planning[1].cancel()
        self._planning = None

    def answer(self, decision: Decision) -> None:
        """Leaves the decision pending for as long as the AI thinks."""
        if self._planning and self._planning[0] == self._battle.serial:
            self._submit_if_planned()
            return
        is_scripted = decision.side == "enemy" or decision.unit in self._npcs
        if is_scripted and self.thinking_since is None and self._scripts.steers(decision):
            try:
                self._scripts.answer(decision, advance=False)
                return
            except ModError:
                raise
            except ScenarioError as error:
                if self._fight.scenario.is_puzzle:
                    self._scene.toast(f"{error.mistakes[0].message}. It passes instead.")
                    self._battle.submit("", advance=False)
                    return
                self._scene.toast(f"{error.mistakes[0].message}. The AI plays it instead.")
        is_hard = decision.side and self._fight.controllers[decision.side] == "hard"
        if is_hard and self._losses < MOST_LOSSES:
            try:
                self._consult(decision)
                return
            except SearchLost as lost:
                self._losses, self.thinking_since = self._losses + 1, None
                what = "this order" if self._losses < MOST_LOSSES else "the rest of its orders"
                told = f"The hard AI stopped, so the normal one gives {what}"
                self._scene.toast(". ".join(filter(None, (mod_fault(lost, self._fight), told))))
        self._plan(decision)

    def _plan(self, decision: Decision) -> None:
        """From a copy of the fight, so that a jump meanwhile cannot change it under the bot."""
        if decision.side and self._scene.is_live:
            bot, view = self._bots[decision.side], self._battle.view(decision.side)
            self._planning = self._battle.serial, Task(partial(_order_or_error, bot, view))
            self._submit_if_planned()
        else:
            answer_with(self._battle, self._bots, advance=False)

    def _submit_if_planned(self) -> None:
        if self._planning and (task := self._planning[1]).done:
            self._planning = None
            if isinstance(order := task.result(), ScenarioError):
                raise order
            self._battle.submit(order, advance=False)

    def _consult(self, decision: Decision) -> None:
        if thoughts := self._scene.app.search.thoughts(self._battle, self._fight.nodes):
            self._battle.submit(thoughts[decision.unit].order, advance=False)
            self.thinking_since = None
        elif self.thinking_since is None:
            self.thinking_since = self._scene.age
