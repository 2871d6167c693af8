"""What a rule set tells the search: the orders worth trying, and who is ahead."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import Any, ClassVar, Generic, TypeVar

from components.turn_order import Markers
from game.ai.search.race import MEASURES, Force, Race
from game.battle import View

P = TypeVar("P")
# An order with its worth, in points of HP. Only the differences between worths matter.
Idea = tuple[float, str]


class Guide(Generic[P]):
    """Made afresh for each decision, so it may keep whatever it works out about the fight's units."""

    # What a point of each of the race's MEASURES, and of each of STORES, adds to the log-odds of a win.
    WEIGHTS: ClassVar[Mapping[str, float]]
    STORES: ClassVar[Sequence[str]]
    HIT_DIE: ClassVar[int] = 100
    SCATTER: ClassVar[float]
    # How much `normal`'s opinion of an order counts beside the trials.
    TRUST: ClassVar[float]
    # After how many further turns a trial looks at who is ahead. It reports the mean of its looks.
    LOOKS: ClassVar[tuple[int, ...]]
    # Events that may differ between two trials which reach the same position.
    PASSING: ClassVar[tuple[type, ...]] = ()

    def __init__(self) -> None:
        self._weights = [self.WEIGHTS[name] for name in (*MEASURES, *self.STORES)]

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
            sign = 1 if force.side == "player" else -1
            for index, amount in enumerate(self.stores(seen, force, race)):
                stores[index] += sign * amount
        return [lead / race.doubt for lead in (*race.measures(), *stores)]

    def odds(self, seen: P) -> float:
        """The log-odds that the player side wins, from the start of a turn."""
        race = self.race(seen)
        features = self.features(seen, race) if race else [0.0] * len(self._weights)
        return fsum([weight * lead for weight, lead in zip(self._weights, features, strict=True)])
