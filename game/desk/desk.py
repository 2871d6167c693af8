"""A game by post between its turns: a saved fight that takes orders and rulings, and is played on."""

import re
from itertools import filterfalse
from pathlib import Path

from components.flow import Decision
from components.units import Side
from game.ai import LEVELS
from game.ai.bots import make_bot
from game.battle import Battle
from game.desk.inbox import Inbox
from game.desk.pasted_text import visible
from game.desk.senders import SenderNames
from game.errors import refuse
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.history.opening import load_branches
from game.history.saved_fights import AT_DESK, write_branches
from game.match import Scripts, answer_with
from game.platform.tracked import TrackedFile, contents
from game.scenario.scenario import Scenario
from systems.core.orders import OrderRefused
from systems.core.text import shorten, suggest

HUMAN = "human"
_VALUE = re.compile(r"(.{1,200}): ?([\w-]+ [-+−]?\d+)")


class Desk:
    """Nothing reaches the file before `save`. `enemy` is an AI's level, or `HUMAN` for the Mastermind."""

    def __init__(
        self, path: Path, tree: BranchTree, players: dict[str, str], seen: bytes | None = None
    ) -> None:
        self.path, self.tree, self._seen = path, tree, seen
        self._players = {**players, "player": HUMAN, **AT_DESK}
        self.enemy = players["enemy"] if players.get("enemy") in LEVELS else HUMAN
        self.branch = tree.branch
        if self.branch.scenario.rules != "zobo":
            raise refuse(str(path), f"the desk is for the grid, and this is {self.branch.scenario.rules}")
        self.battle = self.branch.new_battle()
        self.branch.rewind(self.battle, len(self.branch.marks) - 1)
        for answer in self.branch.answers_at(len(self.branch.marks) - 1):
            self.battle.redo(answer, advance=False)
        self._follow()

    @classmethod
    def start(
        cls, path: Path, scenario: Scenario, seed: int | None, enemy: str = HUMAN, typed_dice: bool = False
    ) -> "Desk":
        with Battle(scenario, seed, advance=False) as battle:
            return cls(path, BranchTree(Branch(scenario, battle.seed, typed_dice)), {"enemy": enemy})

    @classmethod
    def open(cls, path: Path) -> "Desk":
        """Raises ScenarioError unless it is whole, since saving it would lose the rest."""
        seen, opened = contents(path), load_branches(path)
        if opened.mod_error:
            raise opened.mod_error
        if opened.problem:
            raise refuse(str(path), f"{opened.problem} To play on, resume it in the window and save it.")
        return cls(path, opened.tree, opened.players, seen)

    @property
    def is_stale(self) -> bool:
        """Whether something else has changed the file since it was read."""
        return TrackedFile(self.path, self._seen).has_changed

    def save(self) -> Path:
        """Returns where it went: beside the file, if that has changed meanwhile or is read-only."""
        self.path = write_branches(self.tree, self.path, self._players, self._seen)
        self._seen = contents(self.path)
        return self.path

    @property
    def turn(self) -> int:
        """The one to resolve. It lasts until the next one's tells are out, so the opening is turn 0."""
        battle, asked = self.battle, self.battle.pending
        turn: int = battle.observe(None).turn
        if asked is None:
            return turn + 1
        is_before_tells = battle.phase == "turn-start" or (asked.kind == "turn" and asked.side == "enemy")
        return turn - is_before_tells

    def inbox(self, side: Side | None = None) -> Inbox:
        return Inbox(self.battle, self.branch.plans, side)

    def awaited(self, side: Side | None) -> list[Decision]:
        """The questions to a side that have no answer yet, and that no script or AI will answer."""
        inbox = self.inbox(side)
        waiting = [each for each in inbox.asked if each.unit not in inbox.entered]
        if side != "enemy" or inbox.kind == "roll":
            return waiting
        return [*filterfalse(Scripts(self.battle).steers, waiting)] if self.enemy == HUMAN else []

    def rule(self, ruling: str) -> str:
        """`Move Ada to C4`, or a live value, as in `Ada: hp 12`. Returns its line. Raises OrderRefused."""
        value = _VALUE.fullmatch(ruling := visible(ruling))
        name, text = value.groups() if value else ("", ruling)
        names, told = self.battle.names, len(self.battle.events)
        units = SenderNames(names, ()).find(name) if name else ("",)
        if not units:
            raise OrderRefused(f"no unit is called '{shorten(name)}'{suggest(name, names.values())}")
        if len(units) > 1:
            choices = " or ".join(f"'{names[unit]}'" for unit in units)
            raise OrderRefused(f"'{shorten(name)}' could be {shorten(choices, 200)}; say which")
        self.battle.edit(units[0], text, advance=False)
        said = "; ".join(line.text for line in self.battle.lines(told)[:1])
        self._follow()
        return said

    def resolve(self, turn: int, without_the_rest: bool = False) -> bool:
        """Play on until that turn is over, or an answer is lacking. Returns whether it is over.

        With `without_the_rest`, the question that is open now waits for nobody but the Mastermind's monsters.
        """
        if turn > self.turn:
            raise OrderRefused(f"turn {self.turn} comes before turn {turn}")
        while (asked := self.battle.pending) and asked.side and self.turn <= turn:
            if not self._answer_for(asked.side, without_the_rest):
                return False
            if asked.side == "player" or asked.kind == "roll":
                without_the_rest = False
        return True

    def _answer_for(self, side: Side, without_the_rest: bool) -> bool:
        """All of a side's answers to one question, or none."""
        inbox, scripts = self.inbox(side), Scripts(self.battle)
        is_monsters = side == "enemy" and inbox.kind != "roll"
        if self.awaited(side) and (is_monsters or not without_the_rest):
            return False
        orders = inbox.orders()
        for asked in inbox.asked:
            if asked != self.battle.pending:
                break
            if asked.unit in inbox.entered or not is_monsters:
                self.battle.submit(orders[asked.unit], advance=False)
            elif scripts.steers(asked):
                scripts.answer(asked, advance=False)
            else:
                answer_with(self.battle, {side: make_bot("zobo", self.enemy, self.battle.seed)}, False)
            self.branch.plans.pop(asked.unit, None)
        self._follow()
        return True

    def _follow(self) -> None:
        """Up to the next question for a person. Orders for one that is still open stay entered."""
        battle, branch = self.battle, self.branch
        plans = branch.plans if battle.pending else {}
        branch.follow(battle)
        while not battle.winner:
            if battle.pending is None:
                battle.advance()
                branch.follow(battle, has_advanced=True)
                plans = {}
            elif battle.pending.side is None:
                battle.submit(battle.pending.default, advance=False)
                branch.follow(battle)
            else:
                break
        branch.plans = plans
