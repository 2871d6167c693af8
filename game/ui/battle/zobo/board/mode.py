"""The parts of the battle view that differ between placing, planning and watching."""

from collections.abc import Hashable, Sequence

from components.grid import Plan, Square, Tell
from components.units import Side
from game.scenario.scenario import Scenario
from game.ui.battle.zobo.board.actors import Emphasis
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.legend import Key
from game.ui.battle.zobo.layout import Layout
from game.ui.battle.zobo.panels.lanes import Lane
from game.ui.battle.zobo.panels.timeline import Focus, Hooks
from game.ui.battle.zobo.playback.stage import Stage
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.widgets import Command
from systems.zobo.board import GridUnit
from systems.zobo.observation import GridObservation


class Mode:
    """The base shows a still picture and takes no orders."""

    def __init__(
        self, picture: GridObservation, side: Side = "player", scenario: Scenario | None = None
    ) -> None:
        self.stage = Stage(picture, scenario)
        # Whose screen this is.
        self.side = side
        # While a turn plays: how many answers the fight had taken as it began.
        self.answered: int | None = None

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

    @property
    def shown(self) -> Stage:
        """What the board draws. A planner's is its stage with everyone moved on to `step`."""
        return self.stage

    @property
    def step(self) -> int:
        """The step that the board shows, from 1."""
        return self.stage.step or 1

    def tells(self) -> list[Tell]:
        """Those of the step that is shown, and later ones."""
        if self.stage.step is None or self.stage.is_over:
            return []
        return [tell for tell in self._all_tells() if tell.step >= self.step]

    def falling(self) -> list[Tell]:
        """Those that strike in the step that is shown."""
        return [tell for tell in self.tells() if tell.step == self.step]

    def _all_tells(self) -> Sequence[Tell]:
        return self.stage.observation.tells

    def paths(self) -> set[Square]:
        """The squares that the path on the board crosses."""
        return set()

    def plan_of(self, unit: GridUnit) -> Plan | None:
        return unit.plan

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

    def move_cursor(self, steps: int) -> None:
        pass

    def paint_under_tells(self, canvas: Canvas, camera: Camera) -> None:
        pass

    def paint_floor(self, canvas: Canvas, camera: Camera) -> None:
        pass

    def paint_pointer(self, canvas: Canvas, camera: Camera, square: Square, unit: GridUnit | None) -> None:
        pass

    def paint_over(self, canvas: Canvas, camera: Camera) -> None:
        pass

    def paint_panel(self, canvas: Canvas, camera: Camera, layout: Layout) -> None:
        pass

    def pick(self, unit: GridUnit, shifted: bool = False) -> bool:
        """A unit was chosen, on the board or by its card. False if that means nothing here."""
        return False

    def click(self, square: Square) -> None:
        pass

    def ask_about(self, square: Square, unit: GridUnit | None, point: Point) -> bool:
        """Open a square's menu. False if there is none."""
        return False
