"""The grid's banners: those of any fight, and a boss's as a phase begins."""

from game.ui.battle.shared.banner import Banner, banner_of
from game.ui.kit.palette import ENEMY, side_color
from systems.core.events import Event
from systems.zobo.board import GridUnit
from systems.zobo.events import PhaseBegan


def banner_for(event: Event, unit: GridUnit | None = None) -> Banner | None:
    """`unit` is the event's own. How long the banner lasts does not depend on it."""
    if not isinstance(event, PhaseBegan):
        return banner_of(event)
    if unit is None:
        return Banner(f"Phase {event.phase}", event.say, ENEMY, "phase")
    heading = f"{unit.name} · Phase {event.phase}"
    return Banner(heading, event.say, side_color(unit.side), "phase", (unit.figure, unit.side))
