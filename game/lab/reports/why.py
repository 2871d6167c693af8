"""The part of a summary that says why: endings, what came about, damage, and when fights were decided."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from components.objectives import Trigger
from components.units import Side
from game.lab.estimates import quantile
from game.lab.readers import Reader
from game.lab.tally import WINNERS, Tally
from game.lab.why.damage import KINDS
from game.lab.why.endings import named_goals
from game.lab.why.passives import signs_of
from systems.core.text import count
from systems.objectives.base import Words, clause
from systems.objectives.countdowns import has_own_name

Data = dict[str, Any]


def spread(counts: Mapping[int, int], reader: Reader) -> Data:
    """Of some numbers of rounds."""
    return {
        "in": f"{reader.round_word}s",
        "mean": round(sum(value * times for value, times in counts.items()) / sum(counts.values()), 2),
        "min": min(counts),
        **{key: quantile(counts, share) for key, share in (("p10", 0.1), ("median", 0.5), ("p90", 0.9))},
        "max": max(counts),
        "counts": {str(value): counts[value] for value in sorted(counts)},
    }


def why(tally: Tally, reader: Reader, units: Mapping[str, str]) -> Data:
    """`units` has, for each row of the summary, the id under which the reader knows such a unit."""
    happenings = [
        {"kind": kind, "unit": row or None, "id": key, "name": name}
        | {"times": tally.happened[kind, row, key], "fights": tally.happened_in[kind, row, key]}
        for kind, row, key, name in _what_may_happen(tally, reader, units)
    ]
    return {
        "endings": _endings(tally, reader),
        "decided": spread(tally.decided, reader) if tally.decided else None,
        "happenings": happenings,
        "damage": {kind: found for kind in KINDS if (found := _damage(tally, kind))},
    }


def _endings(tally: Tally, reader: Reader) -> list[Data]:
    """By winner, the commonest first. A win or a loss that ended no fight is there too."""
    texts = {name: goal.text for name, goal in named_goals(reader)}
    seen = {cause for _, causes in tally.endings for cause in causes}
    never = [("player" if name.startswith("win") else "enemy", (name,)) for name in texts if name not in seen]
    texts |= {
        "monsters-down": "All monsters down",
        "heroes-down": "All heroes down",
        "escaped": "Heroes escaped",
        "round-limit": f"The {reader.round_word} limit",
        "mod": "A mod's own rule",
    }
    endings = sorted(
        [*tally.endings, *never], key=lambda end: (WINNERS.index(end[0]), -tally.endings[end], end)
    )
    return [
        {"winner": winner, "causes": list(causes), "text": " + ".join(texts[cause] for cause in causes)}
        | {"fights": tally.endings[winner, causes]}
        for winner, causes in endings
    ]


def _trigger_name(trigger: Trigger, number: int, reader: Reader) -> str:
    """A number alone would send its designer counting through the file."""
    if has_own_name(trigger, number):
        return trigger.name
    words = Words(turn=reader.round_word)
    when = f"every {count(trigger.every, words.turn)}" if trigger.every else clause(trigger.conditions, words)
    return f"{trigger.name} ({when})" if when else trigger.name


def _what_may_happen(
    tally: Tally, reader: Reader, units: Mapping[str, str]
) -> Iterator[tuple[str, str, str, str]]:
    """Each one's key in a tally, and its name."""
    objectives = reader.objectives
    yield from (("bonus", "", goal.id, goal.text) for goal in objectives.goals if goal.kind == "bonus")
    yield from (
        ("trigger", "", str(n), _trigger_name(each, n, reader))
        for n, each in enumerate(objectives.triggers, 1)
    )
    for row, unit in units.items():
        yield from (("phase", row, str(number), f"Phase {number}") for number in reader.phases(unit))
    drawn = set("".join(reader.grid))
    for tile in reader.tiles:
        if tile.passives and (tile.mark in drawn or tally.happened["laid", "", tile.id]):
            yield "tile", "", tile.id, tile.name
    for row, unit in units.items():
        yield from (("passive", row, name, name) for name in signs_of(reader.passives[unit]).every)


def _damage(tally: Tally, kind: str) -> Data:
    """Means for a fight. Empty if there was none of this kind."""
    sides: Counter[str] = Counter()
    names: Counter[str] = Counter()
    for (of_kind, name, side), amount in tally.damage.items():
        if of_kind == kind:
            sides[side] += amount
            names[name] += amount
    if not sides:
        return {}
    largest = sorted(filter(None, names), key=lambda name: (-names[name], name))
    return {
        "mean": round(sides.total() / tally.battles, 2),
        "share": round(sides.total() / tally.damage.total(), 4),
        "taken_by": {side: round(sides[side] / tally.battles, 2) for side in get_args(Side)},
        "from": {name: round(names[name] / tally.battles, 2) for name in largest},
    }
