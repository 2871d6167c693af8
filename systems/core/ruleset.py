"""What a rule set provides, so that nothing above it needs to know which one is playing."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from components.flow import Decision
from components.units import Side
from systems.core.events import Event
from systems.core.narration import Line
from systems.core.world import Host, Processor, World

# A turn's orders in sequence, each with its suffixes: (the kind of decision, its answer).
ScriptLine = Sequence[tuple[str, Sequence[tuple[str, str]]]]
# What a side sees of a fight.
Observation = TypeVar("Observation")


class RuleSet(Host, Protocol[Observation]):
    name: str
    processors: Sequence[Processor]
    # The Processor that stands for each place that all rule sets have: "round-start" and "turn-end".
    places: Mapping[str, str]

    def __hash__(self) -> int: ...

    def check(self, world: World, decision: Decision, order: str) -> None:
        """Raise OrderRefused if the order is illegal."""

    def answer(self, world: World, decision: Decision, order: str) -> str:
        """Take an order and return it in standard form, or raise OrderRefused and change nothing."""

    def split_line(self, line: str) -> ScriptLine:
        """A script's line as the separate answers that it stands for. Raises OrderRefused."""

    def observe(self, world: World, side: Side | None) -> Observation:
        """What a side may see, as plain values; with None, what an onlooker may."""

    def glance(self, world: World, side: Side, whole: bool) -> Observation:
        """The same in live components, for our own bots. Unless `whole`, only as much as `random` reads."""

    def redact(self, world: World, side: Side) -> None:
        """Replace whatever a side may not know with a guess made from what it may."""

    def in_play(self, world: World) -> list[str]:
        """The ids of the units that have turns to come."""

    def describe(self, seen: Observation) -> dict[str, Any]:
        """An observation as the documented data that a bot reads."""

    def report(self, world: World) -> dict[str, Any]:
        """This rule set's part of the documented result."""

    def narrate(self, event: Event, names: Mapping[str, str]) -> Line | None: ...
