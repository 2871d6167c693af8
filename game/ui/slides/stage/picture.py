"""A side view on a slide: the camera on a caption's units, and its causes as panels."""

from collections.abc import Sequence

from pygame import FRect

from game.ui.battle.shared.motion import is_calm
from game.ui.battle.stage.actors import Cast
from game.ui.battle.stage.layout import FIGURE
from game.ui.kit.canvas import Canvas
from game.ui.slides.marks import Chip
from game.ui.slides.pacing import eased
from game.ui.slides.slide import Panel
from game.ui.slides.stage.bars import BarsPanel
from game.ui.slides.stage.camera import StageShot, between, frame
from game.ui.slides.stage.field import paint_scenery, paint_shot
from game.ui.slides.stage.floor import paint_floor, rows_shown
from game.ui.slides.stage.momentum import momentum_panel
from game.ui.slides.stage.order import order_panel
from game.ui.slides.stage.plates import chips_of
from game.ui.slides.stage.rows import facts_shown
from game.ui.slides.stage.statuses import change_of, change_panels
from game.ui.slides.stage.subject import StageSubject
from game.ui.slides.stage.table import OWN_PANELS
from game.ui.slides.stage.timeline import lane_panels, queue_panel
from game.ui.slides.take_scene import TakeScene
from systems.core.events import BarsChanged
from systems.mechanics.momentum import MomentumCleared, MomentumMade, MomentumSpent
from systems.rows.state import RowsUnit
from systems.turn_order import events as turns
from systems.turn_order.markers import is_timed

_MOVES = turns.MarkerMoved, turns.WaitChanged, turns.SpeedChanged, turns.MarkersArranged, turns.ClockSet


class StagePicture:
    def __init__(self, scene: TakeScene) -> None:
        self._scene = scene
        self._subject: StageSubject | None = None
        # Where the camera is, where it set out from and for, and how long ago.
        self.shot: StageShot | None = None
        self._start: StageShot | None = None
        self._goal: StageShot | None = None
        self._since = 0.0

    @property
    def subject(self) -> StageSubject:
        if self._subject is None or self._subject.caption is not self._scene.step:
            self._subject = subject = StageSubject(self._scene)
            subject.view.screen.refresh()
            self._bars = BarsPanel(subject)
            self._change = change_of(subject)
            # A jump to a caption is a cut.
            self.shot = None if subject.has_landed else self.shot
        return self._subject

    def update(self, seconds: float) -> None:
        self._since += seconds

    @property
    def has_field(self) -> bool:
        """Not for a caption that is only about the turn order, or points at nothing but has panels."""
        subject = self.subject
        if subject.step.points == ("none",):
            return not self._own_panels()
        return subject.step.points != ("order",) or bool(subject.event(BarsChanged))

    def panels(self) -> Sequence[Panel]:
        subject = self.subject
        stage, shared = subject.stage, []
        if subject.points_at("order") or isinstance(subject.step.event, _MOVES):
            if not is_timed(stage.markers):
                shared.append(order_panel(subject))
            else:
                shared += [*lane_panels(self._scene), *([] if self.has_field else [queue_panel(subject)])]
        is_of_momentum = isinstance(subject.step.event, MomentumMade | MomentumSpent | MomentumCleared)
        if stage.momentum and (subject.points_at("momentum") or is_of_momentum):
            shared.append(momentum_panel(subject))
        shared += [*self._bars.panels(), *change_panels(self._change, subject.has_landed)]
        return list({panel.name: panel for panel in (*shared, *self._own_panels())}.values())

    def _own_panels(self) -> Sequence[Panel]:
        scene = self._scene
        return () if scene.step.is_summary else OWN_PANELS[scene.fight.scenario.rules](scene)

    def _in_view(self, cast: Cast) -> list[str]:
        """On the way to a caption, it also takes in whoever is acting."""
        subject, action = self.subject, self.subject.stage.action
        acting = (action.unit, *action.targets) if action and not subject.has_landed else ()
        return sorted({*subject.units(), *acting}, key=lambda name: (cast[name].feet[0], name))

    def _chips(self, cast: Cast, name: str) -> list[Chip]:
        unit = self.subject.stage.units[name]
        return chips_of(cast[name], [*facts_shown(self.subject, unit)] if isinstance(unit, RowsUnit) else [])

    def _ease_to(self, goal: StageShot) -> StageShot:
        # A unit that walks moves the pan in every frame, which must not keep the camera from arriving.
        if (framing := goal._replace(pan=0)) != self._goal:
            self._start, self._goal, self._since = self.shot, framing, 0
        if self.shot is None or is_calm():
            self._start = None
        share = eased(max(self._since, self._scene.held or 0))
        self.shot = between(self._start, goal, share) if self._start else goal
        return self.shot

    def paint_field(self, canvas: Canvas, rect: FRect) -> None:
        subject = self.subject
        screen = subject.view.screen
        screen.refresh()
        cast = {name: actor._replace(size=1) for name, actor in screen.cast.items()}
        in_view = self._in_view(cast)
        rows = rows_shown(subject, in_view)
        line = [name for row in rows.values() for name in row] or in_view
        actors = [cast[name] for name in line if name]
        chips = {name: self._chips(cast, name) for name in cast}
        pan = sum(actor.feet[0] for actor in actors) / max(1, len(actors)) / screen.layout.scenery.width
        tallest = max((actor.height for actor in actors), default=FIGURE)
        most_chips = max((len(chips[actor.who.id]) for actor in actors), default=0)
        shot = self._ease_to(frame(line, rect, tallest, most_chips, pan, bool(rows)))
        paint_scenery(canvas, rect, subject, shot)
        if shot.is_legible:
            paint_floor(canvas, rect, subject, shot, rows)
        paint_shot(canvas, rect, subject, shot, cast, chips)
