"""Moves a fight on screen along its branch tree: back, forward, and onto other branches."""

import secrets
from dataclasses import replace

from components.units import Side
from game.battle import EDIT
from game.history.branch import Branch
from game.ui.battle.scene.fight_scene import FightScene
from game.ui.battle.scene.opponents import Opponents
from systems.core.events import Edited, Ruled


class ReplayController:
    def __init__(self, scene: FightScene) -> None:
        self.scene = scene
        # The branch that the last edit made, and where.
        self._edited: tuple[Branch, int] | None = None

    @property
    def branch(self) -> Branch:
        return self.scene.tree.branch

    @property
    def mark(self) -> int:
        """The index of the decision at or before this moment."""
        return self.branch.mark_at(self.scene.position)

    @property
    def is_at_a_decision(self) -> bool:
        since = self.branch.events[self.branch.marks[self.mark].events : self.scene.position]
        # A ruling's own events follow it, and the decision stays open until another mark is made.
        is_ruled = self.mark == len(self.branch.marks) - 1 and any(isinstance(each, Ruled) for each in since)
        return not self.why_not_branch() and (is_ruled or all(isinstance(each, Edited) for each in since))

    @property
    def is_replaying(self) -> bool:
        """Whether what comes next has been played already."""
        return self.scene.fight.recorded is not None or self.mark < len(self.branch.marks) - 2

    def step(self, way: int, turns: bool = False) -> None:
        now, end = self.scene.position, len(self.branch.events)
        stops = [stop.position for stop in self.branch.stops if stop.is_turn or not turns]
        if way < 0:
            self.scene.seek(max((stop for stop in stops if stop < now), default=0))
        elif now < end:
            self.scene.seek(min((stop for stop in stops if stop > now), default=end))

    def why_not_branch(self) -> str:
        if self.branch.winner and self.mark == len(self.branch.marks) - 1:
            return "the fight is over here; go back to a decision"
        return "the fight has not begun" if len(self.branch.marks) == 1 else ""

    def _fork(self, mark: int, name: str, in_place: bool = False) -> None:
        """Start a branch, with the fight at its mark. Edits that were made there stay made."""
        scene, given = self.scene, self.branch.answers_at(mark)
        kept = given[: max((n + 1 for n, answer in enumerate(given) if answer.kind == EDIT), default=0)]
        scene.tree.fork(mark, name, in_place)
        scene.mark_helped("edit" if name == "Edited" else "retry")
        scene.fight, self._edited = replace(scene.fight, recorded=None), None
        self.branch.rewind(scene.battle, mark)
        for answer in kept:
            scene.battle.redo(answer, advance=False)

    def _show_the_end(self, paused: bool) -> None:
        self.branch.follow(self.scene.battle)
        self.scene.seek(len(self.branch.events), paused)

    def play_from_here(self, new_dice: bool = False) -> None:
        # A button may stay on screen for a few frames after the moment that it was painted for.
        if refusal := self.why_not_branch():
            self.scene.toast(refusal)
            return
        self._fork(max(1, self.mark), "New dice" if new_dice else "Same dice")
        if new_dice:
            self.scene.battle.edit("", f"dice {1 + secrets.randbelow(10**6)}")
        self._show_the_end(paused=False)
        self.scene.toast(f"Branch {self.branch.name}", good=True)

    def _goes_on_editing(self, mark: int) -> bool:
        """One edit after another makes one branch, unless a person has played on it in between."""
        by_a_person = any(answer.side in self.scene.fight.humans for answer in self.branch.answers_at(mark))
        return self._edited == (self.branch, mark) and len(self.branch.marks) <= mark + 2 and not by_a_person

    def edit(self, unit: str, text: str) -> None:
        if not self.scene.asking:
            mark = max(1, self.mark)
            self._fork(mark, "Edited", self._goes_on_editing(mark))
            self._edited = self.branch, mark
        self.scene.battle.edit(unit, text, advance=False)
        self.scene.mark_helped("edit")
        self._show_the_end(paused=True)

    def last_own_turn(self) -> int | None:
        """The mark of the latest turn for which a lone player has given orders."""
        humans, branch = self.scene.fight.humans, self.branch
        for mark in range(self.mark, 0, -1) if len(humans) == 1 else ():
            if any((answer.kind, answer.side) == ("turn", humans[0]) for answer in branch.answers_at(mark)):
                return mark
        return None

    def retry_turn(self) -> None:
        if mark := self.last_own_turn():
            self._fork(mark, "Retried")
            self._show_the_end(paused=False)

    def restart(self) -> None:
        """Go straight back to the first decision. A try at which nothing was played leaves no branch."""
        self._fork(1, "Retried", in_place=not self.last_own_turn())
        self._show_the_end(paused=False)
        self.scene.skip()

    def switch_to(self, branch: Branch, position: int | None = None, paused: bool = True) -> None:
        scene = self.scene
        if branch not in scene.tree.branches:
            return
        scene.tree.branch = branch
        if branch.scenario is not scene.fight.scenario or branch.seed != scene.battle.seed:
            scene = scene.successor(replace(scene.fight, scenario=branch.scenario, seed=branch.seed))
        start = branch.marks[branch.forked_at or min(1, len(branch.marks) - 1)].events
        scene.seek(min(len(branch.events), start if position is None else position), paused)

    def hand_over(self, side: Side, who: str, from_the_end: bool = False) -> None:
        """Change who controls a side, from the next new decision on."""
        scene = self.scene
        scene.fight = replace(scene.fight, **{side: who})  # type: ignore[arg-type]
        scene.opponents = Opponents(scene, scene.fight, scene.battle)
        if from_the_end:
            scene.seek(len(self.branch.events), paused=False)
            return
        scene.seek(scene.position, scene.is_paused)
        if self.is_replaying:
            scene.toast("This is a replay. Press Play from here to go on with these players.", good=True)
