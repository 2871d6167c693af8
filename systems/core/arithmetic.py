"""Numbers that carry their reasons."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from components.effects import Ratio

ROUNDED = "rounded down"


class Term(Struct, frozen=True, gc=False):
    """One line of a calculation. `=` starts it, or replaces the running value."""

    label: str
    op: Literal["=", "+", "x"]
    value: int | float


def plain(ratio: Ratio) -> int | float:
    whole, rest = divmod(ratio[0], ratio[1])
    return ratio[0] / ratio[1] if rest else whole


def total(terms: Iterable[Term]) -> int:
    """Of whole numbers that are only added or replaced."""
    value: float = 0
    for term in terms:
        value = value + term.value if term.op == "+" else term.value
    return int(value)


def scale(terms: list[Term], amount: int, label: str, times: int, over: int) -> int:
    """Multiply and round down, adding the terms that say so."""
    result, rest = divmod(amount * times, over)
    terms.append(Term(label, "x", plain((times, over))))
    if rest:
        terms.append(Term(ROUNDED, "=", result))
    return result


def number_text(value: float) -> str:
    return f"{round(value, 4):.12g}".replace("-", "−")


def term_text(term: Term) -> str:
    if term.op == "x":
        return f"× {number_text(term.value)}"
    if term.op == "+":
        return f"{'+' if term.value >= 0 else '−'} {number_text(abs(term.value))}"
    return number_text(term.value)


def working(terms: tuple[Term, ...], total: int) -> str:
    """A calculation on one line that holds as written: `20 (Red damage) × 0.8 (Suit resistance) = 16`."""
    text, value, is_sum = "", 0.0, False
    for term in terms:
        if term.op == "x" and is_sum:
            text = f"[{text}]"
        joint = "" if not text else " → " if term.op == "=" else " "
        text += f"{joint}{term_text(term)} ({term.label})"
        value = {"=": term.value, "+": value + term.value, "x": value * term.value}[term.op]
        is_sum = term.op == "+"
    exact = f"{number_text(round(value, 4))}, which counts as " if abs(value - total) > 1e-6 else ""
    return f"{text} = {exact}{number_text(total)}"
