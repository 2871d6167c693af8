"""Numbers as every view writes them."""


def signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"


def span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g}–{high:g}"
