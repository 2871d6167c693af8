"""Reads what the text of a passive or an action claims, and looks for it in a bout's events."""

import re
from functools import partial

from systems.core.text import titled

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "nine": "9"}
_NUMBERS |= {"second": "2", "third": "3", "fourth": "4", "a turn": "1 turn"}
_FOES = ("near", "far")
_SHARED = {"heat": "heat", "cut": "cuts", "cuts": "cuts"}
_TILES = {"snares": "snare", "webs": "web", "a wall of books": "book-wall"}
_STARTS = ("triggered", "attacked", "declared")
_ENDS = ("step-began", "turn-began", "turn-opened", "declared")

# When it happens and how far it reaches, as the keys that the words stand for.
_KEYS = {
    r"on each (?:(\w+) )?hit": lambda kind: {"when": "hit", "applies": kind},
    r"on every (\d) hit": lambda n: {"when": "hit", "every": n},
    r"when hurt": lambda: {"when": "hurt"},
    r"every (\d) time that it is hurt": lambda n: {"when": "hurt", "every": n},
    r"as (?:each|every (\d)) (\w+) (start|end)s": lambda n, span, at: {"when": f"{span}-{at}", "every": n},
    r"as the fight starts": lambda: {"when": "fight-start"},
    r"with each attack": lambda: {"when": "declare"},
    r"with each shot": lambda: {"when": "declare", "applies": "firearm"},
    r"with each (technique|spell|overdrive)": lambda kind: {"when": "declare", "applies": kind},
    r"in an? (overdrive|spell)": lambda kind: {"applies": kind},
    r"when healing, heals for (\d) less": lambda n: {"applies": "heal", "healing": -n},
    r"at (\d) (heat|cuts) or more": lambda n, name: {"if": {"counters": {name: n}}},
    r"at (\d+)% hp or less": lambda n: {"below": n},
    r"above (\d+)% hp": lambda n: {"if": {"above": {"self": n}}},
    r"from the front": lambda: {"hit_from": "front"},
    r"needs (\d) charges": lambda n: {"wind_up": n},
    r"up to (\d) squares away": lambda n: {"range": n},
    r"along (\d) squares": lambda n: {"shape": "pierce", "range": n},
    r"over 3 squares by 3, (\d) squares ahead": lambda n: {"shape": "blast", "range": n},
    r"across the 3 squares ahead": lambda: {"shape": "cleave"},
    r"3 squares wide and (\d) deep": lambda n: {"shape": "cleave", "range": n},
    r"a cone (\d) squares long": lambda n: {"shape": "cone", "range": n},
    r"all round, (\d) squares out": lambda n: {"shape": "burst", "range": n},
    r"charges up to (\d) squares for 1 move": lambda n: {"distance": n},
    r"hits (\d) foes": lambda n: {"targets": n},
    r"has (\d) action (more|fewer)": lambda n, way: {"actions": n if way == "more" else -n},
    r"rolls (\d) more di(?:ce|e)": lambda n: {"dice": n},
    r"gains (\d) more drive in each end phase": lambda n: {"drive": n},
    r"lose (\d+)% of the hp that its hit took": lambda n: {"reflects": n},
}
_MUST_BE_TOLD = (
    *("when", "every", "applies", "if", "below", "hit_from", "wind_up", "range", "shape", "targets"),
    *("actions", "dice", "drive", "reflects"),
)


def _event(kind, **fields):
    """Each field is a value, a tuple of those that will do, or a test."""

    def fits(value, wanted):
        if callable(wanted):
            return wanted(value)
        return value in wanted if isinstance(wanted, tuple) else value == wanted

    return lambda event: event["type"] == kind and all(fits(event.get(k), v) for k, v in fields.items())


def _of(amount):
    """Before any bonus or defence."""
    return lambda terms: terms[0]["value"] == amount


def _term(value):
    return lambda event: any(term["value"] == value for term in event.get("terms", ()))


def _harm(whom, amount, **fields):
    return _event("damaged", unit=whom, terms=_of(amount), **fields)


def _status(whom, name, **fields):
    return _event("status-gained", unit=_whom(whom), status=name, **fields)


def _row_status(whom, name, doubled, length):
    lasting = {"power": 2 if doubled else 1, "long": length == "the fight"}
    return _event("status-inflicted", unit=_whom(whom), status=name, **lasting)


def _shove(verb, squares, impact):
    """A dummy with its back to the wall goes nowhere, and takes the impact."""
    moved = _event("moved", unit=_FOES, manner=f"{verb}ed")
    return lambda event: (
        _harm(_FOES, impact, cause="impact")(event)
        or (moved(event) and 0 < abs(event["to"][0] - event["start"][0]) <= squares)
    )


def _whom(words):
    return "hero" if not words else "ally" if re.fullmatch(_PARTY, words) else _FOES


_PARTY = "the party|its holder and allies|other allies"
_WHOM = rf"({_PARTY}|the target|the attacker|each target|each|a foe|every foe|foes|them|it)"
_GETS = rf"(?:gains|gives {_WHOM})"

