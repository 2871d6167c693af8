"""The events that stop the fight for a line to be read, and what each banner says."""

from typing import NamedTuple

from game.ui.battle.zobo.areas import is_named
from game.ui.kit.palette import ALARM, ALLY, GOLD, side_color
from systems.core.events import Event
from systems.objectives.events import GoalMet, TriggerFired
from systems.zobo.events import PhaseBegan
from systems.zobo.observation import GridObservation

_TO_NOTICE, _PER_LETTER, _LONGEST = 1.1, 0.05, 9.0
_GOALS = {
    "win": ("Objective met", ALLY, "objective"),
    "lose": ("Objective lost", ALARM, "skull"),
    "bonus": ("Bonus", GOLD, "star"),
}


class Banner(NamedTuple):
    time: float
    lasts: float
    heading: str
    text: str
    color: str
    icon: str
    # Who speaks, if anyone does.
    unit: str = ""


def _own_name(event: TriggerFired) -> str:
    return event.name if is_named(event.name, event.trigger) else ""


def reading_time(event: Event) -> float:
    """0 for an event with no banner. A trigger with no line and no name shows only by what it does."""
    match event:
        case PhaseBegan():
            text = event.say
        case GoalMet():
            text = event.text
        case TriggerFired() if event.say or _own_name(event):
            text = event.say
        case _:
            return 0
    return min(_LONGEST, _TO_NOTICE + _PER_LETTER * len(text))


def banner_for(time: float, event: Event, picture: GridObservation) -> Banner | None:
    lasts = reading_time(event)
    match event:
        case PhaseBegan():
            unit = picture.units[event.unit]
            heading = f"{unit.name} · Phase {event.phase}"
            return Banner(time, lasts, heading, event.say, side_color(unit.side), "phase", unit.id)
        case GoalMet():
            heading, color, icon = _GOALS[event.kind]
            return Banner(time, lasts, heading, event.text, color, icon)
        case TriggerFired() if lasts:
            return Banner(
                time, lasts, _own_name(event), event.say, GOLD, "speech" if event.say else "trigger"
            )
    return None
