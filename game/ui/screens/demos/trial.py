"""A demo handed over: the same fight from the turn on show, with the user against the AI."""

from collections.abc import Callable

from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.load.scenario import load_document
from game.scenario.validate.validation import plain
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.scene.menus import Menus
from game.ui.fight import Fight
from game.ui.kit.widgets import Command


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


class _TrialMenus(Menus):
    def __init__(self, scene: BattleScene, go_back: Callable[[], object]) -> None:
        super().__init__(scene, scene.replay)
        self._back = Command("demo", "The demo", go_back, ("b",), "back", "Go back to the demo")

    def _retry(self) -> list[Command]:
        return [self._back, *super()._retry()]


class TrialScene(BattleScene):
    def __init__(self, shown: BattleScene, go_back: Callable[[], object]) -> None:
        played, document = shown.tree.branch, plain(shown.fight.scenario.portable())
        for key in ("kind", "teaches", "caption", "knob"):
            document.pop(key, None)
        for unit in document["unit"]:
            unit.pop("script", None)
        scenario = load_document(document, played.scenario.name, played.scenario.name)
        branch = Branch(scenario, played.seed)
        branch.play_these(played.answers[: played.marks[_own_turn(played, shown.position)].answers])
        super().__init__(shown.app, Fight(scenario, played.seed, kept=False), BranchTree(branch))
        self.menus = _TrialMenus(self, go_back)
        self.seek(len(branch.events), paused=False)
        self.toast("You have control. The menu (Esc) leads back to the demo", good=True)
