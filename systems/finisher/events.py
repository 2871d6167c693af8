"""What can happen in a Finisher fight beside what can in any bout, and its words."""

from collections.abc import Mapping

from components.finisher import Reaction
from systems.bouts import events as bouts
from systems.core.events import Event
from systems.core.narration import Line


class ManaChanged(Event, frozen=True):
    unit: str
    label: str
    mana: int
    change: int


class Reacted(Event, frozen=True):
    """`by` takes the blow: the unit itself, unless it is Covered. `strength` is a percentage."""

    unit: str
    reaction: Reaction
    by: str
    strength: int


def narrate(event: Event, names: Mapping[str, str]) -> Line | None:
    match event:
        case ManaChanged():
            return Line(
                f"{event.label}: {names[event.unit]}'s Mana {event.mana - event.change} → {event.mana}",
                "minor",
            )
        case Reacted():
            again = f" again, at {event.strength}%" if event.strength < 100 else ""
            if event.reaction == "cover":
                return Line(f"{names[event.by]} Covers {names[event.unit]}{again}")
            return Line(f"{names[event.unit]} {event.reaction.title()}s{again}")
    return bouts.narrate(event, names)
