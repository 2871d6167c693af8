"""Times a caption's panels by the playback, so that no result is shown before it has happened."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from game.ui.battle.shared.dice import TUMBLE_TIME
from game.ui.kit.canvas import Canvas
from game.ui.kit.easing import ease
from game.ui.slides.bouts.dice import WIDTH
from game.ui.slides.bouts.moment import Moment
from game.ui.slides.slide import Panel
from game.ui.slides.take_scene import TakeScene


class Cause(NamedTuple):
    # Of the event that sets it moving.
    position: int
    # Given the seconds since that event, or None before it.
    panel: Callable[[float | None], Panel]


def wide(
    name: str,
    height: float,
    paint: Callable[[Canvas, Any, float], object],
    facts: Hashable,
    position: int = 0,
    width: float = WIDTH,
) -> Cause:
    """`paint` is given the facts, and how far the change has got, from 0 to 1."""

    def draw(share: float, canvas: Canvas) -> None:
        canvas.panel(canvas.rect)
        paint(canvas, facts, share)

    def panel(since: float | None) -> Panel:
        share = 0.0 if since is None else 1.0 if since >= TUMBLE_TIME else ease(since / TUMBLE_TIME)
        return Panel(name, (width, height), partial(draw, share), (facts, share))

    return Cause(position, panel)


class _Shown(NamedTuple):
    at: int
    causes: Sequence[Cause]
    # When each position was first seen, on the stage's clock.
    times: dict[int, float]


class CausePanels:
    """One rule set's panels. They are chosen once a caption."""

    def __init__(self, choose: Callable[[Moment], Sequence[Cause]]) -> None:
        self._choose = choose
        self._shown = WeakKeyDictionary[TakeScene, _Shown]()

    def __call__(self, scene: TakeScene) -> Sequence[Panel]:
        shown = self._shown.get(scene)
        if shown is None or shown.at != scene.at:
            causes = self._choose(Moment(scene.tree.branch, scene.steps, scene.at))
            shown = self._shown[scene] = _Shown(scene.at, causes, {})
        return [cause.panel(_since(scene, cause.position, shown.times)) for cause in shown.causes]


def _since(scene: TakeScene, position: int, times: dict[int, float]) -> float | None:
    if scene.held is not None or position <= (scene.steps[scene.at - 1].position if scene.at else 0):
        return TUMBLE_TIME
    if scene.position < position:
        return None
    now: float = scene.view.time  # type: ignore[attr-defined]
    return max(0, now - times.setdefault(position, now))
