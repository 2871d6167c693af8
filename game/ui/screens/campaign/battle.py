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
    stands_alone = False

    def __init__(self, open_run: OpenRun, step: Fighting, player: str) -> None:
        self.open_run, self.step = open_run, step
        scenario = open_run.journey.scenario()
        branch = Branch(scenario, step.seed)
        refusal = branch.play_these(step.answers) if step.answers else ""
        branch.plans = {} if refusal else dict(step.plans)
        fight = Fight(scenario, step.seed, open_run.journey.opponent, player)
        super().__init__(open_run.app, fight, BranchTree(branch))
        self.menus = _RunMenus(self)
        if open_run.journey.file.fight[step.stop].boss:
            self.tune = "boss"
        if step.answers:
            self.seek(len(branch.events), paused=False)
        if refusal:
            self.toast(f"The rules have changed since this save, so the fight goes on from where {refusal}")

    def update_always(self, seconds: float) -> None:
        self.open_run.count_time(seconds)

    def note_orders(self) -> None:
        self.note_plans()
        self.step.answers, self.step.plans = list(self.tree.branch.answers), dict(self.tree.branch.plans)

    @property
    def is_kept(self) -> bool:
        """Until it ends it is in the run's save, and a recording would only resume a copy."""
        return self.is_over or self.open_run.journey.step is not self.step

    def leave(self) -> None:
        super().leave()
        # The window is closing. Any other way out has saved the run already, or has ended the fight.
        if not self.app.running and self.open_run.journey.step is self.step:
            self.note_orders()
            self.open_run.save_while_closing()

    def commit(self, orders: Mapping[str, str]) -> None:
        was_asking = self.asking
        super().commit(orders)
        if was_asking:
            self.note_orders()
            self.open_run.save()

    def conclude(self) -> None:
        """A run has no result screen, so the last turn's falls get a notice of their own."""
        falls = self._review.falls(last_turn_only=True) if self._review and self.is_over else ()
        if not falls:
            self._go_on()
        elif self._review and not self._review.is_busy:
            go_on = Command("go-on", "Go on", self._go_on, ("return", "escape"))
            lines = [Passage(fall.text) for fall in falls]
            self.app.open(Notice(self.app, "The last turn", lines, (go_on, *self.review_commands()), "skull"))
            self.app.scene.ignore_a_late_skip()

    def _go_on(self) -> None:
        self.open_run.journey.finish_fight(self.battle)
        self.open_run.show()
        self.open_run.save()


class _RunMenus(Menus):
    def __init__(self, scene: RunFightScene) -> None:
        super().__init__(scene, scene.replay)
        self._fight = scene

    def tools(self) -> Sequence[Command]:
        return ()

    def open(self) -> None:
        scene, open_run = self._fight, self._fight.open_run
        scene.note_orders()
        player, label = ("normal", "Let the AI play it") if scene.fight.humans else (HUMAN, "Take over again")
        own = (
            Command("auto", label, partial(self._hand_to, player), icon="robot"),
            Command("give-up", "Give up the fight", self._confirm, icon="lantern"),
        )
        scene.app.open(PauseScene(scene.app, open_run.facts, self.pages, (*own, *open_run.ways_out())))

    def _hand_to(self, player: str) -> None:
        scene = self._fight
        scene.app.show(RunFightScene(scene.open_run, scene.step, player))
        if player != HUMAN:
            scene.app.scene.toast("The AI has the party. The menu lets you take over again.", good=True)

    def _confirm(self) -> None:
        app, is_last = self._fight.app, self._fight.open_run.journey.run.lanterns == 1
        ends = "The run ends here, and does not count as finished, so it unlocks nothing."
        told = Passage(ends if is_last else "It counts as lost: a lantern goes out.")
        stay = Command("stay", "Fight on", lambda: None, ("escape",), "attack")
        go = Command("confirm", "Give up", self._fight.conclude, icon="lantern")
        app.open(Notice(app, "Give up the fight?", [told], (stay, go)))


def open_fight(open_run: OpenRun) -> RunFightScene:
    step = open_run.journey.step
    assert isinstance(step, Fighting)
    return RunFightScene(open_run, step, HUMAN)
