"""What goals, triggers and counters report."""

from collections.abc import Mapping

from components.objectives import GoalKind, GoalState, Progress
from systems.core.events import Event
from systems.core.narration import Line
from systems.core.text import titled


class TriggerFired(Event, frozen=True):
    # Its place in the file, from 1.
    trigger: int
    name: str
    say: str

    def narrate(self, names: Mapping[str, str]) -> Line:
        return Line(self.say, "major") if self.say else Line(f"{self.name} fires", "minor")


class Counted(Event, frozen=True):
    name: str
    value: int
    change: int

    def narrate(self, names: Mapping[str, str]) -> Line:
        return Line(f"{titled(None, self.name)} {self.value - self.change} → {self.value}")


class GoalChanged(Event, frozen=True):
    """For whoever shows a goal's progress. It has no line in the log."""

    # Its place among the wins, then the losses, then the bonuses, from 1.
    goal: int
    met: bool
    progress: str


class GoalMet(Event, frozen=True):
    """A goal that has ended the fight, or a bonus that comes with the win."""

    goal: int
    kind: GoalKind
    text: str

    def narrate(self, names: Mapping[str, str]) -> Line:
        opening = {"win": "Objective met", "lose": "Objective lost", "bonus": "Bonus"}[self.kind]
        return Line(f"{opening}: {self.text}", "major")


def follow(progress: Progress, event: Event) -> None:
    """Keep a view's copy up to date while events play."""
    match event:
        case Counted():
            progress.counters = tuple({**dict(progress.counters), event.name: event.value}.items())
        case GoalChanged():
            new = GoalState(event.met, event.progress)
            progress.states = tuple(
                new if n == event.goal else old for n, old in enumerate(progress.states, 1)
            )
        case TriggerFired():
            progress.fired = tuple(old or int(n == event.trigger) for n, old in enumerate(progress.fired, 1))
