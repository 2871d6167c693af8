"""A fight on screen, for any rule set: who answers next, and where on its branch the screen is."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property, partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from components.flow import Decision
from game.errors import Mistake, ScenarioError
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.history.saved_fights import keep_recent, new_file, write_branches
from game.mods.errors import ModError
from game.progress.help import Help
from game.registry import rule_set
from game.ui.battle.scene.opponents import Opponents
from game.ui.battle.scene.playback import PlaybackScene
from game.ui.battle.scene.spare_enter import EnterGuard, ask_if_meant
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.shared.log import log_passages
from game.ui.battle.shared.view import BattleView, PlanningView, ReviewingView
from game.ui.fight import Fight
from game.ui.host import AppHost
from game.ui.kit.page import Page, Passage
from game.ui.kit.widgets import Command
from game.ui.window.frame_rate import FPS
from systems.core.narration import Line


class FightScene(PlaybackScene):
    """`BattleScene` adds the view, the menus and input."""

    view: BattleView[Any]

    def __init__(self, app: AppHost, fight: Fight, tree: BranchTree | None = None) -> None:
        narrate = rule_set(fight.scenario.rules).narrate
        super().__init__(app, lambda event: narrate(event, self.tree.branch.names), bool(fight.humans))
        if tree is None:
            tree = BranchTree(Branch(fight.scenario, fight.pick_seed(), fight.typed_dice))
            if fight.recorded is not None:
                tree.branch.play_these(fight.recorded)
        self.fight, self.tree = fight, tree
        self.battle = tree.branch.new_battle()
        # The view's overlays that the lab has switched on, and what its last run counted on each square.
        self.overlays: frozenset[str] = frozenset()
        self.heat: Mapping[tuple[str, str, tuple[int, int]], int] = {}
        self.is_in_lab = False
        self.opponents = Opponents(self, fight, self.battle)
        # Positions: where the playback ends and begins, and the furthest that has been shown of each branch.
        self._shown = self._playback_from = 0
        self._furthest: dict[Branch, int] = {}
        # The position that was asked for, and the playback's time there.
        self._seek_target = -1, -1.0
        # Whether there is nothing more to play, and why the fight could not be recorded then.
        self.is_over, self.unrecorded = False, ""
        self._stuck = False
        # The error in a mod that holds the fight up, until its file is mended or the user goes back.
        self.mod_mistakes: list[Mistake] = []
        # Where a person was last asked: the branch, and how many answers it had.
        self._asked_at: tuple[Branch, int] | None = None
        self.open_log = Command("log", "Log", self._open_log, ("l",), "log")
        self._enter = EnterGuard(self._plans_in_hand, lambda: self._execute_command() is not None)

    def successor(self, fight: Fight) -> "FightScene":
        """Takes this scene's place for another version of the fight, with the same branches and lab."""
        raise NotImplementedError

    def ask_for_die(self, decision: Decision) -> None:
        raise NotImplementedError

    def offered(self, commands: Sequence[Command]) -> Sequence[Command]:
        raise NotImplementedError

    def conclude(self) -> None:
        raise NotImplementedError

    @property
    def position(self) -> int:
        """How many of the branch's events have been shown."""
        if self.playback is None:
            return self._shown
        return (
            self._seek_target[0]
            if self.playback.time == self._seek_target[1]
            else self._playback_from + self.playback.played
        )

    @property
    def furthest(self) -> int:
        return self._furthest.get(self.tree.branch, 0)

    @property
    def frame_rate(self) -> int:
        if self._review and self._review.is_busy:
            return FPS
        return 0 if self.asking or self.is_over or self.is_paused or self.mod_mistakes else FPS

    @cached_property
    def _review(self) -> ReviewingView | None:
        return self.view if isinstance(self.view, ReviewingView) else None

    @property
    def _is_reviewing(self) -> bool:
        return self._review is not None and self._review.is_reviewing

    def review_commands(self) -> list[Command]:
        command = self._review.review_command() if self._review else None
        return [command] if command else []

    def uncover(self) -> Callable[[], object]:
        covering, self.focus = self.app.scenes[1:], None
        del self.app.scenes[1:]
        # The lab, if it has been opened since, takes the result screen's place.
        return lambda: self.app.scenes.extend(() if self.frame_scene else covering)

    def seek(self, position: int, paused: bool = True) -> None:
        """Show any moment of the branch. Whatever follows it on the branch is then played again."""
        self.note_plans()
        branch, battle = self.tree.branch, self.battle
        # A fight that is only drawn on a slide has nothing open over it.
        if self in self.app.scenes:
            del self.app.scenes[1:]
        branch.rewind(battle, branch.mark_at(position))
        self.asking = self._skipping = self._stuck = self.is_over = False
        self.mod_mistakes = []
        self._paused, self._shown, self.focus = paused, len(battle.events), None
        self.lines = branch.lines[: branch.lines_before(self._shown)]
        self.opponents.start_over()
        self.view.rewind()
        # A key may be the same at another moment. A region with none is the same at every moment.
        self.regions = {name: region for name, region in self.regions.items() if region.key is None}
        try:
            while battle.pending and self._redo():
                pass
            is_idle = bool(battle.pending or battle.winner) and not branch.has_recorded_tail
            playback = self._play_on()
        except ScenarioError as error:
            self.playback = None
            self._halt(error)
            return
        if is_idle or position >= len(branch.events):
            playback.skip()
        else:
            playback.show(position - self._playback_from)
            self._seek_target = position, playback.time
        playback.paused = paused
        self._log(playback)

    def toggle_lab(self) -> None:
        self.is_in_lab = not self.is_in_lab
        self.put_in_frame()

    def put_in_frame(self) -> None:
        """The lab's, or else the desk's, or none."""
        if self.frame_scene:
            self.frame_scene.leave()
        router, is_desk = self.app.router, self.fight.at_desk and not self.is_in_lab
        self.frame_scene = router.lab_frame() if self.is_in_lab else router.desk_frame() if is_desk else None
        self.overlays = frozenset()

    def toggle_desk(self) -> None:
        raise NotImplementedError

    def edit_fight(self) -> None:
        self.app.branches_in_editor = self.tree
        if self.fight.back_to_editor:
            self.fight.back_to_editor()
        else:
            self.app.router.editor(replace(self.fight, seed=self.battle.seed, recorded=None))

    def lesson_commands(self) -> list[Command]:
        """For the pause menu."""
        return []

    def mark_helped(self, kind: Help) -> None:
        self.tree.helped.add(kind)

    def note_plans(self) -> None:
        """Put the orders entered so far on their branch, so that they are saved with it."""
        if self.asking and self._asked_at and isinstance(self.view, PlanningView):
            (branch, answered), plans = self._asked_at, self.view.plans()
            if plans is not None and len(branch.answers) == answered:
                branch.plans = plans

    def save(self, path: Path | None = None) -> Path:
        """Raises ScenarioError."""
        self.note_plans()
        return write_branches(
            self.tree, path or new_file("saves", self.fight.scenario.name, ".json"), self.fight.players
        )

    @property
    def is_kept(self) -> bool:
        """Whether it goes among the recent recordings, if it is left now."""
        return self.fight.kept and self.fight.recorded is None

    def leave(self) -> None:
        self.note_plans()
        is_played = any(len(branch.marks) > 2 or branch.plans for branch in self.tree.branches)
        if self.is_kept and is_played:
            try:
                keep_recent(self.tree, self.fight.players)
            except ScenarioError as error:
                self.unrecorded = f"The fight was not recorded: {error}"
                print(self.unrecorded, file=sys.stderr)

    def pressing(self, key: str) -> AbstractContextManager[None]:
        return self._enter.pressing(key)

    def _plans_in_hand(self) -> Mapping[str, str]:
        return (self.view.plans() if self.asking and isinstance(self.view, PlanningView) else None) or {}

    def _execute_command(self) -> Command | None:
        """The command that runs a planned turn, if that is what Enter would do now."""
        if not (self.asking and self.is_on_top and isinstance(self.view, PlanningView)):
            return None
        command = next((each for each in self.key_commands() if "return" in each.keys), None)
        return command if command and command.id == "execute" else None

    def commit(self, orders: Mapping[str, str]) -> None:
        """Answer the pending decisions of the side that was asked, by unit."""
        # A button may stay on screen for a few frames after its decision has been answered.
        if not self.asking:
            return
        if self._enter.is_spare and (execute := self._execute_command()):
            ask_if_meant(self.app, execute.label.title(), partial(self.commit, orders))
            return
        self.asking, self.focus = False, None
        side = self.battle.pending and self.battle.pending.side
        while (decision := self.battle.pending) and decision.side == side:
            # Each unit on an exit is asked by itself.
            if decision.kind == "escape" and orders and decision.unit not in orders:
                break
            self.battle.submit(orders.get(decision.unit, ""), advance=False)
        self.tree.branch.follow(self.battle)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        working = self._work()
        if self.playback:
            self._advance_playback(self.playback, seconds)
        elif not (working or self.asking or self.mod_mistakes or self._is_reviewing):
            self._hand_over()
        self._furthest[self.tree.branch] = max(self.furthest, self.position)
        self.view.update(seconds)

    def _work(self) -> bool:
        """Do one piece of what needs no player, so that no frame does too much. False if there is none."""
        battle, decision, branch = self.battle, self.battle.pending, self.tree.branch
        if (
            branch.has_recorded_tail
            and self.playback is None
            and branch.marks[-1].events <= self._shown < len(branch.events)
        ):
            self._play_on()
            return True
        if battle.winner or self._stuck or branch.is_only_recorded:
            return False
        try:
            if decision is None:
                if self.playback is None:
                    self._play_on()
            elif not self._redo():
                if (
                    self.fight.recorded is not None
                    or decision.side in self.fight.humans
                    or decision.kind == "roll"
                ):
                    return False
                self.opponents.answer(decision)
                branch.follow(battle)
        except ScenarioError as error:
            self._halt(error)
        return True

    def survives(self, error: ScenarioError) -> bool:
        """A mod also runs in forecasts, in the preview and to describe its effects."""
        if isinstance(error, ModError):
            self._halt(error)
        return isinstance(error, ModError)

    def _halt(self, error: ScenarioError) -> None:
        self._stuck = True
        if not isinstance(error, ModError):
            self.app.open(Page(self.app, "This fight cannot go on", [Passage(str(error))]))
        elif not self.mod_mistakes:
            self.note_plans()
            self.mod_mistakes = error.mistakes
            # Show the last decision, since the error has left the battle half-way to the next.
            branch = self.tree.branch
            branch.rewind(self.battle, branch.mark_at(self._shown))
            self.asking, self.playback, self._shown = False, None, len(self.battle.events)
            self.lines = branch.lines[: branch.lines_before(self._shown)]
            self.view.play(self.battle.observe("player"), ()).skip()
            self.view.rewind()

    def _redo(self) -> bool:
        """Give the branch's next answer, if it has one."""
        answers, given = self.tree.branch.answers, len(self.battle.answers)
        if given < len(answers):
            self.battle.redo(answers[given], advance=False)
        return given < len(answers)

    def _play_on(self) -> EventPlayer:
        battle, branch = self.battle, self.tree.branch
        before = battle.observe("player")
        advances = not (battle.pending or battle.winner or branch.is_only_recorded)
        if advances:
            battle.advance()
        branch.follow(battle, advances)
        events = branch.events if branch.has_recorded_tail and not advances else battle.events
        self.playback, self._logged = self.view.play(before, events[self._shown :]), 0
        self._playback_from, self._shown, self._seek_target = self._shown, len(events), (-1, -1)
        self.playback.paused = self._paused
        return self.playback

    def _hand_over(self) -> None:
        if self.app.scene is not self:
            return
        decision = self.battle.pending if self.fight.recorded is None and not self._stuck else None
        if decision and decision.kind == "roll":
            self._skipping = False
            self.ask_for_die(decision)
        elif decision and decision.side:
            self.asking, self._asked_at = True, (self.tree.branch, len(self.tree.branch.answers))
            self.view.ask(self.battle.view(decision.side))
            # A question that the view answered by itself does not end a skip or a pause.
            if self.asking:
                self._skipping = self._paused = False
                self.ignore_a_late_skip()
                self._enter.reset()
        else:
            self._end()

    def _end(self) -> None:
        is_news, self.is_over = not self.is_over, True
        if is_news and self.tree.last_finished is not self.tree.branch:
            self.tree.last_finished = self.tree.branch
            self.leave()
        if self.frame_scene is None:
            self.conclude()
        elif is_news:
            self.view.rewind()
        if is_news and self.unrecorded:
            self.app.scene.toast(self.unrecorded)

    def playback_commands(self) -> list[Command]:
        is_idle = self.asking or self._is_reviewing or (self.is_over and self.frame_scene)
        return [] if is_idle else super().playback_commands()

    def _open_log(self) -> None:
        lines = list(self.lines)
        for fall in reversed(
            sorted(self._review.falls(), key=attrgetter("position")) if self._review else ()
        ):
            if fall.position <= self.position:
                lines.insert(self.tree.branch.lines_before(fall.position), Line(fall.text, "major"))
        self.app.open(Page(self.app, "Log", log_passages(lines), at_end=True))
