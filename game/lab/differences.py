"""What was changed between two versions of a fight, in a designer's words."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from game.lab.fields import FieldPlace, Fields, open_children
from game.scenario.scenario import Scenario
from systems.core.text import capitalized

# A longer value is not quoted.
_BRIEF = 24
_CAPITALS = ("hp", "sp", "mp", "lp", "pa", "ma", "av")


def differences(old: Scenario, new: Scenario) -> list[str]:
    """Such as `Kiln Hound: max moves 4 → 6`. The same change to several units is told once."""
    if old.rules != new.rules:
        return ["Another rule set"]
    before, after = Fields(old), Fields(new)
    found = [f"Added {name}" for unit, name in new.names.items() if unit not in old.names]
    found += [f"Removed {name}" for unit, name in old.names.items() if unit not in new.names]
    shared: dict[str, list[str]] = {}
    for unit in (unit for unit in new.names if unit in old.names):
        for change in _inside(before.units[unit], after.units[unit], ""):
            shared.setdefault(change, []).append(new.names[unit])
    for change, names in shared.items():
        found.append(f"{' and '.join(names) if len(names) < 3 else f'{len(names)} units'}: {change}")
    changes = [*_inside(before.header, after.header, ""), *_inside(before.statuses, after.statuses, "status")]
    found += [capitalized(change) for change in changes]
    if [unit for unit in old.names if unit in new.names] != [unit for unit in new.names if unit in old.names]:
        found.append("The units' order changed")
    return found


def _inside(old: FieldPlace, new: FieldPlace, label: str) -> Iterator[str]:
    before, after = open_children(old), open_children(new)
    for key in before | after:
        name = " ".join(
            w.upper() if w in _CAPITALS else w for w in f"{label} {key}".replace("_", " ").split()
        )
        if key in before and key in after:
            yield from _between(before[key], after[key], name)
        else:
            yield f"{name} {'added' if key in after else 'removed'}"


def _between(old: FieldPlace, new: FieldPlace, label: str) -> Iterator[str]:
    if old.value == new.value:
        return
    was, now = _brief(old.value), _brief(new.value)
    if label == "map":
        yield "map changed"
    # Gear that was swapped for other gear is one change, however many of its numbers differ.
    elif was and now and was != now:
        yield f"{label} {was} → {now}"
    elif _has_parts(old.value) and _has_parts(new.value):
        yield from _inside(old, new, label)
    else:
        yield f"{label} changed"


def _has_parts(value: Any) -> bool:
    return isinstance(value, BaseModel | dict | list)


def _brief(value: Any) -> str:
    """Empty if it cannot be said in a few letters."""
    if isinstance(value, BaseModel):
        words = getattr(value, "name", None) or ""
    elif isinstance(value, list) and value:
        words = "" if any(map(_has_parts, value)) else f"[{', '.join(map(str, value))}]"
    elif isinstance(value, bool):
        words = "yes" if value else "no"
    elif isinstance(value, float):
        words = f"{value:g}"
    else:
        words = "" if isinstance(value, dict) else "none" if value in (None, "", []) else str(value)
    return words if len(words) <= _BRIEF and words.isprintable() else ""
