"""Ways to damage text, and the values of a parsed file."""

import json
import math
import re
from copy import deepcopy

NUMBERS = [0, 1, -1, 2, 20, 21, 99, 100, 101, 1000, 9999, 10**6, 10**6 + 1, 2**63, -(2**63), 10**40]
FRACTIONS = [0.5, -0.0, 1e-320, 1e308, 0.1 + 0.2, math.inf, math.nan]
# Digits that are not ASCII, letters that grow when they are folded, and characters that are not shown.
ODD = [*"²٣１−×İßﷺ\u0301\u202e\u200b\x00\x1b\n\t\ud800", "😀"]
WORDS = ["", " ", "x", "1d6", "100d9999+999999", "d0", "a" * 41, "x.png", "at", "a and b", "{0}", "%s", *ODD]
SHAPES = [True, False, None, [], [0], [1, 1], [99, 99], ["x"], [{}], [[]], {}, {"x": 1}, {"from": "x"}]
MARKS = [*"\"'[]{}=.,:#\\+-* ", '"""', "[[", "\r"]
KEYS = [
    "from", "weapon", "gifts", "suit", "start", "script", "size", "summoned", "shape", "hero", "expect",
    "class", "abilities", "combo", "amount", "potency", "id", "rules", "gear", "passives", "mix", "pictures",
    "catalogs", "figure", "rolls", "house", "arrives", "unit", "status", "options", "knob", "caption", "lent",
]  # fmt: skip
_TOKEN = re.compile(r"\w+|\W")


def garbled(text, rng, words=()):
    """With a few of its words and marks lost, repeated, or swapped for others."""
    tokens = _TOKEN.findall(text) or [""]
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(tokens))
        match rng.randrange(8):
            case 0:
                tokens[at] = ""
            case 1:
                tokens = tokens[: at + 1]
            case 2:
                tokens[at] = ("".join(tokens[at : at + 4]) * rng.choice([2, 30, 900]))[:20_000]
            case 3:
                tokens[at] = str(rng.choice(NUMBERS))
            case 4:
                tokens.insert(at, rng.choice([*ODD, *MARKS]))
            case 5:
                tokens.insert(at, f" {rng.choice(words or tokens)} ")
            case _:
                tokens[at] = rng.choice(words or tokens)
    return "".join(tokens)


def _slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _slots(node[key])


def _like(value, others, rng):
    """Of the same kind, so that it often passes the first checks and reaches the later ones."""
    if type(value) in (int, float):
        return rng.choice([*NUMBERS, *FRACTIONS[: 7 if type(value) is float else 1]])
    if isinstance(value, list) and rng.random() < 0.5:
        return value * rng.choice([0, 2, 20])
    if isinstance(value, str) and rng.random() < 0.3:
        return garbled(value, rng)
    return rng.choice([other for other in others if type(other) is type(value)])


def reshaped(document, rng):
    """A copy with one to three values lost, added, moved or changed."""
    document = deepcopy(document)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        if not (slots := list(_slots(document))):
            break
        (holder, key), (lender, lent) = rng.choice(slots), rng.choice(slots)
        anything = rng.choice([*NUMBERS, *FRACTIONS, *WORDS, *SHAPES * 2])
        match rng.randrange(8):
            case 0:
                del holder[key]
            case 1:
                holder[key] = deepcopy(anything)
            case 2 if isinstance(holder, dict):
                holder[rng.choice([*KEYS, *WORDS])] = deepcopy(anything)
            case 3 if isinstance(holder, dict):
                holder[str(lent)] = deepcopy(lender[lent])
            case _:
                holder[key] = deepcopy(_like(holder[key], [each[at] for each, at in slots], rng))
    return document


def as_bytes(text):
    return text.encode(errors="surrogatepass")


def as_json(document):
    return json.dumps(document, separators=(",", ":")).encode()


def as_toml(document):
    """Written here because a TOML library refuses to write what is wrong."""
    return as_bytes("\n".join(f"{_toml(key)}={_toml(value)}" for key, value in document.items()))


def _toml(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{_toml(key)}={_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_toml, value)) + "]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def damaged(text, document, write, rng):
    """A file with a change to its values, to its text, or to how it is encoded."""
    if (how := rng.random()) < 0.75:
        return write(reshaped(document, rng))
    if how < 0.95:
        return as_bytes(garbled(text, rng))
    data = bytearray(text.encode(rng.choice(["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])))
    data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)
