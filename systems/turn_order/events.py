"""What happens to the turn order, and its words."""

from collections.abc import Mapping
from typing import Literal

from components.turn_order import Wait
from systems.core import narration as shared
from systems.core.events import Damaged, Event
from systems.core.narration import Line, bars_line
from systems.core.text import count

MarkerOrder = tuple[str, ...]
Cause = Literal["advance", "delay", "style", "reposition"]
_ROLLS = {"weight": "1d6 + weight with the lowest first", "high-roll": "the High Roll"}
_PASSES = {"reposition": "Repositions", "hold": "Holds the Overdrive", "skip": "does nothing"}


class RoundBegan(Event, frozen=True):
    round: int


class TurnOpened(Event, frozen=True):
    unit: str


class TurnClosed(Event, frozen=True):
    unit: str


class Passed(Event, frozen=True):
    """An order with no effect of its own: "reposition", "hold" or "skip"."""

    unit: str
    verb: str


class MarkersArranged(Event, frozen=True):
    order: MarkerOrder
    # What each of them first rolled, with any weight. Empty if nobody rolled.
    totals: tuple[int, ...] = ()
    method: str = "weight"


class MarkerMoved(Event, frozen=True):
    unit: str
    # Negative is up the list, and so sooner.
    places: int
    order: MarkerOrder


class ClockSet(Event, frozen=True):
    waits: tuple[Wait, ...]


class WaitChanged(Event, frozen=True):
    """`av` is the wait that is left; for the acting unit, the one with which it will re-enter."""

    unit: str
    cause: Cause
    change: int
    av: int


class SpeedChanged(Event, frozen=True):
    unit: str
    speed: int
    base_av: int
    av: int


class Joined(Event, frozen=True):
    unit: str
    wait: Wait | None


def narrate(event: Event, names: Mapping[str, str]) -> Line | None:
    name = names.get(getattr(event, "unit", ""), "")
    match event:
        case RoundBegan():
            return Line(f"Round {event.round}", "turn")
        case TurnOpened():
            return Line(f"{name}'s turn", "step")
        case Passed():
            return Line(f"{name} {_PASSES[event.verb]}")
        case MarkersArranged(totals=(_, *_)):
            rolls = ", ".join(f"{names[unit]} {n}" for unit, n in zip(event.order, event.totals, strict=True))
            return Line(f"Turn order, by {_ROLLS[event.method]}: {rolls}")
        case MarkersArranged():
            return Line(f"Turn order: {', '.join(names[unit] for unit in event.order)}")
        case MarkerMoved():
            way = "up" if event.places < 0 else "down"
            return Line(f"{name} moves {count(abs(event.places), 'place')} {way} the order")
        case ClockSet():
            return Line(f"Base AV: {', '.join(f'{names[wait.unit]} {wait.base_av}' for wait in event.waits)}")
        case WaitChanged(cause="reposition"):
            return Line(f"{name} waits until just before the Round, in {event.av}")
        case WaitChanged():
            way = "sooner" if event.change < 0 else "later"
            return Line(f"{name} acts {abs(event.change)} AV {way}, in {event.av}")
        case SpeedChanged():
            return Line(f"{name}'s Speed is {event.speed}: Base AV {event.base_av}, and a turn in {event.av}")
        case Joined():
            return Line(f"{name} joins the fight", "major")
        case Damaged(damage="status"):
            return bars_line(event, f"{name} takes {event.amount} from {event.label}")
    return shared.narrate(event, names)
