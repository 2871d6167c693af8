"""Gives a view's copy of a fight the units that are spawned while events play."""

from functools import lru_cache
from typing import Any, TypeVar

from game.battle import Battle
from game.scenario.scenario import Scenario
from systems.core.events import Event, Spawned
from systems.core.snapshots import detached
from systems.core.units import NamedUnit

U = TypeVar("U", bound=NamedUnit)


def add_if_spawned(units: dict[str, U], scenario: Scenario, event: Event) -> None:
    """The unit is waiting, until the event that brings it onto the field."""
    if isinstance(event, Spawned):
        units[event.unit] = detached(_observed(scenario, event)[event.unit])


@lru_cache(maxsize=64)
def _observed(scenario: Scenario, event: Spawned) -> dict[str, Any]:
    with Battle(scenario, advance=False) as probe:
        probe.expect_spawns([event])
        return dict(probe.observe(None).units)
