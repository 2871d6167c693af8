"""How a run went, as numbers and a few words with plain labels. The most telling come first."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from game.demos.demo import Take
from game.demos.table import RESULT, UNDECIDED
from game.demos.turns import ENDINGS, turn_headings
from game.demos.wording import in_words
from game.history.branch import Branch
from systems.core.text import fold

Outcome = dict[str, float | str]
Fields = Mapping[str, Any]
_NTH = ("First", "Second", "Third", "Fourth")


class Fact(NamedTuple):
    label: str
    value: float | str
    # What a caption would have to name to be about it: a type of event, or a key of the result.
    topic: str


# By type of event: a label, and the field that is added up under it. With no field, the events are counted.
_SUMS = {
    "damaged": ("Damage to {unit}", "amount"),
    "restored": ("Recovered by {unit}", "amount"),
    "shaken": ("SP shaken out of {unit}", "sp_change"),
    "marker-moved": ("Places that {unit} is moved", "places"),
    "wait-changed": ("Change to {unit}'s wait", "change"),
    "terrain-hit": ("Damage to the terrain", "amount"),
    "spawned": ("Newcomers", ""),
    "turn-opened": ("{unit}'s turns", ""),
    "attacked": ("{unit}'s attacks", ""),
    "fizzled": ("{unit}'s attacks that fizzle", ""),
    "moved": ("{unit}'s moves", ""),
    "blocked": ("{unit}'s moves that are blocked", ""),
    "collided": ("{unit}'s collisions", ""),
    "terrain-broke": ("Squares broken", ""),
    "tile-triggered": ("Tiles set off", ""),
    "tiles-changed": ("Changes to the ground", ""),
    "critical": ("Criticals on {unit}", ""),
    "finisher-called": ("{unit}'s Finishers", ""),
}
# By type of event: labels, and the field of which the first few values are given under each.
_SERIES = {
    "aimed": {"{unit}'s {nth}attack": "hit", "{unit}'s {nth}chance to hit, in %": "percent"},
    "checked": {"{unit}'s {nth}check": "outcome", "{unit}'s {nth}roll": "roll"},
    "damaged": {"{Nth}hit on {unit}": "amount"},
    "status-gained": {"{unit}'s {nth}status": "name"},
    "status-inflicted": {"{unit}'s {nth}status": "name"},
    "speed-changed": {"{unit}'s {nth}new Speed": "speed"},
}
_OF_A_UNIT = {
    "state": "{unit} ends up",
    "base_av": "{unit}'s Base AV",
    "actions": "{unit}'s actions a turn",
    "level": "{unit}'s level",
    "at": "{unit}'s last square",
    **{key: f"{{unit}}'s {key} at the end" for key in ("row", "statuses", "charges", "ammo", "phase")},
}
_WORDS = {"ok": "standing", "dead": "fallen", True: "hits", False: "misses"}
_UNTOLD = ("attacks", "items")


def take_outcome(take: Take) -> Outcome:
    """What the captions put numbers to comes first."""
    branch = Branch(take.scenario, take.seed)
    branch.play_these(take.answers)
    told, stopped_at = set[str](), set[str]()
    for caption in take.scenario.header.caption:
        stopped_at.add(caption.on)
        for name in re.findall(r"\{([^{}:]*)", fold(caption.text)):
            root, *keys = name.split(".")
            told.update(keys if root == "result" else () if keys or root.startswith("knob") else [caption.on])

    def rank(fact: Fact) -> int:
        return 0 if fact.topic in told else 1 if fact.topic in (*stopped_at, "winner", "state") else 2

    facts = [*_whole(branch), *_details(branch)]
    return {fact.label: fact.value for fact in sorted(facts, key=rank) if fact.topic != "sides"}


def branch_outcome(branch: Branch) -> Outcome:
    return {fact.label: fact.value for fact in (*_whole(branch), *_details(branch))}


def _whole(branch: Branch) -> Iterator[Fact]:
    yield Fact(RESULT, ENDINGS.get(branch.winner or "", UNDECIDED), "winner")
    _, ours, theirs = branch.strengths[-1]
    yield Fact("Player side's HP at the end", ours, "sides")
    yield Fact("Enemy side's HP at the end", theirs, "sides")
    if headings := turn_headings(branch):
        yield Fact(f"{branch.lines[headings[0]].text.split()[0]}s played", len(headings), "length")


def _details(branch: Branch) -> Iterator[Fact]:
    events: list[Fields] = msgspec.to_builtins(branch.events)
    yield from _sums(events, branch.names)
    turn, changed = 0, 0
    for event in events:
        turn += event["type"] == "turn-began"
        changed = turn if event["type"] == "tiles-changed" else changed
    if changed:
        yield Fact("The last turn in which the ground changes", changed, "tiles-changed")
    if not branch.has_recorded_tail:
        with branch.at_end() as battle:
            yield from _ends(battle.result(), branch)
    yield from _series(events, branch.names)


def _sums(events: Sequence[Fields], names: Mapping[str, str]) -> Iterator[Fact]:
    for kind, (label, field) in _SUMS.items():
        sums = Counter({label.format(unit=name): 0 for name in names.values()})
        for event in (event for event in events if event["type"] == kind):
            sums[label.format(unit=names.get(event.get("unit", "")))] += event[field] if field else 1
        for words, total in sums.items():
            yield Fact(words, abs(total) if kind in ("shaken", "marker-moved") else total, kind)


def _series(events: Sequence[Fields], names: Mapping[str, str]) -> Iterator[Fact]:
    seen = Counter[tuple[str, str]]()
    for event in events:
        if (kind := event["type"]) in _SERIES and (number := seen[kind, event["unit"]]) < len(_NTH):
            seen[kind, event["unit"]] += 1
            nth = f"{_NTH[number]} "
            for label, field in _SERIES[kind].items():
                words = label.format(unit=names[event["unit"]], nth=nth.lower(), Nth=nth)
                yield Fact(
                    words, _percent(event) if field == "percent" else _plain(event[field], names), kind
                )


def _percent(aimed: Fields) -> float:
    share = aimed["chance"] / aimed["sides"] if aimed["sides"] else aimed["hit"]
    return round(100 * min(1.0, max(0.0, float(share))))


def _ends(result: Fields, branch: Branch) -> Iterator[Fact]:
    names, units = branch.names, result["units"]
    for key in dict.fromkeys(key for unit in units.values() for key in unit if key not in _UNTOLD):
        bar = key.upper() if len(key) == 2 else key.replace("_", " ").capitalize()
        label = _OF_A_UNIT.get(key, "{unit}'s {bar} at the end")
        topic = f"{key}-changed" if key in ("mana", "morale", "drive") else key
        # Those who were spawned are not in every run.
        for unit in branch.scenario.names:
            if (value := units[unit].get(key)) is not None:
                words = f"({in_words(value)})" if key == "at" else _plain(value, {})
                yield Fact(label.format(unit=names[unit], bar=bar), words, topic)
    for number, order in enumerate(result.get("turns", ())[:3], 1):
        yield Fact(f"Who acts in round {number}", in_words(order, names), "turns")
    if "order" in result:
        yield Fact("The order at the end", in_words(result["order"], names), "order")
    for number, steps in enumerate(result.get("steps", ())[:3], 1):
        yield Fact(f"Steps in turn {number}", steps, "steps")
    for name, value in result.get("counters", {}).items():
        yield Fact(f"{name.capitalize()} counted", value, "counters")
    for side, tokens in result.get("momentum", {}).items():
        yield Fact(f"{side.title()} side's Momentum", in_words(tokens), "momentum")
    for key, label in {"drops": "Drops", "exp": "EXP", "gold": "Gold"}.items():
        if rewards := result.get("rewards"):
            yield Fact(label, _plain(rewards[key], names), "rewards")


def _plain(value: Any, names: Mapping[str, str]) -> float | str:
    if isinstance(value, bool | str) and value in _WORDS:
        return _WORDS[value]
    return value if isinstance(value, int | float) else in_words(value, names)
