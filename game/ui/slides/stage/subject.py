"""What a caption is about: its units, its events, and what it points at."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

from game.demos.captions import SIDES
from game.ui.battle.stage.animator import StageAnimator
from game.ui.battle.stage.view import StageView
from game.ui.slides.pacing import eased
from game.ui.slides.take_scene import TakeScene
from systems.bouts.events import Used
from systems.core.events import BarsChanged, Ended, Event
from systems.rows.events import Declared, Rewarded
from systems.turn_order.events import RoundBegan, TurnClosed, TurnOpened

E = TypeVar("E", bound=Event)


def units_in(event: Event) -> Iterator[str]:
    for field in ("source", "unit", "target", "by"):
        yield str(getattr(event, field, ""))
    yield from getattr(event, "targets", ())
    yield getattr(getattr(event, "token", None), "maker", "")


class StageSubject:
    """Of the caption that a scene is at. Only what is read from `stage` changes as the fight plays."""

    def __init__(self, scene: TakeScene) -> None:
        self.scene, self.caption = scene, scene.step
        self.past: Sequence[Event] = scene.tree.branch.events[: scene.step.position]
        # A summary is not about the event that it ends with.
        has_event = scene.step.event and not scene.step.is_summary
        self.step = scene.step._replace(event=self.past[-1] if has_event else None)
        self.events: Sequence[Event] = self.past[-1:] if has_event else []
        if self.step.is_summary:
            self.events = [event for event in scene.news if isinstance(event, BarsChanged)]

    @property
    def view(self) -> StageView[Any, Any, Any]:
        return cast("StageView[Any, Any, Any]", self.scene.view)

    @property
    def stage(self) -> StageAnimator[Any]:
        return cast("StageAnimator[Any]", self.view.stage)

    @property
    def has_landed(self) -> bool:
        return self.scene.held is not None

    @property
    def settled(self) -> float:
        """From 0 until the event has been played, to 1 soon after."""
        held = self.scene.held
        return 0 if held is None else eased(held)

    def points_at(self, *parts: str) -> bool:
        return any(part in self.step.points for part in parts)

    def shows(self, detail: str) -> bool:
        return detail in self.step.details

    def event(self, kind: type[E]) -> E | None:
        """The one that it hangs on, if it is of this kind."""
        return self.step.event if isinstance(self.step.event, kind) else None

    def blows_on(self, name: str) -> list[BarsChanged]:
        return [event for event in self.events if isinstance(event, BarsChanged) and event.unit == name]

    @cached_property
    def turn(self) -> Sequence[Event]:
        """The events of the turn that it falls in, so far."""
        if not self.step.event:
            return ()
        starts = (n for n, event in enumerate(self.past) if isinstance(event, TurnOpened | RoundBegan))
        return self.past[max(starts, default=0) :]

    @property
    def is_between_turns(self) -> bool:
        return any(isinstance(event, TurnClosed) for event in self.turn)

    @cached_property
    def use(self) -> Declared | Used | None:
        """The ability that its event came of."""
        event = self.step.event
        if self.is_between_turns or isinstance(event, Rewarded | Ended):
            return None
        use = next((each for each in reversed(self.turn) if isinstance(each, Declared | Used)), None)
        if use and isinstance(event, BarsChanged):
            # A status that burns its holder is not the holder's doing.
            is_own = event.source == event.unit and event.unit not in use.targets
            return None if is_own or event.source != use.unit else use
        return use

    @property
    def targets(self) -> Sequence[str]:
        """Of `use`, as they stand: a cover changes them."""
        aimed = self.stage.action or self.use
        return getattr(self.step.event, "targets", aimed.targets if aimed else ())

    @cached_property
    def _involved(self) -> set[str]:
        found = {*self.step.points, *(name for event in self.events for name in units_in(event))}
        if self.use and found & set(self.use.targets):
            found.add(self.use.unit)
        return found

    def units(self) -> list[str]:
        """Everyone, if it is about nobody."""
        sides = {side for part, side in SIDES.items() if self.points_at(part)}
        present = {name for name, actor in self.view.screen.cast.items() if actor.state != "gone"}
        found = [
            name
            for name, unit in self.stage.units.items()
            if name in self._involved or (name in present and (unit.side in sides or self.points_at("field")))
        ]
        return found or [name for name in self.stage.units if name in present]
