"""A demo's fight, played by the battle's own view and held at one caption after another."""

import math
from collections.abc import Sequence

from game.demos.captions import Step
from game.demos.demo import Take
from game.history.branch_tree import BranchTree
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.shared.dice import TUMBLE_TIME
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.shared.motion import CARD_TIME, LUNGE_TIME
from game.ui.fight import Fight
from game.ui.host import AppHost
from systems.core.events import Event, Rolled

# Long enough for a swing to end and a bar to drain, while the number still hangs over the unit.
LINGER = 0.45


def _lingering(step: Step) -> float:
    """A turn's card must clear, a die must come to rest, and a swing must still light its squares."""
    if hasattr(step.event, "squares"):
        return LUNGE_TIME
    if step.line and step.line.weight == "turn":
        return CARD_TIME
    return max(LINGER, TUMBLE_TIME + 0.1) if isinstance(step.event, Rolled) else LINGER


def steps_shown(take: Take, end: int) -> Sequence[Step]:
    """A fight with no captions has its start, and its `end`."""
    opening = take.scenario.header.text or take.scenario.title
    return take.steps or [Step(0, 0, opening, ()), Step(1, end, "The end.", ())]


class TakeScene(BattleScene):
    """It is never opened: a slide draws from its view."""

    def __init__(self, app: AppHost, take: Take) -> None:
        fight = Fight(take.scenario, take.seed, recorded=take.answers, kept=False)
        super().__init__(app, fight, BranchTree(take.branch) if take.branch else None)
        self.steps = steps_shown(take, len(self.tree.branch.events))
        # The caption that is shown, and the seconds since the picture caught up with it.
        self.at = 0
        self.held: float | None = None
        # When each caption's picture is reached, for those in the current playback.
        self._holds: dict[int, float] = {}

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def news(self) -> Sequence[Event]:
        """The events since the caption before, up to this one's. They may not all have been played yet."""
        start = self.steps[self.at - 1].position if self.at else 0
        return self.tree.branch.events[start : self.step.position]

    def jump_to(self, number: int) -> None:
        """It plays from the start, unseen, so that a caption's picture is the same from either side."""
        self.at, self.held = number, None
        self.seek(0, paused=False)
        self.catch_up()

    def play_to_next(self) -> None:
        self.catch_up()
        self.at, self.held = self.at + 1, None

    def catch_up(self) -> None:
        if self.held is None:
            self._run(math.inf)

    def _opening(self) -> int:
        """The position of "start": the first decision, unless a caption is about what leads up to it."""
        marks = self.tree.branch.marks
        first = marks[min(1, len(marks) - 1)].events
        return 0 if any(step.event and step.position <= first for step in self.steps) else first

    def _play_on(self) -> EventPlayer:
        playback = super()._play_on()
        playback.paused, self._holds = False, {}
        here = [(n, step) for n, step in enumerate(self.steps) if step.event and self._is_in_playback(step)]
        # The second pass changes nothing, and so gives times that no later caption has put off.
        for number, step in here * 2:
            self._holds[number] = playback.linger(step.position - self._playback_from, _lingering(step))
        if self._playback_from >= self._opening():
            self._holds |= {number: 0 for number, step in enumerate(self.steps) if step.position == 0}
        return playback

    def _is_in_playback(self, step: Step) -> bool:
        return self._playback_from < step.position <= self._shown

    def _run(self, seconds: float) -> None:
        """Play towards the caption's picture for this long."""
        while self.held is None and seconds > 0:
            if (playback := self.playback) is None:
                if not self._work():
                    self.held = 0
                continue
            before, hold = playback.time, self._holds.get(self.at, math.inf)
            playback.update(max(0, min(seconds, hold - before)))
            self._log(playback)
            self.view.update(0)
            if playback.time >= hold - 1e-9:
                self.held = 0
            elif playback.finished:
                self.playback, seconds = None, seconds - (playback.time - before)
            else:
                return

    def update(self, seconds: float) -> None:
        if self.held is None:
            self._run(seconds)
        else:
            self.held += seconds
        self.view.update(seconds)
