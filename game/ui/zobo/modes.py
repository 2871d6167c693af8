"""What the battle view is doing: the parts that differ between placing, planning and watching."""

from collections.abc import Hashable, Sequence

from components.grid import Plan, Square, Tell
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.widgets import Command
from game.ui.reel import Reel
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.log import paint_recent
from game.ui.zobo.actors import Emphasis
from game.ui.zobo.camera import Camera
from game.ui.zobo.choreography import choreograph
from game.ui.zobo.lanes import Lane, played_lanes
from game.ui.zobo.layout import Layout
from game.ui.zobo.stage import Stage
from game.ui.zobo.timeline import Focus, Hooks
from systems.core.events import Event
from systems.zobo.picture import Picture, Piece


class Mode:
    """The base shows a still picture and takes no orders."""

    def __init__(self, picture: Picture) -> None:
        self.stage = Stage(picture)

    @property
    def phase(self) -> str:
        return "STARTING"

    @property
    def selected(self) -> str:
        return ""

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
        return [] if step is None else [tell for tell in self.stage.picture.tells if tell.step >= step]

    def paths(self) -> set[Square]:
        """The squares that plans cross."""
        return set()

    def plan_of(self, piece: Piece) -> Plan | None:
        return piece.plan

    def emphasis(self) -> Emphasis:
        return Emphasis()

    def lanes(self) -> Sequence[Lane]:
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

    def paint_pointer(self, canvas: Canvas, camera: Camera, square: Square, piece: Piece | None) -> None:
        pass

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        pass

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        pass

    def pick(self, piece: Piece) -> bool:
        """A unit was chosen, on the board or by its card. False if that means nothing here."""
        return False

    def click(self, square: Square) -> None:
        pass

    def ask_about(self, square: Square, point: Point) -> bool:
        """Open a square's menu. False if there is none."""
        return False


class Watching(Mode):
    def __init__(self, scene: BattleScene, before: Picture, events: Sequence[Event]) -> None:
        super().__init__(before)
        self._scene, self._before = scene, before
        self.reel = Reel(choreograph(events), self.stage.rewind, self.stage.apply)

    @property
    def phase(self) -> str:
        return "EXECUTING" if self._before.turn else "STARTING"

    @property
    def time(self) -> float:
        return self.reel.time

    @property
    def key(self) -> Hashable:
        return self.stage.step, len(self.stage.done), sum(self.stage.losses.values())

    @property
    def follow(self) -> Square | None:
        return next((swing.squares[0] for _, swing in reversed(self.stage.sweeps) if swing.targets), None)

    def lanes(self) -> Sequence[Lane]:
        return played_lanes(self._before, self.stage) if self._before.turn else ()

    def focus(self) -> Focus:
        return Focus(step=self.stage.step or 0)

    def buttons(self) -> Sequence[Command]:
        commands = self._scene.playback_commands()
        return [*commands[:-1], self._scene.open_log, *commands[-1:]] if commands else ()

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        scene, rect = self._scene, layout.forecast
        key = "log", len(scene.lines)
        canvas.baked(
            scene.regions,
            "panel",
            rect,
            key,
            lambda inner: paint_recent(inner, rect, scene.lines, scene.open_log),
        )
