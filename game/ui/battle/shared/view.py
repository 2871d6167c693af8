"""What the battle scene needs from a rule set's view."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeVar, runtime_checkable

from pygame import FRect

from components.flow import Decision
from game.battle import Battle, View
from game.errors import Mistake
from game.history.branch_tree import BranchTree
from game.progress.help import Help
from game.scenario.scenario import Scenario
from game.ui.battle.shared.dice import Reading
from game.ui.battle.shared.event_player import EventPlayer
from game.ui.battle.shared.falls import Fall
from game.ui.fight import Fight
from game.ui.kit.canvas import Baked, Canvas, Point, Target
from game.ui.kit.scene import SceneStack
from game.ui.kit.widgets import Command
from systems.core.events import Event
from systems.core.narration import Line

# What a side observes of a fight, which differs by rule set.
Seen = TypeVar("Seen", contravariant=True)


class BattleHost(Protocol):
    """What a view needs of the scene that shows it."""

    fight: Fight
    battle: Battle
    tree: BranchTree
    # What is playing events now, if anything is.
    playback: EventPlayer | None
    speed: float
    # Whether a person is being asked to decide.
    asking: bool
    # Whether there is nothing more to play.
    is_over: bool
    # The log of what has been shown so far.
    lines: list[Line]
    open_log: Command
    # The error in a mod that has stopped the fight, if one has.
    mod_mistakes: list[Mistake]
    # The overlays that the lab has switched on, and what its last run counted on each square.
    overlays: frozenset[str]
    heat: Mapping[tuple[str, str, tuple[int, int]], int]
    # As in `Scene`.
    age: float
    focus: str | None
    pointer: Point
    regions: dict[str, Baked]
    targets: list[Target]

    @property
    def app(self) -> SceneStack: ...

    @property
    def position(self) -> int:
        """How many of the branch's events have been shown."""

    def uncover(self) -> Callable[[], object]:
        """Take away whatever is open over the fight. Returns how to put it back."""

    @property
    def hovered(self) -> Target | None: ...

    @property
    def attended(self) -> str | None: ...

    @property
    def is_on_top(self) -> bool: ...

    @property
    def is_live(self) -> bool:
        """Whether it is the window's own fight. One on a slide or a poster cannot wait for a later frame."""

    @property
    def is_guiding(self) -> bool:
        """Whether the scenario's guide is showing a lesson."""

    def commit(self, orders: Mapping[str, str]) -> None:
        """Answer the pending decisions of the side that was asked, by unit."""

    def toggle_desk(self) -> None: ...

    def mark_helped(self, kind: Help) -> None:
        """A win of this try will be marked as helped."""

    def offered(self, commands: Sequence[Command]) -> Sequence[Command]:
        """A view's commands, with any that this kind of fight has in their place."""

    def toast(self, message: str, good: bool = False) -> None: ...

    def ignore_a_late_skip(self) -> None: ...

    def playback_commands(self) -> list[Command]: ...

    def paint_corner(self, canvas: Canvas, x: float, y: float) -> None:
        """The buttons that every fight has."""


class BattleView(Protocol[Seen]):
    """A rule set's part of the battle screen. It hands the player's orders to `BattleHost.commit`."""

    @property
    def summary(self) -> str:
        """How long the fight ran and what it gave, for the result screen."""

    def result_notes(self) -> Mapping[str, str]:
        """A few words under each hero on the result screen, where there is more to say than their state."""

    def play(self, before: Seen, events: Sequence[Event]) -> EventPlayer:
        """Start showing events. `before` is the player's picture of the fight ahead of them."""

    def rewind(self) -> None:
        """Forget what is on screen: the next `play` is of another moment."""

    def inherit(self, other: Self) -> None:
        """Take over what the player had in hand in another view of this rule set."""

    def ask(self, view: View) -> None:
        """A person is to decide for the view's side."""

    def read_die(self, decision: Decision) -> Reading:
        """What a die that is about to be rolled is for, and what its faces mean."""

    def suggest(self) -> None:
        """Fill in the player's orders as the AI would, without committing them."""

    @property
    def hint_unit(self) -> str:
        """The unit that a hint would be for, if there is one."""

    def take_hint(self, orders: Mapping[str, str]) -> None:
        """The player has picked these orders from a hint, by unit."""

    def benchmark_keys(self) -> Sequence[str]:
        """The keys that a brisk player might press for this decision, to time. "" waits, and "drag" pans."""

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


@runtime_checkable
class ReviewingView(Protocol):
    """A view that can show the last turn again, and say why heroes fell."""

    @property
    def is_reviewing(self) -> bool: ...

    def review_command(self) -> Command | None:
        """None unless a review can be opened now."""

    def falls(self, last_turn_only: bool = False) -> Sequence[Fall]:
        """Up to the last time that a person was asked, or the end."""

    @property
    def is_busy(self) -> bool:
        """Whether a review is playing, or the advice for some fall is still to be worked out."""

    def advise(self) -> None:
        """Work on the advice for a part of a frame."""


class UnitEditor(NamedTuple):
    """A rule set's own screen for changing a unit before a fight."""

    label: str
    icon: str
    # Takes the fight, the unit's table with its catalog entries merged in, and what to call with a new table.
    open: Callable[[SceneStack, Scenario, dict[str, Any], Callable[[dict[str, Any]], object]], object]


class Overlay(NamedTuple):
    """Something that a view draws over the fight while its id is in `BattleHost.overlays`."""

    id: str
    label: str
    tip: str
    # It draws `BattleHost.heat`, which a run of many fights fills in.
    needs_run: bool = False
    # The overlays of one group exclude each other.
    group: str = ""


class Exhibit(Protocol[Seen]):
    """A fight as figures and numbers alone, for the title."""

    def play(self, before: Seen, events: Sequence[Event], start: float) -> EventPlayer:
        """`start` is when the events begin, on the clock that `paint` is given."""

    def paint(self, canvas: Canvas, area: FRect, time: float) -> None: ...
