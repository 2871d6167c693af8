"""What the player, a comparison and an export need of anything that can be presented."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

from pygame import FRect

from game.demos.captions import Step
from game.demos.knobs import Setting
from game.scenario.validate.models import Knob
from game.ui.host import AppHost
from game.ui.kit.canvas import Canvas


class Panel(NamedTuple):
    """A cause that is drawn beside the field, such as a die or a queue, as large as there is room for."""

    name: str
    # In design units, at the size at which its smallest type is about 20. A wide one goes above the field.
    size: tuple[float, float]
    # Paints a canvas whose `rect` has that size.
    paint: Callable[[Canvas], object]
    # It is painted again only when this changes.
    key: Hashable
    # For half of a page: a narrower width that it can also be painted at, and whether it is left out.
    narrow: float | None = None
    is_extra: bool = False


class Picture(Protocol):
    def update(self, seconds: float) -> None: ...

    @property
    def has_field(self) -> bool:
        """False leaves all the room to the panels."""

    def paint_field(self, canvas: Canvas, rect: FRect) -> None:
        """Covers the whole of `rect`, which may have any shape, with the camera on the caption's subject."""

    def panels(self) -> Sequence[Panel]:
        """Their names and sizes stay the same throughout one caption."""


class Slides(Protocol):
    """One run of a demo, at one of its captions."""

    steps: Sequence[Step]
    at: int
    # The seconds since the picture caught up with the caption. None while it is on its way.
    held: float | None

    @property
    def picture(self) -> Picture: ...

    def jump_to(self, number: int) -> None:
        """Straight to a caption's picture."""

    def play_to_next(self) -> None: ...

    def catch_up(self) -> None: ...

    def update(self, seconds: float) -> None: ...

    def log(self) -> Sequence[str]:
        """What has happened so far, in words."""

    def close(self) -> None: ...


class Presentable(Protocol):
    """A demo of any kind. Its methods raise ScenarioError."""

    name: str
    title: str
    text: str
    # Such as the title of its rule set.
    subject: str
    knobs: Sequence[Knob]
    defaults: Setting

    def steps(self, setting: Setting) -> Sequence[Step]:
        """The captions that `slides` would have. It draws nothing."""

    def slides(self, app: AppHost, setting: Setting) -> Slides: ...

    def outcome(self, setting: Setting) -> Mapping[str, float | str]:
        """How a run ends, by label, to set against other settings. It draws nothing."""
