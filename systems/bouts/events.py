"""What can happen in any bout, and its words."""

from collections.abc import Mapping

from systems.core.arithmetic import Term, working
from systems.core.events import Event
from systems.core.narration import Line, on_targets
from systems.turn_order import events as turns


class Used(Event, frozen=True):
    """`damage` is its type or element, and empty if it does none."""

    unit: str
    id: str
    name: str
    targets: tuple[str, ...]
    damage: str
    melee: bool
    manner: str


class Aimed(Event, frozen=True):
    """An accuracy roll, which hits at or under `chance`. With `sides` 0 there was no roll."""

    unit: str
    target: str
    terms: tuple[Term, ...]
    chance: int
    roll: int
    sides: int
    hit: bool


class Critical(Event, frozen=True):
    """`unit` is about to take a critical hit."""

    unit: str


class OverdriveFired(Event, frozen=True):
    unit: str
    name: str


def narrate(event: Event, names: Mapping[str, str]) -> Line | None:
    match event:
        case Used():
            at = on_targets(event.unit, event.targets, names)
            manner = f" ({event.manner})" if event.manner else ""
            return Line(f"{names[event.unit]} uses {event.name}{manner}{at}")
        case Aimed(sides=0):
            return Line(f"It needs no roll to hit {names[event.target]}", "minor")
        case Aimed():
            verb = "hits" if event.hit else "misses"
            sums = working(event.terms, event.chance) if len(event.terms) > 1 else ""
            return Line(f"{event.roll} against {event.chance} {verb} {names[event.target]}", working=sums)
        case OverdriveFired():
            return Line(f"{names[event.unit]} goes into Overdrive", "major")
        case Critical():
            return Line("A critical hit", "major")
    return turns.narrate(event, names)