# What it does: the words, the effect that they tell of, and the event that shows it.
_DEEDS = (
    (r"deals (\d+) more with each hit", "", _term),
    (r"has (\d) more potency", "", _term),
    (r"has (\d) less potency", "potency", lambda n: _term(-n)),
    (r"rolls (\d+) lower to hit", "", lambda n: _term(-n)),
    (r"takes (\d) less physical or elemental", "", lambda n: _term(-n)),
    (r"takes (\d+)% less damage", "", lambda n: _term((100 - n) / 100)),
    (r"deals (\d+) (red|white)", "damage", lambda n, color: _harm(_FOES, n, damage=color)),
    (r"what stops it takes (\d+) red", "", lambda n: _harm(_FOES, n)),
    (r"takes (\d+) hp from", "damage", lambda n: _harm(_FOES, n, hp_change=-n)),
    (r"(?:takes|costs) (\d+) (?:red|hp)", "damage", lambda n: _harm("hero", n)),
    (
        rf"true strikes {_WHOM} for (\d+)(?: (fire|supreme))?",
        "true-strike",
        lambda _, n, kind: _harm(_FOES, n, damage=kind or "physical"),
    ),
    (r"costs (\d) sp", "drain", lambda n: _event("shaken", unit="hero", sp_change=-n)),
    (r"regains (\d) hp", "heal", lambda n: _event("restored", unit="hero", hp_change=n)),
    (r"regains (\d) sp", "soothe", lambda n: _event("restored", unit="hero", sp_change=n)),
    (rf"heals (?:{_PARTY}) by (\d)", "heal", lambda n: _event("restored", unit="ally", hp_change=n)),
    (r"adds (\d) (heat|cuts?)", "count", lambda n, name: _event("counted", name=_SHARED[name], change=n)),
    (r"spends (\d) (heat|cuts)", "count", lambda n, name: _event("counted", name=name, change=-n)),
    (r"pushes[a-z ]* (\d)[a-z ]* \(impact (\d+)\)", "push", partial(_shove, "push")),
    (r"pulls[a-z ]* (\d)[a-z ]* \(impact (\d+)\)", "pull", partial(_shove, "pull")),
    (r"changes places", "swap", lambda: _event("moved", unit="hero", manner="swapped")),
    (
        rf"slows {_WHOM} (\d)",
        "slow",
        lambda _, n: _event("marker-moved", unit=_FOES, places=(*range(1, n + 1),)),
    ),
    (
        rf"(?:is|leaves {_WHOM}) (\w+)( twice over)? for (\d) turns?",
        "status",
        lambda whom, name, twice, n: _status(whom, name, turns=n, **({"stacks": (2, 3)} if twice else {})),
    ),
    (rf"{_GETS} ([\w-]+)( ii)? for (the fight|this round)", "status", _row_status),
    (
        rf"{_GETS} a barrier of (\d+)",
        "barrier",
        lambda w, n: _event("ward-changed", unit=_whom(w), ward="barrier", value=n),
    ),
    (
        rf"{_GETS} a bubble of (\d+)",
        "bubble",
        lambda w, n: _event("ward-changed", unit=_whom(w), ward="bubble", value=n),
    ),
    (rf"{_GETS} (\d) drive", "drive", lambda w, n: _event("drive-changed", unit=_whom(w), change=n)),
    (
        rf"{_GETS} (\d) charges?",
        "charge",
        lambda w, n: _event("wound-up", unit=_whom(w), charges=lambda has: has >= n),
    ),
    (r"leaves ([a-z ]+) on the floor", "", lambda what: _event("tiles-changed", tile=_TILES.get(what, what))),
    (r"turns the floor into (\w+)", "tile", lambda what: _event("tiles-changed", tile=what)),
    # The hero is in front already, so this is only checked to be told.
    (r"dashes in", "dash", lambda: bool),
)


def _plain_words(text):
    text = re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: _NUMBERS[word[0]], text.lower())
    return text.replace("gives them", "gives the party") if "the party" in text else text


def _take(pattern, text):
    """The groups of each match, and the text without them."""
    found = [
        [int(g) if g and g.isdigit() else g for g in each.groups()] for each in re.finditer(pattern, text)
    ]
    return found, re.sub(pattern, "", text)


def _after_its_uses(name, events):
    is_its = False
    for event in events:
        if name == event.get("name" if event["type"] in _STARTS else "label"):
            is_its = True
        elif event["type"] in _ENDS:
            is_its = False
        if is_its:
            yield event


def untruths(key, part, events):
    """Whatever its text claims and it does not do, and whatever it does and its text leaves out."""
    name, text = part.get("name", titled(None, key)), _plain_words(part["text"])
    effects = part.get("effects", ())
    radii, text = _take(r" within (\d) squares?", text)
    if {n for (n,) in radii} != {each["radius"] for each in effects if "radius" in each}:
        yield "its radius"
    told = {}
    for pattern, keys in _KEYS.items():
        found, text = _take(pattern, text)
        told |= {k: v for groups in found for k, v in keys(*groups).items() if v is not None}
    yield from (f"its {k}" for k in {*told, *_MUST_BE_TOLD} if told.get(k) != part.get(k))
    # A passive with no moment is named in the sums that it changes.
    terms = [term for each in events for term in each.get("terms", ()) if term["label"] == name]
    seen = [*_after_its_uses(name, events), {"type": "", "terms": terms}]
    untold = {each["do"] for each in effects}
    for pattern, verb, shown_by in _DEEDS:
        found, text = _take(pattern, text)
        untold -= {verb} if found else set()
        yield from (
            f"no event shows its {verb or pattern} {groups}"
            for groups in found
            if not any(map(shown_by(*groups), seen))
        )
    yield from (f"its {verb} is not told" for verb in untold)
    if re.search(r"\d", text):
        yield f"an unread number in '{text}'"
