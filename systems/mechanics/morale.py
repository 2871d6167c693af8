"""Morale: a bar from −100 to 100 that gates Finishers, and the right to answer one.

A host rule set gives its units a Morale component, asks `why_not` before a Finisher, calls `survive` for
each target left standing and then `spend`, and calls `lapse` as a unit's turn ends.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from components.effects import Gate
from components.morale import Morale
from systems.core.arithmetic import number_text
from systems.core.bars import within
from systems.core.events import Event
from systems.core.narration import Line
from systems.core.units import Unit
from systems.core.world import Processor, World
from systems.effects.base import AmountEffect
from systems.effects.resolver import Cast

LIMIT = 100
Way = Literal["triumph", "desperation", "answer"]
WAYS = {"triumph": "in triumph", "desperation": "in desperation", "answer": "in answer"}


class MoraleChanged(Event, frozen=True):
    unit: str
    label: str
    morale: int
    change: int

    def narrate(self, names: Mapping[str, str]) -> Line:
        before, now = number_text(self.morale - self.change), number_text(self.morale)
        return Line(f"{self.label}: {names[self.unit]}'s Morale {before} → {now}", "minor")


class FinisherCalled(Event, frozen=True):
    unit: str
    name: str
    way: Way

    def narrate(self, names: Mapping[str, str]) -> Line:
        return Line(f"{names[self.unit]} calls on a Finisher, {WAYS[self.way]}", "major")


class AnswerEarned(Event, frozen=True):
    unit: str

    def narrate(self, names: Mapping[str, str]) -> Line:
        return Line(f"{names[self.unit]} survives a Finisher, and may answer with one", "major")


def change(world: World, unit: Unit, amount: int, label: str) -> None:
    if (morale := unit.morale) is None:
        return
    if amount := within(amount, morale.value + LIMIT, 2 * LIMIT):
        morale.value += amount
        world.emit(MoraleChanged(unit.identity.id, label, morale.value, amount))


def way_in(morale: Morale, threshold: int) -> Way | None:
    if abs(morale.value) >= threshold:
        return "triumph" if morale.value >= 0 else "desperation"
    return "answer" if morale.may_answer else None


def is_banned(morale: Morale, round_number: int) -> bool:
    return morale.fired_in is not None and round_number - morale.fired_in <= 1


def why_not(morale: Morale, threshold: int, round_number: int) -> str | None:
    if is_banned(morale, round_number):
        return "nobody may use a Finisher two rounds in a row, or twice in one"
    if way_in(morale, threshold) is None:
        return (
            f"its threshold is Morale {threshold} or −{threshold}, and Morale is {number_text(morale.value)}"
        )
    return None


class Threshold(Gate, frozen=True):
    morale: int

    def why_not(self, unit: Any, round_number: int) -> str | None:
        return why_not(unit.morale, self.morale, round_number)


def call(world: World, unit: Unit, name: str, threshold: int) -> None:
    way = way_in(unit.morale, threshold) if unit.morale else None
    assert way is not None
    world.emit(FinisherCalled(unit.identity.id, name, way))


def hurt(
    target: Unit, taken: int, a_bar: int, desperate_below: int, desperate: int, landed: bool = False
) -> tuple[int, str]:
    """The swing for a wound that is about to take this much HP, or has `landed`, and its label."""
    health = target.health
    is_desperate = (health.hp - (0 if landed else taken)) * 100 <= desperate_below * health.maximum
    loss = a_bar * taken // health.maximum + (desperate if is_desperate else 0)
    return -loss, "Desperate" if is_desperate else "Hurt"


def survive(world: World, unit: Unit) -> None:
    if unit.morale:
        unit.morale.may_answer = True
        world.emit(AnswerEarned(unit.identity.id))


def spend(world: World, unit: Unit, round_number: int) -> None:
    if unit.morale:
        unit.morale.fired_in = round_number
        change(world, unit, -unit.morale.value, "Finisher")


def lapse(unit: Unit) -> None:
    if unit.morale:
        unit.morale.may_answer = False


class LapseAnswers(Processor):
    def process(self, world: World) -> None:
        for entity in world.rules.acting(world):
            if morale := world.try_component(entity, Morale):
                morale.may_answer = False


class _Swing(AmountEffect, frozen=True):
    is_for_later = True
    sign: ClassVar[int]

    def apply(self, world: World, cast: Cast) -> None:
        change(world, cast.target, self.sign * cast.amount, cast.label)

    def worth_to(self, unit: Unit, amount: float) -> float:
        """Either end of the bar opens a Finisher."""
        if unit.morale is None:
            return 0.0
        after = min(LIMIT, abs(unit.morale.value + self.sign * amount))
        return (after - abs(unit.morale.value)) * abs(self.worth_per_point)


class Hearten(_Swing, frozen=True):
    """Raises Morale."""

    sentence = "give {whom} {amount} Morale"
    phrase, worth_per_point, sign = "+{} Morale", 0.25, 1


class Dishearten(_Swing, frozen=True):
    """Lowers Morale."""

    sentence = "take {amount} Morale from {whom}"
    phrase, worth_per_point, sign = "−{} Morale", -0.25, -1


EFFECTS = (Hearten, Dishearten)
