"""One try at a fight, as the player's progress sees it: its help, where it was left, and how it ended."""

from functools import cached_property

from game.generate.stock import is_skirmish
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.progress.file import ProgressFile
from game.progress.help import in_words
from game.progress.keys import OWN, fight_key, fingerprint, point_reached
from game.progress.model import Progress, Record, Unfinished
from game.ui.battle.scene.briefing import goals_of
from game.ui.battle.scene.verdict import Remark
from game.ui.battle.shared.records import turns_in_words
from game.ui.fight import HUMAN, Fight, lineup_of
from game.ui.kit.palette import ALARM, ALLY, DIM, GOLD
from systems.objectives.events import GoalMet

# Fights are graded against `normal`.
_FULL_STRENGTH = ("normal", "hard")


def is_won(branch: Branch) -> bool:
    must_escape = getattr(branch.scenario.header, "goal", "") == "escape"
    return branch.winner == "player" or (branch.winner == "escaped" and must_escape)


def bonuses_met(branch: Branch) -> list[str]:
    met = {event.goal for event in branch.events if isinstance(event, GoalMet)}
    goals = enumerate(goals_of(branch.scenario), start=1)
    return [goal.id for number, goal in goals if number in met and goal.kind == "bonus"]


class Attempt:
    def __init__(self, progress: ProgressFile, fight: Fight, tree: BranchTree, counts: bool) -> None:
        """Unless it `counts`, nothing of it is remembered."""
        self._progress, self._tree, self._scenario = progress, tree, fight.scenario
        self._counts = counts and fight.kept and fight.back_to_editor is None
        # The branches that the person has played and not yet finished. The lab adds others, played by the AI.
        self._own = set() if tree.branch.winner else {tree.branch}
        self._outcomes: dict[Branch, Remark] = {}
        # Where `Progress.tries` has it.
        self._point = ""

    @cached_property
    def key(self) -> str:
        return fight_key(self._scenario)

    @property
    def outcome(self) -> Remark | None:
        """What was recorded of the branch on show, if it is won."""
        return self._outcomes.get(self._tree.branch)

    def take_up(self) -> None:
        """It was opened from a file. Only the point at which the player left a try goes on as that try."""
        self._progress.refresh()
        point = point_reached(self._tree.branch)
        if (helped := self._progress.now.tries.get(point)) is None:
            self._tree.helped.add("recording")
        else:
            self._point = point
            self._tree.helped.update(helped)

    def watch(self, fight: Fight) -> None:
        """The lab can change who plays a side at any moment."""
        if fight.recorded is not None or self._tree.branch not in self._own:
            return
        if fight.player != HUMAN:
            self._tree.helped.add("plan")
        if fight.enemy not in _FULL_STRENGTH and not fight.scenario.is_puzzle:
            self._tree.helped.add("opponent")
        if len(self._tree.branches) > 1 and not self._tree.helped:
            self._tree.helped.add("retry")
        if fight.typed_dice:
            self._tree.helped.add("dice")

    def note_order(self, fight: Fight) -> None:
        self._own.add(self._tree.branch)
        self.watch(fight)

    def note_saved(self, fight: Fight) -> None:
        if self._counts and fight.recorded is None and not self._tree.branch.winner:
            self._move_to(point_reached(self._tree.branch))

    def note_left(self, fight: Fight) -> None:
        """As it ends or its screen is left, once it is among the recent recordings."""
        branch, file = self._tree.branch, self._tree.file
        if not self._counts or fight.recorded is not None:
            return
        if branch.winner:
            if branch in self._own:
                self._own.remove(branch)
                self._finish(fight, branch)
        elif file or self._point:
            self.note_saved(fight)
            if fight.humans and file and file.seen:
                where = branch.last_turn.heading.lower() if branch.last_turn else "the start"
                left = Unfinished("fight", file.path.name, branch.scenario.title, where, self.key)
                self._progress.change(lambda progress: progress.leave_unfinished(left))

    def _move_to(self, point: str) -> None:
        before, helped, self._point = self._point, set(self._tree.helped), point

        def move(progress: Progress) -> None:
            had = progress.tries.pop(before, ())
            if point:
                progress.note_try(point, {*had, *helped})

        self._progress.change(move)

    def _finish(self, fight: Fight, branch: Branch) -> None:
        self._move_to("")
        file, key = self._tree.file.path.name if self._tree.file else "", self.key if fight.humans else ""
        self._progress.change(lambda progress: progress.finish(file, key))
        if not (is_won(branch) and "player" in fight.humans):
            return
        if why_not := self._why_not_recorded(fight, branch):
            self._outcomes[branch] = Remark("close", DIM, "Not recorded", why_not)
            return
        turns = (branch.last_turn and branch.last_turn.turn) or 1
        bonuses, is_helped, before = (
            bonuses_met(branch),
            bool(self._tree.helped),
            self._progress.now.record(key),
        )
        self._progress.change(lambda progress: progress.add_win(key, turns, bonuses, is_helped))
        self._outcomes[branch] = self._told(before, turns, bonuses)

    def _why_not_recorded(self, fight: Fight, branch: Branch) -> str:
        if fight.enemy == HUMAN:
            return "a person played each side"
        if fingerprint(branch.scenario) != fingerprint(self._scenario):
            return "the file was changed during the fight"
        return "the set-up was changed" if lineup_of(fight).changed else ""

    def _told(self, before: Record, turns: int, bonuses: list[str]) -> Remark:
        if self._progress.trouble:
            return Remark("warning", ALARM, "Not saved", self._progress.trouble)
        scenario, helped = self._scenario, self._tree.helped
        took, old = turns_in_words(turns, scenario), before.helped if helped else before.clean
        if helped:
            facts = [f"with {in_words(helped)}", "your clean win stands" if before.clean else took]
            if scenario.is_puzzle and not before.clean:
                facts[1] = "a clean solve is one try with no hint"
        elif scenario.is_puzzle:
            facts = ["solved with no help"]
        elif old is None:
            facts = [f"your first {'clean ' if before.helped else ''}win, in {took}"]
        elif turns < old.best_turns:
            facts = [f"a new best of {took}, down from {old.best_turns}"]
        else:
            facts = [
                f"win {before.count + 1}",
                f"your best is still {turns_in_words(old.best_turns, scenario)}",
            ]
        had = {bonus for wins in (old, before.clean) if wins for bonus in wins.bonuses}
        if new := len(set(bonuses) - had):
            facts.append("a new bonus" if new == 1 else f"{new} new bonuses")
        if self.key.startswith(OWN) and not is_skirmish(scenario):
            facts.append("as a fight of your own")
        text = " · ".join(facts)
        icon = "robot" if "plan" in helped else "repeat" if "retry" in helped else "question"
        return (
            Remark(icon, ALLY, "Recorded as helped", text)
            if helped
            else Remark("trophy", GOLD, "Recorded", text)
        )
