"""Drive: a gauge that fills as turns end, and is emptied for an Overdrive.

A host rule set gives its units a Drive component, adds `EFFECTS` to its own, lists `GainDrive`
among its Processors, and calls `empty` when a full gauge is used.
"""

from collections.abc import Mapping

from components.units import ON_FIELD
from systems.core.bars import within
from systems.core.events import Event
from systems.core.narration import Line
from systems.core.orders import OrderRefused
from systems.core.units import Unit, units_by_entity
from systems.core.world import Processor, World
from systems.effects.base import AmountEffect
from systems.effects.passives import active, bonus_total
from systems.effects.resolver import Cast

PER_TURN = 2


class DriveChanged(Event, frozen=True):
    unit: str
    label: str
    drive: int
    change: int
    full: bool

    def narrate(self, names: Mapping[str, str]) -> Line:
        text = f"{self.label}: {names[self.unit]}'s Drive {self.drive - self.change} → {self.drive}"
        return Line(f"{text}, full") if self.full else Line(text, "minor")


def is_full(unit: Unit) -> bool:
    return unit.drive is not None and unit.drive.value >= unit.drive.maximum


def check_full(unit: Unit) -> None:
    if (gauge := unit.drive) and not is_full(unit):
        raise OrderRefused(f"its Drive is {gauge.value} of {gauge.maximum}, and must be full")


def change(world: World, unit: Unit, amount: int, label: str) -> None:
    if (drive := unit.drive) is None:
        return
    if amount := within(amount, drive.value, drive.maximum):
        drive.value += amount
        world.emit(DriveChanged(unit.identity.id, label, drive.value, amount, drive.value >= drive.maximum))


def empty(world: World, unit: Unit, label: str) -> None:
    if unit.drive:
        unit.drive.held = False
        change(world, unit, -unit.drive.value, label)


class AddDrive(AmountEffect, frozen=True):
    """Adds Drive."""

    sentence = "give {whom} {amount} Drive"
    do = "drive"
    is_for_later = True
    phrase, worth_per_point = "+{} Drive", 2

    def apply(self, world: World, cast: Cast) -> None:
        change(world, cast.target, cast.amount, cast.label)


class Suppress(AmountEffect, frozen=True):
    """Takes Drive away."""

    sentence = "take {amount} Drive from {whom}"
    is_for_later = True
    phrase, worth_per_point = "−{} Drive", -2

    def apply(self, world: World, cast: Cast) -> None:
        change(world, cast.target, -cast.amount, cast.label)


EFFECTS = (AddDrive, Suppress)


class GainDrive(Processor):
    def __init__(self, phase: str) -> None:
        self.phase = phase

    def process(self, world: World) -> None:
        units = world.index(units_by_entity)
        for entity in world.rules.acting(world):
            if (unit := units[entity]).presence.state in ON_FIELD:
                change(world, unit, max(0, PER_TURN + bonus_total(active(unit), "drive")), "End of turn")
