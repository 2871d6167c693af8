"""Arithmetic that every rule set's AI needs."""

from collections.abc import Sequence
from typing import TypeVar

from components.effects import Amount
from systems.core.amounts import dice_mean

T = TypeVar("T")
_ENOUGH = 8


def mean(amount: Amount | None) -> float:
    return amount.flat + dice_mean(amount) if amount else 0.0


def clamp(value: float, least: float = 0.0, most: float = 1.0) -> float:
    return least if value < least else most if value > most else value


def some(units: Sequence[T]) -> Sequence[T]:
    """Enough of them, evenly picked, to stand for all. To weigh every pair in a crowd would take too long."""
    return units[:: -(-len(units) // _ENOUGH)] if len(units) > _ENOUGH else units
