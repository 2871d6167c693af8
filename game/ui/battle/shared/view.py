"""What the battle scene needs from a rule set's view."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from pygame import FRect

from components.flow import Decision
from game.battle import View
from game.scenario.scenario import Scenario
from game.ui.battle.shared.dice import Reading
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.kit.canvas import Canvas, Point
from game.ui.kit.page import Passage
from game.ui.kit.widgets import Command
from systems.core.events import Event

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.battle.scene.battle import BattleScene


class BattleView(Protocol):
    """It keeps its own picture of the fight, and hands the player's orders to `BattleScene.commit`."""

    def __init__(self, scene: "BattleScene") -> None: ...

    @property
    def summary(self) -> str:
        """How long the fight ran and what it gave, for the result screen."""

    def epilogues(self) -> Mapping[str, str]:
        """A few words under each hero on the result screen, where there is more to say than their state."""

    def play(self, before: Any, events: Sequence[Event]) -> EventPlayer:
        """Start showing events. `before` is the player's picture of the fight ahead of them."""

    def rewind(self) -> None:
        """Forget what is on screen: the next `play` is of another moment."""

    def inherit(self, other: Any) -> None:
        """Take over what the player had in hand in another view of this rule set."""

    def ask(self, view: View) -> None:
        """A person is to decide for the view's side."""

    def read_die(self, decision: Decision) -> Reading:
        """What a die that is about to be rolled is for, and what its faces mean."""

    def suggest(self) -> None:
        """Fill in the player's orders as the AI would, without committing them."""

    @property
    def advisee(self) -> str:
        """The unit that a hint would be for, if there is one."""

    def take_hint(self, orders: Mapping[str, str]) -> None:
        """The player has picked these orders from a hint, by unit."""

    def rehearsal(self) -> Sequence[str]:
        """The keys that a brisk player might press for this decision, for the benchmark. "" waits."""

    def update(self, seconds: float) -> None: ...

    def paint(self, canvas: Canvas) -> None: ...

    def commands(self) -> Sequence[Command]:
        """Everything that a key can do now."""

    def on_press(self, point: Point, button: int) -> None: ...

    def on_release(self, point: Point, button: int) -> None: ...

    def on_motion(self, point: Point, buttons: tuple[int, ...]) -> None: ...

    def on_wheel(self, across: int, down: int) -> None: ...

    def spots(self) -> Mapping[str, FRect]:
        """The parts of the screen that a guide can point at, and `guide`, where it speaks."""

    def has_done(self, lesson: str) -> bool: ...

    @property
    def turn(self) -> int: ...


@runtime_checkable
class PlanningView(Protocol):
    """A view in which orders are entered before they are committed. Asked again, it takes `Branch.plans`."""

    def plans(self) -> dict[str, str] | None:
        """The orders entered so far, by unit. None if nobody is entering any."""


class Outfitter(NamedTuple):
    """A rule set's own screen for changing a unit before a fight."""

    label: str
    icon: str
    # Takes the fight, the unit's table with its catalog entries merged in, and what to call with a new table.
    open: Callable[["App", Scenario, dict[str, Any], Callable[[dict[str, Any]], object]], object]


class Overlay(NamedTuple):
    """Something that a view draws over the fight while its id is in `BattleScene.overlays`."""

    id: str
    label: str
    tip: str
    # It draws `BattleScene.heat`, which a run of many fights fills in.
    needs_run: bool = False
    # The overlays of one group exclude each other.
    group: str = ""


class ViewModule(Protocol):
    TITLE: str
    # How each level of AI plays this rule set.
    OPPONENTS: Mapping[str, str]
    OUTFITTER: Outfitter | None
    OVERLAYS: Sequence[Overlay]
    make_view: Callable[["BattleScene"], BattleView]
    paint_thumbnail: Callable[[Canvas, FRect, Scenario], None]
    controls: Callable[[], Sequence[Passage]]


def view_module(rules: str) -> ViewModule:
    module: ViewModule = import_module(f"game.ui.battle.{rules}.view")
    return module
