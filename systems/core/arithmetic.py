"""Numbers that carry their reasons."""

from typing import Literal

from msgspec import Struct

from components.effects import Ratio


class Term(Struct, frozen=True):
    """One line of a calculation. `=` starts it, or replaces the running value."""

    label: str
    op: Literal["=", "+", "x"]
    value: int | float


def plain(ratio: Ratio) -> int | float:
    whole, rest = divmod(ratio[0], ratio[1])
    return ratio[0] / ratio[1] if rest else whole


def number_text(value: float) -> str:
    return f"{value:.12g}".replace("-", "−")


def term_text(term: Term) -> str:
    if term.op == "x":
        return f"× {number_text(term.value)}"
    if term.op == "+":
        return f"{'+' if term.value >= 0 else '−'} {number_text(abs(term.value))}"
    return number_text(term.value)


def working(terms: tuple[Term, ...], total: int) -> str:
    """A calculation on one line, read left to right: `20 (Red damage) × 0.8 (Suit resistance) = 16`."""
    parts = [
        f"{'→ ' if index and term.op == '=' else ''}{term_text(term)} ({term.label})"
        for index, term in enumerate(terms)
    ]
    return f"{' '.join(parts)} = {number_text(total)}"
