"""Grid events in words."""

from collections.abc import Mapping

from systems.core import narration as shared
from systems.core.events import Event
from systems.core.narration import Line, doer
from systems.core.text import count
from systems.zobo import events
from systems.zobo.geometry import facing
from systems.zobo.squares import square_name

MANNERS = {
    "walk": "moves",
    "dodge": "dodges",
    "dash": "dashes",
    "leap": "leaps",
    "pushed": "is pushed",
    "pulled": "is pulled",
    "slide": "slides",
    "carried": "is carried",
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


def _spaced(tile: str) -> str:
    return tile.replace("-", " ")


def _by(event: events.Moved, names: Mapping[str, str]) -> str:
    return f" by {who}" if (who := doer(event.by, event.label, names)) else ""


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
            return Line(f"{name} starts at {square_name(event.to)}", "minor")
        case events.Moved(manner="teleported" | "swapped"):
            return Line(f"{name} is {event.manner} to {square_name(event.to)}{_by(event, names)}")
        case events.Moved():
            direction = facing(event.to[0] - event.start[0], event.to[1] - event.start[1])
            text = f"{name} {MANNERS[event.manner]} {direction} to {square_name(event.to)}{_by(event, names)}"
            return Line(text, "minor" if event.manner in ("walk", "carried") else "normal")
        case events.Blocked():
            by = OBSTACLES.get(event.by) or f"the {_spaced(event.by)}"
            return Line(f"{name} cannot move {event.direction}: blocked by {by}")
        case events.Collided():
            into = " and ".join(names[other] for other in event.others) or square_name(event.squares[0])
            return Line(f"{name} slams into {into}")
        case events.TilesChanged():
            squares = event.squares
            where = f"{len(squares)} squares turn" if len(squares) > 1 else f"{square_name(squares[0])} turns"
            return Line(f"{where} to {event.name}", "normal" if event.how == "laid" else "minor")
        case events.TileTriggered():
            return Line(
                f"{event.name} at {square_name(event.at)} {f'acts on {name}' if name else 'goes off'}",
                "minor",
            )
        case events.PhaseBegan():
            return Line(f"{name} enters phase {event.phase}{f': {event.say}' if event.say else ''}", "major")
        case events.FormChanged():
            return Line(f"{event.name} takes the form of phase {event.phase}", "major")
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
            what = f"the {_spaced(event.what)} at {square_name(event.at)}"
            return Line(f"{names[event.source]} deals {event.amount} to {what}: {event.hp} HP left")
        case events.TerrainBroke():
            return Line(f"The {_spaced(event.what)} at {square_name(event.at)} breaks")
        case events.Endured():
            return Line(f"{name} holds on at 1 HP (EX Fortitude)", "major")
        case events.SatOut():
            return Line(f"{name} is stunned, and gives no orders")
        case events.Summoned():
            return Line(f"{names[event.source]} calls {name}, who arrives next turn", "major")
        case events.Arrived():
            return Line(f"{name} arrives at {square_name(event.at)}", "major")
        case events.Escaped():
            return Line(f"{name} escapes", "major")
        case events.EscapeFailed():
            return Line(f"{name} stays: {event.reason}")
    return shared.narrate(event, names)
