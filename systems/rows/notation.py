"""The order notation, read and written."""

import re
from functools import lru_cache

from components.rows import Order
from systems.core.chat import split_orders
from systems.core.orders import OrderRefused, check_length
from systems.core.ruleset import ScriptLine
from systems.core.text import fold, shorten, suggest

NAMED = ("overdrive", "quick", "use", "item")
PLAIN = ("reposition", "dash", "retreat", "hold", "forfeit", "skip")
VERBS = ("attack", *NAMED, "defend", *PLAIN)
_ALIASES = {"atk": "attack", "wait": "skip", "pass": ""}
_SPOKEN = (*VERBS, *_ALIASES)
# The orders after which a turn goes on.
OPENERS = ("dash", "retreat", "overdrive", "hold", "forfeit", "quick")

# No id holds a colon, so "lift" and "second" stay free for ids.
_CLAUSE = re.compile(r" (at|with|combo|by|lift:|second:)(?= |$)")
_COLON = re.compile(r" (lift|second) ?: ?")
# Where an id must come, "luck" and "protect" are ids.
_NOT_AN_ID = "".join(
    f"(?<!{lead})" for lead in (*(f"^{verb}" for verb in NAMED), " at", " and", " with", ":")
)
_FIRST = re.compile(r" (quicken|slow) first(?= |$)")
_REPLY = re.compile(_NOT_AN_ID + r"(?: (luck)((?:(?: ?[+-] ?| )\d+)*)(?= |$)| (protect) (\S+))")
_LUCK = re.compile(r"(?:luck ?)?([+-]?) ?(\d{1,4})")


@lru_cache(maxsize=4096)
def parse(text: str) -> Order:
    """One order. An empty one passes."""
    check_length(text)
    words = _COLON.sub(r" \1: ", ", ".join(split_orders(text, _SPOKEN))).rstrip()
    if "," in words:
        raise OrderRefused("give one order at a time: only a script's line holds a whole turn")
    if _REPLY.search(words):
        raise OrderRefused("luck and protect are answered when they come up; only a script gives them ahead")
    first = _FIRST.search(words)
    head, *rest = _CLAUSE.split(_FIRST.sub("", words))
    verb, _, name = head.partition(" ")
    verb = _ALIASES.get(verb, verb)
    clauses = {key: value.strip() for key, value in zip(rest[::2], rest[1::2], strict=True)}
    if verb == "attack" and name and "at" not in clauses:
        name, clauses["at"] = "", name
    if verb and verb not in VERBS:
        raise OrderRefused(f"'{shorten(words)}' is not an order{suggest(verb, VERBS)}")
    if len(clauses) < len(rest) / 2 or not all(clauses.values()):
        raise OrderRefused(
            "each of at, with, combo, by, lift: and second: is given once, with something after it"
        )
    distances = tuple(map(_distance, clauses["by"].split(" and "))) if "by" in clauses else ()
    by, each = (distances[0], ()) if len(distances) == 1 else (None, distances)
    takes = {"by"} if name else set()
    if verb == "defend" and name in ("", "quicken") and set(clauses) <= takes and not (first or each):
        return Order(verb, by=by, first=name or None)
    if verb in NAMED and not name:
        raise OrderRefused(f"{verb.title()} needs an id, as in '{verb.title()} ID at TARGET'")
    if (verb not in NAMED and name) or (verb not in (*NAMED, "attack") and (clauses or first)):
        raise OrderRefused(f"'{shorten(words)}' has words that {verb.title() or 'Pass'} does not take")
    targets = tuple(clauses["at"].split(" and ")) if "at" in clauses else ()
    if each and len(each) != len(targets):
        raise OrderRefused("'by' takes one distance, or one for each target")
    tool, combo = clauses.get("with"), clauses.get("combo")
    lifts = tuple(clauses["lift:"].split(" and ")) if "lift:" in clauses else ()
    return Order(
        verb, name or None, targets, tool, combo, by, first and first[1], each, lifts, clauses.get("second:")
    )


def _distance(text: str) -> int:
    if not (text.isdecimal() and len(text) < 5):
        raise OrderRefused(f"'by' takes a whole number of places, not '{shorten(text, 20)}'")
    return int(text)


@lru_cache(maxsize=4096)
def write(order: Order) -> str:
    words = [order.verb.title(), order.ability, order.first if order.verb == "defend" else None]
    words.append(f"at {' and '.join(order.targets)}" if order.targets else None)
    by = " and ".join(map(str, order.each)) or order.by
    clauses = (("with", order.tool), ("combo", order.combo), ("by", by))
    named = (("lift:", " and ".join(order.lifts) or None), ("second:", order.second))
    words += [f"{key} {value}" for key, value in (*clauses, *named) if value is not None]
    words.append(f"{order.first} first" if order.first and order.verb != "defend" else None)
    return " ".join(filter(None, words))


def can_name(name: str) -> bool:
    """Whether an id is still read as itself wherever it stands in an order."""
    order = Order("use", name, (name, name), name.rstrip(" ."))
    try:
        return parse(write(order)) == order
    except OrderRefused:
        return False


@lru_cache(maxsize=64)
def parse_luck(text: str) -> int:
    """The LP to spend, negative to lower the roll."""
    words = fold(text).replace("−", "-").rstrip(".")
    if not words:
        return 0
    if not (found := _LUCK.fullmatch(words)):
        raise OrderRefused("luck is a number of LP with its sign, as in 'luck -2'")
    return int(found[1] + found[2])


def split_line(line: str) -> ScriptLine:
    check_length(line)
    parts: list[tuple[str, list[tuple[str, str]]]] = []
    for part in split_orders(line, _SPOKEN):
        if parts and parse(parts[-1][0]).verb not in OPENERS:
            last = parse(parts[-1][0]).verb or "pass"
            raise OrderRefused(
                "Reposition is a line of its own" if last == "reposition" else f"{last.title()} ends the turn"
            )
        replies = []
        for found in _REPLY.finditer(part):
            if found[3]:
                replies.append(("protect", found[4]))
            elif amounts := re.findall(r"[+-]? ?\d+", found[2]):
                replies += [("luck", f"luck {parse_luck(amount):+}") for amount in amounts]
            else:
                parse_luck("luck")
        order = _REPLY.sub("", part)
        parse(order)
        parts.append((order, [reply for reply in replies if reply[1] != "luck +0" or len(replies) > 1]))
    return parts
