"""A fight on the stage as figures and numbers alone, drawn closer together."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Generic

from pygame import FRect

from game.ui.battle.shared.event_player import Cue, EventPlayer, Score
from game.ui.battle.stage.actors import Cast, Emphasis
from game.ui.battle.stage.animator import Seen, StageAnimator
from game.ui.battle.stage.figures import paint_figures
from game.ui.battle.stage.moments import paint_blows
from game.ui.kit.canvas import Canvas
from systems.core.events import Event, Rolled

# The width that a stage is laid out for, with room for the outermost figures.
_STAGE_WIDTH = 1330
_SIZE, _LONGEST_PAUSE = 0.86, 0.5


def _without_pauses(score: Score) -> Score:
    """Without the time for the dice, cards and cut-ins that are not shown."""
    cues, time = [], 0.0
    for cue, following in pairwise((*score.cues, Cue(score.stops[-1], Event()))):
        cues.append(Cue(time, cue.event))
        time += min(following.time - cue.time, 0.001 if isinstance(cue.event, Rolled) else _LONGEST_PAUSE)
    return Score(cues, [0, time])


class StageExhibit(Generic[Seen]):
    def __init__(self, animator: StageAnimator[Seen]) -> None:
        self._animator = animator
        self._cast: Cast = {}
        self._staged: object = None

    def play(self, before: Seen, events: Sequence[Event], start: float) -> EventPlayer:
        animator = self._animator
        score = _without_pauses(animator.choreograph(events))
        return EventPlayer(
            score, partial(animator.show, before), lambda cue: animator.apply(start + cue.time, cue.event)
        )

    def paint(self, canvas: Canvas, area: FRect, time: float) -> None:
        animator = self._animator
        if (staged := (animator.version, tuple(area), animator.is_moving(time) and time)) != self._staged:
            self._staged, self._cast, squeeze = staged, {}, min(1, area.width / _STAGE_WIDTH)
            for name, actor in animator.cast(area, time).items():
                x, y = actor.feet
                feet = area.centerx + (x - area.centerx) * squeeze, y + 8
                self._cast[name] = actor._replace(feet=feet, size=actor.size * _SIZE)
        paint_figures(canvas, animator, self._cast, time, time, Emphasis())
        paint_blows(canvas, animator, self._cast, area, time)
