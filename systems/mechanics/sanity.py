"""Sanity: a second bar, White and Black damage, fear, insanity and its cure.

A host rule set gives its units a Sanity component, routes damage through `cures` and `split`, adds
`EFFECTS` to its own, and lists `Fear` and `Breakdowns` among its Processors. Just before `Breakdowns` it
kills whoever is at 0 SP and not `sentient`.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter

from components.sanity import Sanity
from components.units import ON_FIELD, Presence
from systems.core.arithmetic import Term
from systems.core.bars import shift
from systems.core.events import BarsChanged, Event
from systems.core.narration import Line, bars_line
from systems.core.units import Unit
from systems.core.world import Processor, World
from systems.effects.base import AmountEffect
from systems.effects.resolver import Cast, restore


class Shaken(BarsChanged, frozen=True):
    """SP lost to fear or a drain, which no resistance lessens."""

    def narrate(self, names: Mapping[str, str]) -> Line:
        return bars_line(self, f"{self.label} shakes {names[self.unit]}")


class WentInsane(Event, frozen=True):
    unit: str

    def narrate(self, names: Mapping[str, str]) -> Line:
        return Line(f"{names[self.unit]} goes insane", "major")


class Cured(Event, frozen=True):
    unit: str

    def narrate(self, names: Mapping[str, str]) -> Line:
        return Line(f"{names[self.unit]} is cured", "major")


def cures(source: Unit, target: Unit, damage: str) -> bool:
    """True for a hit that gives SP back instead of taking it: an ally's White, on the insane."""
    return target.presence.state == "insane" and damage == "white" and _are_allies(source, target)


def _are_allies(source: Unit, target: Unit) -> bool:
    return source.identity.side == target.identity.side and source.entity != target.entity


def split(source: Unit, target: Unit, damage: str, amount: int, black_once: bool = False) -> tuple[int, int]:
    """A hit's HP and SP. The insane take SP damage as HP, unless it is an ally's."""
    if damage not in ("white", "black"):
        return amount, 0
    body = amount if damage == "black" else 0
    if target.sanity is None:
        return (amount if black_once else body + amount), 0
    if target.presence.state == "insane" and amount > 0:
        return body if _are_allies(source, target) else body + amount, 0
    return body, amount


def _shake(world: World, unit: Unit, source: Unit, label: str, terms: tuple[Term, ...], loss: int) -> None:
    world.emit(Shaken(unit.identity.id, source.identity.id, label, terms, loss, *shift(unit, 0, -loss)))


class Soothe(AmountEffect, frozen=True):
    """Restores SP."""

    sentence = "give {whom} {amount} SP"
    phrase, worth_per_point = "+{} SP", 1

    def apply(self, world: World, cast: Cast) -> None:
        restore(world, cast, 0, cast.amount)


class Drain(AmountEffect, frozen=True):
    """Takes SP from a sane unit, whatever its resistances."""

    sentence = "take {amount} SP from {whom}"
    phrase, worth_per_point = "−{} SP", -1

    def apply(self, world: World, cast: Cast) -> None:
        if cast.target.sanity and cast.target.presence.state == "ok":
            terms = (Term(cast.label, "=", cast.amount),)
            _shake(world, cast.target, cast.source, cast.label, terms, cast.amount)


EFFECTS = (Soothe, Drain)


class Fear(Processor):
    """Players lose SP on first facing an enemy above their level, and again for a higher one."""

    def __init__(self, phase: str, percentages: Callable[[World], Sequence[int]]) -> None:
        self.phase = phase
        self._percentages = percentages

    def process(self, world: World) -> None:
        present = [unit for unit in world.select(Unit) if unit.presence.state in ON_FIELD]
        foes = [unit for unit in present if unit.identity.side == "enemy"]
        if not foes:
            return
        worst = max(foes, key=attrgetter("identity.level"))
        for unit in present:
            sanity = unit.sanity
            if sanity and unit.identity.side == "player" and sanity.faced < worst.identity.level:
                sanity.faced = worst.identity.level
                immune = sanity.fearless or unit.presence.state == "insane"
                if sanity.faced > unit.identity.level and not immune and sanity.sp > 1:
                    self._frighten(world, unit, worst, sanity.sp, sanity.maximum)

    def _frighten(self, world: World, unit: Unit, foe: Unit, sp: int, maximum: int) -> None:
        table = self._percentages(world)
        percent = table[min(foe.identity.level - unit.identity.level, len(table)) - 1]
        levels = f"Level {foe.identity.level} against level {unit.identity.level}"
        terms: tuple[Term, ...] = (Term("Maximum SP", "=", maximum), Term(levels, "x", percent / 100))
        loss = maximum * percent // 100
        if loss >= sp:
            loss = sp - 1
            terms += (Term("Fear leaves the last point", "=", loss),)
        _shake(world, unit, foe, "Fear", terms, loss)


def _minds(world: World) -> list[tuple[Unit, Presence, Sanity]]:
    return [(unit, unit.presence, unit.sanity) for unit in world.select(Unit) if unit.sanity]


class Breakdowns(Processor):
    """An empty SP bar breaks a mind and a full one mends it. Either way the host drops its orders."""

    phase = None

    def __init__(self, interrupt: Callable[[World, int], None]) -> None:
        self._interrupt = interrupt

    def process(self, world: World) -> None:
        for unit, presence, sanity in world.index(_minds):
            if not sanity.sp and presence.state == "ok":
                presence.state = "insane"
                world.emit(WentInsane(unit.identity.id))
                self._interrupt(world, unit.entity)
            elif presence.state == "insane" and sanity.sp == sanity.maximum:
                presence.state = "ok"
                world.emit(Cured(unit.identity.id))
                self._interrupt(world, unit.entity)
