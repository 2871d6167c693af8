"""What a rule set tells the search: the orders worth trying, and who is ahead."""

from collections.abc import Sequence
from math import fsum
from operator import mul
from typing import Any, ClassVar, Generic, TypeVar

from components.turn_order import Markers
from game.ai.search.race import MEASURES, Force, Race
from game.ai.search.weights import Weight, shipped_weights
from game.ai.stakes import sign
from game.battle import View

P = TypeVar("P")
# An order with its worth, in points of HP. Only the differences between worths matter.
Idea = tuple[float, str]
# The log-odds of a side that has the field to itself, in a fight that its goals keep going.
_UNOPPOSED = 9.0


class Guide(Generic[P]):
    """Made afresh for each decision, so it may keep whatever it works out about the fight's units."""

    RULES: ClassVar[str]
    STORES: ClassVar[Sequence[str]]
    # The default budget.
    NODES: ClassVar[int] = 600
    HIT_DIE: ClassVar[int] = 100
    SCATTER: ClassVar[float]
    # How much `normal`'s opinion of an order counts beside the trials.
    TRUST: ClassVar[float]
    # After how many further turns a trial looks at who is ahead. It reports the mean of its looks.
    LOOKS: ClassVar[tuple[int, ...]]
    # Events that may differ between two trials which reach the same position.
    PASSING: ClassVar[tuple[type, ...]] = ()

    def __init__(self) -> None:
        known = shipped_weights().get(self.RULES, {})
        self._weights = [known.get(name, Weight()).fitted for name in self.feature_names()]

    @classmethod
    def feature_names(cls) -> tuple[str, ...]:
        return *MEASURES, *cls.STORES

    @staticmethod
    def choose(view: View, level: str, seed: int) -> str:
        """The answer at any level but `hard`."""
        raise NotImplementedError

    def ideas(self, view: View, seed: int) -> list[Idea]:
        """Legal answers to the pending decision, at least one."""
        raise NotImplementedError

    def usual(self, view: View, seed: int) -> str:
        """What either side is expected to answer in a trial."""
        return self.choose(view, "normal", seed)

    def forces(self, seen: P) -> list[Force]:
        raise NotImplementedError

    def stores(self, seen: P, force: Force, race: Race) -> Sequence[float]:
        """What a unit has beside its HP and its blows, in points of HP: a number for each of STORES."""
        raise NotImplementedError

    def race(self, seen: Any) -> Race | None:
        """None if a side has nobody standing."""
        forces = self.forces(seen)
        markers: Markers = seen.markers
        return Race(forces, markers, self.SCATTER) if len({f.side for f in forces}) > 1 else None

    def features(self, seen: P, race: Race) -> list[float]:
        """The player side's lead in each thing that has a weight."""
        stores = [0.0] * len(self.STORES)
        for force in race.forces:
            for index, amount in enumerate(self.stores(seen, force, race)):
                stores[index] += sign(force.side) * amount
        return [lead / race.doubt for lead in (*race.measures(), *stores)]

    def odds(self, seen: Any) -> float:
        """The log-odds that the player side wins a fight to the last, from the start of a turn."""
        if race := self.race(seen):
            return fsum(map(mul, self._weights, self.features(seen, race)))
        sides = {unit.side for unit in seen.units.values() if unit.presence.state == "ok"}
        return fsum([_UNOPPOSED * sign(side) for side in sides])
