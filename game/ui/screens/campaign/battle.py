"""A fight of a run: saved at each order, with no way to rewind it."""

from collections.abc import Mapping, Sequence
from functools import partial

from game.campaign.model.state import Fighting
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.scene.menus import Menus
from game.ui.battle.scene.pause import PauseScene
from game.ui.fight import HUMAN, Fight
from game.ui.kit.notice import Notice
from game.ui.kit.page import Passage
from game.ui.kit.widgets import Command
from game.ui.screens.campaign.run import OpenRun


class RunFightScene(BattleScene):
    def __init__(self, tour: OpenRun, step: Fighting, player: str) -> None:
        self.tour, self.step = tour, step
        scenario = tour.journey.scenario()
        branch = Branch(scenario, step.seed)
        refusal = branch.play_these(step.answers) if step.answers else ""
        branch.plans = {} if refusal else dict(step.plans)
        fight = Fight(scenario, step.seed, tour.journey.difficulty.enemy, player)
        super().__init__(tour.app, fight, BranchTree(branch))
        self.menus = _RunMenus(self)
        if step.answers:
            self.wind_to(len(branch.events), paused=False)
        if refusal:
            self.toast(f"The rules have changed since this save, so the fight goes on from where {refusal}")

    def tend(self, seconds: float) -> None:
        self.tour.count_time(seconds)

    def note_orders(self) -> None:
        self.note_plans()
        self.step.answers, self.step.plans = list(self.tape.branch.answers), dict(self.tape.branch.plans)

    def leave(self) -> None:
        super().leave()
        # The window is closing. Any other way out has saved the run already, or has ended the fight.
        if not self.app.running and self.tour.journey.step is self.step:
            self.note_orders()
            self.tour.save_while_closing()

    def commit(self, orders: Mapping[str, str]) -> None:
        was_asking = self.asking
        super().commit(orders)
        if was_asking:
            self.note_orders()
            self.tour.save()

    def conclude(self) -> None:
        self.tour.journey.finish_fight(self.battle)
        self.tour.show()
        self.tour.save()


class _RunMenus(Menus):
    def __init__(self, scene: RunFightScene) -> None:
        super().__init__(scene, scene.deck)
        self._fight = scene

    def tools(self) -> Sequence[Command]:
        return ()

    def open(self) -> None:
        scene, tour = self._fight, self._fight.tour
        scene.note_orders()
        player, label = ("normal", "Let the AI play it") if scene.fight.humans else (HUMAN, "Take over again")
        own = (
            Command("auto", label, partial(self._hand_to, player), icon="robot"),
            Command("give-up", "Give up the fight", self._confirm, icon="lantern"),
        )
        scene.app.open(PauseScene(scene.app, tour.facts, self.pages, (*own, *tour.ways_out())))

    def _hand_to(self, player: str) -> None:
        scene = self._fight
        scene.app.show(RunFightScene(scene.tour, scene.step, player))
        if player != HUMAN:
            scene.app.scene.toast("The AI has the party. The menu lets you take over again.", good=True)

    def _confirm(self) -> None:
        app, is_last = self._fight.app, self._fight.tour.journey.run.lanterns == 1
        told = Passage(f"It counts as lost: {'the run ends' if is_last else 'a lantern goes out'}.")
        stay = Command("stay", "Fight on", lambda: None, ("escape",), "attack")
        go = Command("confirm", "Give up", self._fight.conclude, icon="lantern")
        app.open(Notice(app, "Give up the fight?", [told], (stay, go)))


def open_fight(tour: OpenRun) -> RunFightScene:
    step = tour.journey.step
    assert isinstance(step, Fighting)
    return RunFightScene(tour, step, HUMAN)
