"""Two branches or versions of a fight side by side, a turn at a time."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.errors import ScenarioError
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.ui.host import AppHost, AppScene
from game.ui.kit.canvas import Canvas
from game.ui.kit.menu import Menu
from game.ui.kit.palette import EDGE, PANEL
from game.ui.kit.widgets import Command, button, icon_button
from game.ui.screens.lab.pairing import changes_between, has_a_turn, label_of, nearest, run_of
from game.ui.slides.comparison import ComparisonPage
from game.ui.slides.pacing import is_settled
from game.ui.window.frame_rate import FPS

KEY = "f10"
_BAR = 44
_SIDES = ("Left", "Right")


def compare_command(app: AppHost, tree: BranchTree, other: Branch | None = None) -> Command:
    """Sets the branch on show beside `other`, or else beside the nearest."""

    def run() -> None:
        left, right = sorted((tree.branch, other or nearest(tree)), key=tree.branches.index)
        if not (has_a_turn(left) or has_a_turn(right)):
            app.scene.toast("Neither has a turn to compare yet. Play one, or hand both sides to the AI.")
            return
        try:
            app.open(SideBySide(app, tree, left, right))
        except ScenarioError as error:
            app.scene.toast(error.mistakes[0].message)

    if other:
        return Command(f"compare:{tree.branches.index(other)}", "Compare with this", run, icon="columns")
    tip = "Two branches or versions side by side, a turn at a time"
    alone = "there is only one branch; play on from an earlier moment (F9), or edit the fight (F5)"
    return Command("compare", "Compare", run, (KEY,), "columns", tip, "" if tree.branches[1:] else alone)


class SideBySide(AppScene):
    """Raises ScenarioError."""

    fills_window = True

    def __init__(self, app: AppHost, tree: BranchTree, left: Branch, right: Branch) -> None:
        super().__init__(app)
        self._tree, self._followed = tree, tree.branch
        self._show(left, right)

    def _show(self, left: Branch, right: Branch) -> None:
        runs = run_of(self._tree, left, right), run_of(self._tree, right, left)
        self.page = ComparisonPage(self.app, *runs, changes_between(left, right))
        self.pair = left, right
        self.page.slides.jump_to(self.page.slides.first_difference)

    def follow_reload(self, tree: BranchTree) -> None:
        """Opens again at the same turn, with the new version in place of the branch that it came of."""
        if tree is self._tree and tree.branch is not self._followed:
            self.app.open(self)
            at = self.page.slides.at
            if self._followed in self.pair:
                self._put(self.pair.index(self._followed), tree.branch)
            self._followed, slides = tree.branch, self.page.slides
            slides.jump_to(min(at, len(slides.steps) - 1))

    def _put(self, side: int, branch: Branch) -> None:
        """Choosing the other side's branch swaps the two."""
        pair = list(reversed(self.pair) if branch is self.pair[1 - side] else self.pair)
        pair[side] = branch
        try:
            self._show(*pair)
        except ScenarioError as error:
            self.toast(error.mistakes[0].message)

    def _choose(self, side: int) -> None:
        labels = {branch: label_of(self._tree, branch) for branch in self._tree.branches}
        rows = [
            Command(
                f"branch:{number}",
                label,
                partial(self._put, side, branch),
                icon="check" if branch is self.pair[side] else "",
                tip=label if len(label) > 36 else "",
            )
            for number, (branch, label) in enumerate(labels.items())
        ]
        screen = self.app.canvas.rect
        corner = screen.right - 160 * (2 - side), screen.bottom - _BAR
        self.app.open(Menu(self.app, f"On the {_SIDES[side].lower()}", lambda: rows, corner))

    def _go_on(self) -> None:
        slides = self.page.slides
        if slides.held is None:
            slides.catch_up()
        elif slides.at + 1 < len(slides.steps):
            slides.play_to_next()

    def _play_again(self) -> None:
        slides, at = self.page.slides, self.page.slides.at
        if 0 < at < len(slides.steps) - 1:
            slides.jump_to(at - 1)
            slides.play_to_next()

    def key_commands(self) -> Sequence[Command]:
        slides = self.page.slides
        jump, last = slides.jump_to, len(slides.steps) - 1
        back = partial(jump, max(0, slides.at - 1))
        return [
            Command("start", "The start", partial(jump, 0), ("home",), "skip", turn=180),
            Command("back", "Back", back, ("left", "f7", "shift+f7", "page up"), "step", turn=180),
            Command("next", "NEXT", self._go_on, ("right", "space", "f8", "shift+f8", "page down"), "step"),
            Command("again", "Play this turn", self._play_again, ("r",), "repeat"),
            Command("outcome", "How they end", partial(jump, last), ("end",), "trophy"),
            *(
                Command(f"side:{n}", f"{side} branch", partial(self._choose, n), (str(n + 1),), "swap")
                for n, side in enumerate(_SIDES)
            ),
            Command("leave", "Close", self.dismiss, ("escape", KEY), "close"),
        ]

    @property
    def frame_rate(self) -> int:
        return 0 if is_settled(self.page.slides) else FPS

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.page.slides.update(seconds)

    def paint(self, canvas: Canvas) -> None:
        screen = canvas.rect
        bar = FRect(0, screen.bottom - _BAR, screen.width, _BAR)
        self.page.paint(canvas, screen.move_to(h=bar.y))
        canvas.fill(bar, PANEL)
        canvas.fill(bar.move_to(h=1), EDGE)
        start, *commands = self.key_commands()
        icon_button(canvas, FRect(12, bar.y + 7, 32, 30), start)
        # The first four keep to the left, and the rest to the right.
        lefts = 52, 166, 280, 440, screen.right - 472, screen.right - 312, screen.right - 132
        for command, x, width in zip(commands, lefts, (106, 106, 152, 172, 152, 152, 120), strict=True):
            button(canvas, FRect(x, bar.y + 7, width, 30), command, command.id == "next")
