"""Row events in words."""

from collections.abc import Mapping

from systems.core.arithmetic import number_text, working
from systems.core.events import Event
from systems.core.narration import Line, Weight, on_targets
from systems.rows import events
from systems.turn_order import events as turns

OUTCOMES = {"miss": "a miss", "hit": "a hit", "critical": "a critical hit", "burst": "a Burst"}
_SLOTS = {"overdrive": "the Overdrive ", "quick": "the Quick "}


def narrate(event: Event, names: Mapping[str, str]) -> Line | None:
    name = names.get(getattr(event, "unit", ""), "")
    match event:
        case events.RowTaken():
            return Line(f"{name} moves to the {event.row} row")
        case events.Declared():
            at = on_targets(event.unit, event.targets, names)
            weight: Weight = "major" if event.slot == "overdrive" else "normal"
            return Line(f"{name} uses {_SLOTS.get(event.slot, '')}{event.name}{at}", weight)
        case events.ReserveChanged():
            bar = "Ammo" if event.reserve == "ammo" else event.reserve.upper()
            return Line(
                f"{event.label}: {name}'s {bar} {event.value - event.change} → {event.value}", "minor"
            )
        case events.Checked():
            text = f"{number_text(event.roll)} against {event.cos} is {OUTCOMES[event.outcome]}"
            sums = working(event.terms, event.roll) if len(event.terms) > 1 else ""
            return Line(text, "major" if event.outcome in ("critical", "burst") else "normal", sums)
        case events.WardChanged(ward="defend"):
            return Line(f"{name} Defends") if event.value else None
        case events.WardChanged():
            ward = event.ward.title()
            return Line(
                f"{name} has a {ward} of {event.value}" if event.value else f"{name}'s {ward} is gone"
            )
        case events.StatusInflicted():
            return Line(f"{name} gets {'Long' if event.long else 'Short'} {event.name}")
        case events.StatusRemoved():
            return Line(f"{name} loses {'Long' if event.long else 'Short'} {event.name}", "minor")
        case events.Refreshed():
            return Line(f"{name}'s {event.name} is Refreshed")
        case events.Dazed():
            return Line(f"{name} is Dazed", "major")
        case events.Revived():
            return Line(f"{name} is back in the fight", "major")
        case events.Rewarded():
            return Line(f"Rewards: {spoils(event)}")
    return turns.narrate(event, names)


def spoils(event: events.Rewarded) -> str:
    drops = (drop.replace("-", " ").title() for drop in event.drops)
    return ", ".join((f"{event.exp} EXP", f"{event.gold} gold", *drops))
