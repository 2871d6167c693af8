"""What a puzzle adds to a fight on screen: a retry that keeps the plans, and its written hints."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from game.puzzles import missed, solution
from game.ui.battle.scene import leave
from game.ui.battle.scene.fight_scene import FightScene
from game.ui.battle.scene.puzzle_cards import Card, PuzzleCard
from game.ui.battle.scene.replay_controller import ReplayController
from game.ui.kit.palette import ALARM, ALLY
from game.ui.kit.widgets import Command

HINT_KEYS = ("/", "?", "f2", "g", "shift+g")


class PuzzleControls:
    def __init__(self, scene: FightScene, replay: ReplayController) -> None:
        self._scene, self._replay = scene, replay
        self._hints, self._solution = scene.fight.scenario.header.hints, solution(scene.fight.scenario)
        self._hints_read = 0
        # By turn, the orders of the last try, which the next one starts with.
        self._kept: dict[int, dict[str, str]] = {}
        tip = "Back to the start (R). Your plans are kept, so that you can change one step."
        self.retry = Command("retry", "Retry", self._retry, ("r",), "repeat", tip)
        self.hint = Command("hint", "Hint", self._open_hints, HINT_KEYS, "question", "A hint (?)", hint="?")

    def in_place_of(self, commands: Sequence[Command]) -> list[Command]:
        """Retry and Hint take the buttons and keys of Repeat and the AI plan."""
        own = {"repeat": self.retry} | dict.fromkeys(("auto", "auto-all", "rest"), self.hint)
        return [own.get(command.id, command) for command in commands]

    def offer_kept_plans(self) -> None:
        """Before the player is asked: the view takes a branch's plans as its drafts."""
        battle, branch = self._scene.battle, self._scene.tree.branch
        if self._kept and battle.pending and battle.pending.side == "player" and not branch.plans:
            branch.plans = dict(self._kept.get(battle.observe("player").turn, {}))

    def keep(self, orders: Mapping[str, str]) -> None:
        """Note the orders that are entered for the turn in hand."""
        decision = self._scene.battle.pending
        if self._scene.asking and decision and decision.kind == "turn":
            self._kept[self._scene.view.turn] = dict(orders)

    def _retry(self) -> None:
        scene = self._scene
        if not self._replay.last_own_turn():
            del scene.app.scenes[1:]
            scene.toast("This is the start. Del clears a plan, and Z takes back an order.", good=True)
            return
        scene.note_plans()
        self.keep(scene.tree.branch.plans)
        self._replay.restart()

    def fill_in_solution(self) -> None:
        """From the start, with the file's solution as each turn's plans."""
        self._kept = dict(self._solution)
        self._scene.mark_helped("plan")
        self._replay.restart()

    def _open_hints(self) -> None:
        scene = self._scene
        if self._hints:
            scene.mark_helped("hint")
            self._hints_read = max(1, self._hints_read)
        scene.app.open(PuzzleCard(scene, self._hint_card))

    def _read_on(self) -> None:
        self._hints_read += 1

    def _hint_card(self) -> Card:
        read, buttons = self._hints_read, []
        if read < len(self._hints):
            buttons.append(Command("another", "Another hint", self._read_on, HINT_KEYS, "question", hint="?"))
        elif self._solution:
            buttons.append(Command("solution", "Show the solution", self.fill_in_solution, icon="eye"))
        title = f"HINT {read} OF {len(self._hints)}" if len(self._hints) > 1 else "HINT"
        lines = tuple(self._hints[:read]) or ("This puzzle has no written hint.",)
        return Card(title, ALLY, lines, (*buttons, self._close_hints()))

    def _close_hints(self) -> Command:
        app = self._scene.app
        return Command("close", "Close", lambda: app.close(app.scene), ("escape", "return"), "close")

    def open_failure(self, more: Sequence[Command]) -> None:
        scene, retry = self._scene, replace(self.retry, keys=("r", "return"))
        buttons = retry, self.hint, leave.choose_another(scene.app, scene.fight), *more
        card = Card("NOT YET", ALARM, tuple(missed(scene.battle)), buttons)
        scene.app.open(PuzzleCard(scene, lambda: card))
        scene.app.scene.ignore_a_late_skip()
