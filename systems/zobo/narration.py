"""Grid events in words."""

from collections.abc import Mapping

from systems.core import narration as shared
from systems.core.events import Event
from systems.core.narration import Line, count
from systems.zobo import events
from systems.zobo.geometry import facing

MANNERS = {
    "walk": "moves",
    "dodge": "dodges",
    "dash": "dashes",
    "leap": "leaps",
    "pushed": "is pushed",
    "pulled": "is pulled",
    "slide": "slides",
}
OBSTACLES = {
    "edge": "the edge",
    "structure": "a structure",
    "debris": "debris",
    "monster": "a monster",
    "player": "a player",
    "crowd": "a full square",
    "hold": "a hold",
}


def narrate(event: Event, names: Mapping[str, str]) -> Line | None:
    name = names.get(getattr(event, "unit", ""), "")
    match event:
        case events.TurnBegan():
            return Line(f"Turn {event.turn}", "turn")
        case events.StepBegan():
            return Line(f"Step {event.step}", "step")
        case events.StepsEnded(cut_short=()):
            return Line("End of turn", "step")
        case events.StepsEnded():
            who = ", ".join(names[unit] for unit in event.cut_short)
            return Line(
                f"Nobody moves or attacks in step {event.steps + 1}: the turn ends early for {who}", "major"
            )
        case events.Moved(manner="placed"):
            return Line(f"{name} starts at {list(event.to)}", "minor")
        case events.Moved():
            direction = facing(event.to[0] - event.start[0], event.to[1] - event.start[1])
            text = f"{name} {MANNERS[event.manner]} {direction} to {list(event.to)}"
            return Line(text, "minor" if event.manner == "walk" else "normal")
        case events.Blocked():
            return Line(f"{name} cannot move {event.direction}: blocked by {OBSTACLES[event.by]}")
        case events.WoundUp():
            return Line(f"{name} winds up: {count(event.charges, 'charge')}", "minor")
        case events.Fizzled():
            return Line(f"{name}'s swing fizzles: {event.charges} of {count(event.needed, 'charge')}")
        case events.Attacked():
            flurry = f" ×{event.hits}" if event.hits > 1 else ""
            outcome = "" if event.targets else ", and hits nobody"
            return Line(f"{name} attacks {event.direction} with {event.name}{flurry}{outcome}", "minor")
        case events.Unleashed():
            named = "" if event.name == "Overdrive" else f": {event.name}"
            return Line(f"{name} unleashes an Overdrive{named}", "major")
        case events.TerrainHit():
            what = f"the {event.what} at {list(event.at)}"
            return Line(f"{names[event.source]} deals {event.amount} to {what}: {event.hp} HP left")
        case events.TerrainBroke():
            return Line(f"The {event.what} at {list(event.at)} breaks")
        case events.Endured():
            return Line(f"{name} holds on at 1 HP (EX Fortitude)", "major")
        case events.Summoned():
            return Line(f"{names[event.source]} calls {name}, who arrives next turn", "major")
        case events.Arrived():
            return Line(f"{name} arrives at {list(event.at)}", "major")
        case events.Escaped():
            return Line(f"{name} escapes", "major")
        case events.EscapeFailed():
            return Line(f"{name} stays: {event.reason}")
    return shared.narrate(event, names)
