"""Shared events in words. Rule sets add their own, and the log and the window both read the result."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from systems.core import events
from systems.core.arithmetic import working
from systems.core.dice import die_name
from systems.core.text import count

Weight = Literal["turn", "step", "major", "normal", "minor"]
ENDINGS = {
    "player": "The players win.",
    "enemy": "The enemy wins.",
    "draw": "The fight is a draw.",
    "escaped": "The players escape.",
}


class Line(Struct, frozen=True):
    text: str
    weight: Weight = "normal"
    # The arithmetic behind the line's number.
    working: str = ""


def doer(by: str, label: str, names: Mapping[str, str]) -> str:
    """A unit, its attack, or a tile or a trigger that is nobody's."""
    return "'s ".join(filter(None, (names.get(by), label)))


def on_targets(user: str, targets: tuple[str, ...], names: Mapping[str, str]) -> str:
    """What follows the name of an ability: nothing, if it is for its user alone."""
    return "" if targets == (user,) else f" on {' and '.join(names[target] for target in targets)}"


def bars_line(event: events.BarsChanged, opening: str) -> Line:
    bars = [("HP", event.hp, event.hp_change), ("SP", event.sp or 0, event.sp_change)]
    changes = ", ".join(f"{bar} {now - change} → {now}" for bar, now, change in bars if change)
    return Line(f"{opening}: {changes or 'no change'}", working=working(event.terms, event.amount))


def narrate(event: events.Event, names: Mapping[str, str]) -> Line | None:
    match event:
        case events.Damaged(amount=amount):
            verb = "takes" if amount >= 0 else "absorbs"
            what = f"{abs(amount)} {event.damage.title()}"
            return bars_line(event, f"{names[event.unit]} {verb} {what} from {event.label}")
        case events.Restored():
            return bars_line(event, f"{event.label} restores {names[event.unit]}")
        case events.Rolled():
            roller = event.by if isinstance(event.by, str) else names[event.unit]
            return Line(f"{roller} rolls {event.value} on a {die_name(event.sides, event.least)}", "minor")
        case events.Triggered():
            return Line(f"{names[event.unit]}: {event.name}")
        case events.StatusGained():
            stacks = f" ×{event.stacks}" if event.stacks > 1 else ""
            return Line(f"{names[event.unit]} is {event.name}{stacks} for {count(event.turns, 'turn')}")
        case events.StatusLost():
            return Line(f"{names[event.unit]} is no longer {event.name}", "minor")
        case events.GaugeChanged(gauge=gauge) if event.change:
            now = 0 if event.removed else gauge.value
            return Line(f"{names[event.unit]}'s {gauge.label} {now - event.change} → {now}", "minor")
        case events.Fell():
            return Line(f"{names[event.unit]} falls", "major")
        case events.Edited(unit=""):
            fixed = f"the next die shows {event.value}" if event.value else "the next die is rolled as usual"
            return Line(f"Edit: {fixed if event.name == 'roll' else 'new dice from here on'}", "major")
        case events.Edited():
            return Line(f"Edit: {names[event.unit]}'s {event.name} is set to {event.value}", "major")
        case events.Ruled():
            return Line(f"Ruling: {event.text}", "major")
        case events.Ended():
            return Line(ENDINGS[event.winner], "turn")
    # A mechanic's events have their words with them.
    return event.narrate(names) if hasattr(event, "narrate") else None
