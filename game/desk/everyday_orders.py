"""Puts a player's everyday wording into the grid's notation, where it can mean only one thing."""

import re
from collections.abc import Collection
from contextlib import suppress

from systems.core.chat import split_orders
from systems.core.orders import OrderRefused, check_length
from systems.core.text import fold, shorten
from systems.zobo.notation import VERBS, parse

_WAY, _SQUARE = r"(?:up|down|left|right|north|south|east|west)", r"[a-z]{1,2}\d{1,3}"
_MOVE = r"(?:moves?|go|goes|walks?|runs?|steps?|heads?)"
_ATTACK = r"(?:attacks?|hits?|strikes?|swings?|shoots?)"
_I = r"(?:i(?:['’]ll| will| want to|['’]d like to)? )"
_NOTHING = (
    rf"{_I}?(?:pass|stay (?:put|still|here)|hold(?: position| still)?|do nothing|skip (?:my |this )?turn)"
)
# A line that opens so is meant as orders.
OPENING = re.compile(rf"{_NOTHING}\W*$|{_I}?{_MOVE} (?:to )?(?:{_WAY}|{_SQUARE})\b")
_MANNERS = re.compile(rf"^(?:please )?{_I}?|(?:^| )(?:please|pls|thanks|thank you|thx)$")
_JOINT = re.compile(r" (?:and then|and|then|&|/|-?>|→) ")
_USE = re.compile(rf"\b{_I}?uses? ")


def in_notation(text: str, square: str, abilities: Collection[str], names: Collection[str]) -> str:
    """Of a hero on a square, among units with these names. Raises OrderRefused for a target in an attack."""
    check_length(text)
    with suppress(OrderRefused):
        parse(text, lambda steps, to: ())
        return text
    given, own = split_orders(text, VERBS), tuple(f"{fold(name)} " for name in abilities)
    parts = [bare for order in given for part in _parted(order) if (bare := _MANNERS.sub("", part))]
    if len(parts) == 1 and re.fullmatch(_NOTHING, parts[0]):
        return "Pass"
    orders: list[str] = []
    for part in parts:
        # Alone, or on a line of its own, "right" may be only talk.
        goes_on = len(parts) > 1 and "\n" not in text and (not orders or orders[-1].startswith("move "))
        if not orders:
            part = re.sub(rf"^({_MOVE}) (?:from )?{square.lower()} to ", r"\1 to ", part)
        orders.append(part if f"{part} ".startswith(own) else _reworded(part, goes_on, names))
    return text if orders == given or not orders else ", ".join(orders)


def _parted(order: str) -> list[str]:
    """An ability's id may hold a joining word, so nothing after a Use is parted."""
    if not (use := _USE.search(order)):
        return _JOINT.split(order)
    return [*_JOINT.split(order[: use.start()]), f"use {order[use.end() :]}"]


def _reworded(order: str, goes_on: bool, names: Collection[str]) -> str:
    if goes_on and re.fullmatch(rf"{_WAY}(?: [x×*]? ?\d+)?|(?:to )?{_SQUARE}", order):
        return f"move {order}"
    if found := re.fullmatch(rf"{_MOVE} (.+)", order):
        rest = re.sub(r"^to ([a-z])-(\d+)$", r"to \1\2", found[1])
        if more := re.fullmatch(rf"to ({_SQUARE}) (.+)", rest):
            raise OrderRefused(f"'{shorten(more[2])}' follows {more[1].upper()}; send only the orders")
        if path := re.fullmatch(rf"(?:from )?({_SQUARE}) to ({_SQUARE})", rest):
            start, end = path[1].upper(), path[2].upper()
            raise OrderRefused(f"{start} is not where the turn starts; write only 'Move to {end}'")
        return f"move {rest}"
    if found := re.fullmatch(rf"{_ATTACK} (.+)", order):
        target = found[1].removeprefix("at ").removeprefix("the ")
        if re.fullmatch(_SQUARE, target) or any(f" {target} " in f" {fold(name)} " for name in names):
            raise OrderRefused("an attack takes a direction and not a target, as in 'Attack Right'")
        return f"attack {found[1]}"
    return order
