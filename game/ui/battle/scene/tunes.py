"""Which of the loops in assets/music goes with a fight."""

from components.bouts import UnitInfo
from components.grid import Phases
from components.rows import Kit
from game.scenario.scenario import Scenario


def tune_for(scenario: Scenario) -> str:
    """A boss is a unit marked as one or, on the grid, a unit with phases."""
    for entity in scenario.entities:
        if any(
            isinstance(part, Phases) or (isinstance(part, Kit | UnitInfo) and part.boss) for part in entity
        ):
            return "boss"
    header = dict(scenario.header)
    return str(header.get("theme") or header["stage"])
