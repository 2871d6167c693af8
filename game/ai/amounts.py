"""Arithmetic that every rule set's AI needs."""

from components.effects import Amount


def mean(amount: Amount | None) -> float:
    return amount.flat + amount.dice * (amount.sides + 1) / 2 if amount else 0.0


def clamp(value: float, least: float = 0.0, most: float = 1.0) -> float:
    return least if value < least else most if value > most else value
