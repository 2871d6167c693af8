"""The modes that take no orders: watching a turn play, and the end of a fight."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from components.grid import Plan, Square
from components.units import Side
from game.ui.battle.shared.event_player import Cue, EventPlayer
from game.ui.battle.shared.log import paint_recent
from game.ui.battle.shared.view import BattleHost
from game.ui.battle.zobo.board.actors import Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.mode import Mode
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.lanes import Lane, played_lanes
from game.ui.battle.zobo.panels.timeline import Focus
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.battle.zobo.playback.following import take_back_rulings
from game.ui.battle.zobo.rolls import maker_of_roll
from game.ui.battle.zobo.sides import can_order
from game.ui.kit.canvas import Canvas
from game.ui.kit.palette import GOLD
from game.ui.kit.widgets import Command
from systems.core.events import Event, Rolled
from systems.zobo.observation import GridObservation


class LogMode(Mode):
    """It has the log in the forecast's place."""

    def __init__(self, scene: BattleHost, picture: GridObservation, side: Side) -> None:
        super().__init__(picture, side, scene.fight.scenario)
        self._scene = scene

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        scene, rect = self._scene, layout.forecast
        paint = partial(paint_recent, rect=rect, lines=scene.lines, open_log=scene.open_log)
        canvas.baked(scene.regions, "panel", rect, ("log", len(scene.lines)), paint)


class Still(LogMode):
    """Where a fight in the lab has nothing more to play, or a mod has failed."""

    def __init__(self, scene: BattleHost, picture: GridObservation, side: Side) -> None:
        super().__init__(scene, picture, side)
        self.stage.is_over = True

    @property
    def phase(self) -> str:
        return "STOPPED" if self._scene.mod_mistakes else "THE END"


class Watching(LogMode):
    def __init__(
        self, scene: BattleHost, before: GridObservation, side: Side, plans: Mapping[str, Plan]
    ) -> None:
        """The Mastermind's `plans` show from the start, in place of the heroes'."""
        if side == "enemy":
            before = before.supposing({name: plans.get(name) for name in before.units})
        super().__init__(scene, before, side)
        self._before = before
        self.answered = len(scene.battle.answers)
        self._playback: EventPlayer | None = None
        self._start = 0.0

    def play(self, events: Sequence[Event]) -> EventPlayer:
        """A typed die cuts a turn into several playbacks, which share one stage and one clock."""
        self._start = start = self.time
        if self._playback is None:
            at = len(self._scene.battle.events) - len(events)
            take_back_rulings(self.stage.observation, events, self._scene.tree.branch, at)

        def apply(cue: Cue) -> None:
            time, event = start + cue.time, cue.event
            self.stage.apply(Cue(time, event))
            if isinstance(event, Rolled) and self._scene.fight.typed_dice and not isinstance(event.by, str):
                self.stage.show_roll(time, event)

        # Playback only ever goes forward.
        self._playback = EventPlayer(choreograph(events), lambda: None, apply)
        return self._playback

    @property
    def phase(self) -> str:
        before = self._before
        if (
            before.turn
            and not can_order(before, self.side)
            and any(u.stunned for u in before.on_field(self.side))
        ):
            return "ALL STUNNED"
        return "EXECUTING" if self._before.turn or self.stage.step != 0 else "STARTING"

    @property
    def time(self) -> float:
        return self._start + (self._playback.time if self._playback else 0)

    @property
    def key(self) -> Hashable:
        return self.stage.step, len(self.stage.done), sum(self.stage.losses.values())

    @property
    def follow(self) -> Square | None:
        return next((swing.squares[0] for _, swing in reversed(self.stage.sweeps) if swing.targets), None)

    def emphasis(self) -> Emphasis:
        decision = self._scene.battle.pending
        rolling = decision and decision.kind == "roll" and not self._scene.playback
        # A tile's or a trigger's die is asked of a unit that may have nothing to do with it.
        is_own = decision and rolling and not maker_of_roll(self._scene.battle.observe(None))
        return Emphasis({decision.unit: GOLD} if decision and is_own else {})

    def lanes(self) -> Sequence[Lane]:
        return played_lanes(self._before, self.stage, self.side) if self._before.turn else ()

    def focus(self) -> Focus:
        return Focus(step=self.stage.step or 0)

    def buttons(self) -> Sequence[Command]:
        commands = self._scene.playback_commands()
        return [*commands[:-1], self._scene.open_log, *commands[-1:]] if commands else ()
