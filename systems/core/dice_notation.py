"""Reads an amount as a book prints it: `7`, `2d6+3`, `9 + 2d6 − 1d4`, `d%` or `4d6kh3`."""

import re
from typing import Any

from components.effects import Amount, Pool
from systems.core.amounts import dice_range
from systems.core.text import fold

MAX_SIDES, MAX_LENGTH = 9999, 200
# What keeps exact odds quick: how far apart mixed dice's totals lie, and the faces of dice that drop some.
MAX_MIXED_RANGE, MAX_KEPT_FACES = 1000, 200
_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—―", "-"))
_TERM = re.compile(r"(\+?-|\+?)(?:(\d*)d(\d+|%)(?:k([hl]?)(\d*))?|(\d+))(?=[+-]|$)")


def _plain(text: str) -> str:
    return fold(text).translate(_DASHES).replace(" ", "")


def whole_number(value: Any) -> int | None:
    """The number, if it is a whole one, in quotes or not."""
    if isinstance(value, str) and len(value) <= MAX_LENGTH and re.fullmatch(r"[+-]?\d+", _plain(value)):
        # Digits with a space between them are not one number.
        return None if re.search(r"\d\s+\d", value) else int(_plain(value))
    return value if type(value) is int else None


def read_dice(value: Any) -> Amount | None:
    """None unless it is a sum with dice in it. Without any, "3-8" is more likely meant as a range."""
    if not isinstance(value, str) or len(value) > MAX_LENGTH:
        return None
    text, start, flat, pools = _plain(value), 0, 0, []
    while start < len(text):
        if not (found := _TERM.match(text, start)):
            return None
        signs, dice, sides, end, kept, constant = found.groups()
        start, sign = found.end(), -1 if "-" in signs else 1
        if constant:
            flat += sign * int(constant)
        else:
            number = int(dice or 1)
            keeps = number if end is None else int(kept or 1)
            pools.append(Pool(number, 100 if sides == "%" else int(sides), keeps, end == "l", sign))
    return Amount(flat, tuple(pools)) if pools else None


def problem_with(amount: Amount) -> str:
    for pool in amount.pools:
        if not pool.number:
            return "a term has no dice"
        if not 1 <= pool.sides <= MAX_SIDES:
            return f"a die has 1 to {MAX_SIDES} sides"
        if not 1 <= pool.kept <= pool.number:
            return f"of {pool.number} dice, keep 1 to {pool.number}"
        if pool.kept < pool.number and pool.number * pool.sides > MAX_KEPT_FACES:
            return f"dice of which some are dropped have at most {MAX_KEPT_FACES} faces in all, as 10d20 has"
    low, high = dice_range(amount)
    if len(amount.pools) > 1 and high - low > MAX_MIXED_RANGE:
        return f"the lowest and highest totals of mixed dice lie at most {MAX_MIXED_RANGE} apart"
    if amount.flat + high < 0 and any(pool.sign < 0 for pool in amount.pools):
        return "it is always under 0"
    return ""
