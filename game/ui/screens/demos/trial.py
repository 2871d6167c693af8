"""A demo's fight outside the player: handed over to the user, or in the lab."""

from collections.abc import Callable
from dataclasses import replace

from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.load.scenario import load_document
from game.scenario.validate.validation import plain
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight


def _own_turn(branch: Branch, position: int) -> int:
    """The mark of the players' latest turn up to a position, or else the first mark."""
    with branch.new_battle() as battle:
        for mark in range(branch.mark_at(position), 0, -1):
            branch.rewind(battle, mark)
            asked = battle.pending
            gives_turn = any((a.kind, a.side) == ("turn", "player") for a in branch.answers_at(mark))
            if gives_turn or (asked and (asked.kind, asked.side) == ("turn", "player")):
                return mark
    return 0


class TrialScene(BattleScene):
    """From the turn on show, with the user against the AI."""

    def __init__(self, shown: BattleScene, go_back: Callable[[], object]) -> None:
        played, document = shown.tree.branch, plain(shown.fight.scenario.portable())
        for key in ("kind", "teaches", "caption", "knob"):
            document.pop(key, None)
        for unit in document["unit"]:
            unit.pop("script", None)
        scenario = load_document(document, played.scenario.name, played.scenario.name)
        branch = Branch(scenario, played.seed)
        branch.play_these(played.answers[: played.marks[_own_turn(played, shown.position)].answers])
        fight = Fight(scenario, played.seed, kept=False, back_to_demo=go_back)
        super().__init__(shown.app, fight, BranchTree(branch))
        self.seek(len(branch.events), paused=False)
        self.toast("You have control. The menu (Esc) leads back to the demo", good=True)


class LabScene(BattleScene):
    """At the moment on show. Closing the lab goes back."""

    def __init__(self, shown: BattleScene, go_back: Callable[[], object]) -> None:
        super().__init__(shown.app, replace(shown.fight, in_lab=True, back_to_demo=go_back))
        self._go_back = go_back
        self.seek(shown.position, paused=True)
        self.toast("F3 goes back to the demo", good=True)

    def toggle_lab(self) -> None:
        if self.is_in_lab:
            self._go_back()
        else:
            super().toggle_lab()
