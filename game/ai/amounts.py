"""Arithmetic that every rule set's AI needs."""

from components.effects import Amount
from systems.core.amounts import dice_mean


def mean(amount: Amount | None) -> float:
    return amount.flat + dice_mean(amount) if amount else 0.0


def clamp(value: float, least: float = 0.0, most: float = 1.0) -> float:
    return least if value < least else most if value > most else value
