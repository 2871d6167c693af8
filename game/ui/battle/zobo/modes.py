"""What the battle view is doing: the parts that differ between placing, planning and watching."""

from collections.abc import Hashable, Mapping, Sequence

from pygame import FRect

from components.grid import Plan, Square, Tell
from components.units import Side
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.scene.log import paint_recent
from game.ui.battle.shared.event_player import Cue, EventPlayer
from game.ui.battle.zobo.board.actors import Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.legend import Key
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.lanes import Lane, played_lanes
from game.ui.battle.zobo.panels.timeline import Focus, Hooks
from game.ui.battle.zobo.playback.choreography import choreograph
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.palette import GOLD
from game.ui.kit.widgets import Command
from systems.core.events import Event, Rolled
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation


class Mode:
    """The base shows a still picture and takes no orders."""

    def __init__(self, picture: GridObservation, side: Side = "player") -> None:
        self.stage = Stage(picture)
        # Whose screen this is.
        self.side = side

    @property
    def phase(self) -> str:
        return "STARTING"

    @property
    def selected(self) -> str:
        return ""

    @property
    def picking(self) -> Side:
        """The side whose units can be selected."""
        return self.side

    @property
    def time(self) -> float:
        """The stage's clock."""
        return 0

    @property
    def key(self) -> Hashable:
        """Changes whenever the timeline does."""
        return None

    @property
    def floor_key(self) -> Hashable:
        """Changes whenever this mode's own marks on the floor do."""
        return None

    @property
    def follow(self) -> Square | None:
        """The square that the camera should keep in view."""
        return None

    def tells(self) -> list[Tell]:
        step = self.stage.step
        return [] if step is None else [tell for tell in self._all_tells() if tell.step >= step]

    def _all_tells(self) -> Sequence[Tell]:
        return self.stage.picture.tells

    def paths(self) -> set[Square]:
        """The squares that plans cross."""
        return set()

    def plan_of(self, piece: GridUnit) -> Plan | None:
        return piece.plan

    def emphasis(self) -> Emphasis:
        return Emphasis()

    def lanes(self) -> Sequence[Lane]:
        return ()

    def legend(self) -> Sequence[Key]:
        return ()

    def focus(self) -> Focus:
        return Focus()

    def hooks(self) -> Hooks | None:
        return None

    def buttons(self) -> Sequence[Command]:
        """Up to eight small buttons, and last the large one."""
        return ()

    def shortcuts(self) -> Sequence[Command]:
        return ()

    def update(self, seconds: float) -> None:
        pass

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        pass

    def paint_pointer(self, canvas: Canvas, camera: Camera, square: Square, piece: GridUnit | None) -> None:
        pass

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        pass

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        pass

    def pick(self, piece: GridUnit) -> bool:
        """A unit was chosen, on the board or by its card. False if that means nothing here."""
        return False

    def click(self, square: Square) -> None:
        pass

    def ask_about(self, square: Square, point: Point) -> bool:
        """Open a square's menu. False if there is none."""
        return False


def paint_log(canvas: Canvas, scene: BattleScene, rect: FRect) -> None:
    def paint(inner: Canvas) -> None:
        paint_recent(inner, rect, scene.lines, scene.open_log)

    canvas.baked(scene.regions, "panel", rect, ("log", len(scene.lines)), paint)


class Still(Mode):
    """Where a fight in the lab has nothing more to play."""

    @property
    def phase(self) -> str:
        return "THE END"


class Watching(Mode):
    def __init__(
        self, scene: BattleScene, before: GridObservation, side: Side, plans: Mapping[str, Plan]
    ) -> None:
        """The Mastermind's `plans` show from the start, in place of the heroes'."""
        if side == "enemy":
            before = before.supposing({name: plans.get(name) for name in before.units})
        super().__init__(before, side)
        self._scene, self._before = scene, before
        # How many answers the fight had taken as this turn began to play.
        self.answered = len(scene.battle.answers)
        self._reel: EventPlayer | None = None
        self._start = 0.0

    def play(self, events: Sequence[Event]) -> EventPlayer:
        """A typed die cuts a turn into several reels. Each carries on the same stage and the same clock."""
        self._start = start = self.time

        def apply(cue: Cue) -> None:
            time, event = start + cue.time, cue.event
            self.stage.apply(Cue(time, event))
            if isinstance(event, Rolled) and self._scene.fight.typed_dice:
                self.stage.show_roll(time, event)

        # Playback only ever goes forward.
        self._reel = EventPlayer(choreograph(events), lambda: None, apply)
        return self._reel

    @property
    def phase(self) -> str:
        return "EXECUTING" if self._before.turn else "STARTING"

    @property
    def time(self) -> float:
        return self._start + (self._reel.time if self._reel else 0)

    @property
    def key(self) -> Hashable:
        return self.stage.step, len(self.stage.done), sum(self.stage.losses.values())

    @property
    def follow(self) -> Square | None:
        return next((swing.squares[0] for _, swing in reversed(self.stage.sweeps) if swing.targets), None)

    def emphasis(self) -> Emphasis:
        decision = self._scene.battle.pending
        rolling = decision and decision.kind == "roll" and not self._scene.reel
        return Emphasis({decision.unit: GOLD} if decision and rolling else {})

    def lanes(self) -> Sequence[Lane]:
        return played_lanes(self._before, self.stage, self.side) if self._before.turn else ()

    def focus(self) -> Focus:
        return Focus(step=self.stage.step or 0)

    def buttons(self) -> Sequence[Command]:
        commands = self._scene.playback_commands()
        return [*commands[:-1], self._scene.open_log, *commands[-1:]] if commands else ()

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        paint_log(canvas, self._scene, layout.forecast)
