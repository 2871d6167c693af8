"""A list of turn markers: how it is first arranged, and how markers move in it."""

from collections.abc import Iterable, Mapping

from components.turn_order import Initiative, Markers
from components.units import Identity
from systems.core.dice import roll
from systems.core.events import Event
from systems.core.narration import Line, count
from systems.core.world import Row, Rule, World

MarkerOrder = tuple[str, ...]
WEIGHT_DIE = 6


class MarkersArranged(Event, frozen=True):
    order: MarkerOrder
    # What each of them rolled, with their weight. Empty if nobody rolled.
    totals: tuple[int, ...] = ()


class MarkerMoved(Event, frozen=True):
    unit: str
    # Negative is up the list, and so sooner.
    places: int
    order: MarkerOrder


class _Runner(Row):
    identity: Identity
    initiative: Initiative


class ArrangeMarkers(Rule):
    repeats = True

    def __init__(self, phase: str) -> None:
        self.phase = phase

    def process(self, world: World) -> None:
        markers, runners = world.only(Markers), list(world.select(_Runner))
        totals: dict[int, int] = {}
        if markers.method == "weight":
            for runner in runners[len(markers.rolled) :]:
                if (value := roll(world, runner.identity, "initiative", WEIGHT_DIE)) is None:
                    return
                markers.rolled += (value,)
            totals = {
                r.entity: die + r.initiative.weight for r, die in zip(runners, markers.rolled, strict=True)
            }
            runners.sort(key=lambda r: (totals[r.entity], r.initiative.weight, r.identity.side != "player"))
        markers.order = tuple(runner.identity.id for runner in runners)
        world.emit(MarkersArranged(markers.order, tuple(totals[r.entity] for r in runners if totals)))


def next_up(markers: Markers) -> str | None:
    """The top marker that has not had its turn, so that no move doubles or drops one."""
    return next((unit for unit in markers.order if unit not in markers.done), None)


def shifted(order: MarkerOrder, unit: str, places: int) -> MarkerOrder:
    others = [other for other in order if other != unit]
    others.insert(max(0, order.index(unit) + places), unit)
    return tuple(others)


def in_moving_order(order: MarkerOrder, units: Iterable[str], places: int) -> list[str]:
    """Quicken from the top of the list down, and Slow from the bottom up."""
    return sorted((unit for unit in units if unit in order), key=order.index, reverse=places > 0)


def move(world: World, unit: str, places: int) -> None:
    markers = world.only(Markers)
    before = markers.order
    if unit in before and (after := shifted(before, unit, places)) != before:
        markers.order = after
        world.emit(MarkerMoved(unit, after.index(unit) - before.index(unit), after))


def narrate(event: Event, names: Mapping[str, str]) -> Line | None:
    match event:
        case MarkersArranged(totals=(_, *_)):
            rolls = ", ".join(f"{names[unit]} {n}" for unit, n in zip(event.order, event.totals, strict=True))
            return Line(f"Turn order, by 1d6 + weight with the lowest first: {rolls}")
        case MarkersArranged():
            return Line(f"Turn order: {', '.join(names[unit] for unit in event.order)}")
        case MarkerMoved():
            way = "up" if event.places < 0 else "down"
            return Line(f"{names[event.unit]} moves {count(abs(event.places), 'place')} {way} the order")
    return None
