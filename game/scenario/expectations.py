"""The `[expect]` table: checked for sense on loading, and against the result after a run."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from msgspec import json

from game.errors import Mistake
from game.scenario.read.lines import Path
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import Subject, dotted
from systems.core.text import fold, shorten, suggest

SHARED_KEYS = ("rules", "winner", "events", "hash", "units", "bonus", "counters")
# Characters of a value in a message, and how many of them come before the first that differs.
MOST_SHOWN, LEAD_IN = 80, 20


def check_keys(
    subject: Subject,
    expect: Mapping[str, Any],
    keys: Sequence[str],
    unit_keys: Sequence[str],
    ids: Collection[str],
) -> None:
    def known(path: Path, table: Any, choices: Collection[str], noun: str) -> list[str]:
        if not isinstance(table, dict):
            subject.flag(path, f"{dotted(path)} must be a table, as in units.ID = {{ hp = 9 }}")
            return []
        for key in table:
            if key not in choices:
                subject.flag((*path, key), f"{dotted((*path, key))} is not {noun}{suggest(key, choices)}")
        return [key for key in table if key in choices]

    known(("expect",), expect, (*SHARED_KEYS, *keys), "part of the result")
    units = expect.get("units", {})
    for unit in known(("expect", "units"), units, ids, "a unit"):
        known(("expect", "units", unit), units[unit], unit_keys, "part of a unit's result")


def unmet(scenario: Scenario, result: Mapping[str, Any]) -> list[Mistake]:
    mistakes = []
    for difference in differences(scenario.header.expect, result, loose=True):
        path, wanted, got = contrast(*difference, loose=True)
        problem = f"{dotted(path)} is {got}, but the file expects {wanted}"
        mistakes.append(scenario.mistake(("expect", *path), problem))
    return mistakes


def differences(
    wanted: Any, got: Any, loose: bool = False, path: Path = ()
) -> Iterator[tuple[Path, Any, Any]]:
    """Where `got` differs from the keys that `wanted` has. With `loose`, letter case is ignored."""
    if isinstance(wanted, Mapping) and isinstance(got, Mapping):
        for key in wanted:
            yield from differences(wanted[key], got.get(key), loose, (*path, key))
    elif not (_alike(wanted, got) if loose else wanted == got):
        yield path, wanted, got


def _alike(wanted: Any, got: Any) -> bool:
    if isinstance(wanted, str) and isinstance(got, list):
        wanted = wanted.split()
    if isinstance(wanted, list) and isinstance(got, list):
        return len(wanted) == len(got) and not any(
            any(differences(a, b, loose=True)) for a, b in zip(wanted, got, strict=True)
        )
    if isinstance(wanted, str):
        # TOML has no null.
        return fold(wanted) == fold(got) if isinstance(got, str) else got is None and fold(wanted) == "none"
    return bool(wanted == got) and isinstance(wanted, bool) == isinstance(got, bool)


def contrast(path: Path, wanted: Any, got: Any, loose: bool = False) -> tuple[Path, str, str]:
    """A difference as two short texts. Long values are narrowed to the first part that differs."""
    if max(len(_show(wanted)), len(_show(got))) <= MOST_SHOWN:
        return path, _show(wanted), _show(got)
    if loose and isinstance(wanted, str) and isinstance(got, list):
        wanted = wanted.split()
    if isinstance(wanted, Mapping) and isinstance(got, Mapping):
        for inner in differences(wanted, got, loose, path):
            return contrast(*inner, loose)
    if isinstance(wanted, list | tuple) and isinstance(got, list | tuple):
        for index, (one, other) in enumerate(zip(wanted, got, strict=False)):
            if any(differences(one, other, loose)):
                return contrast((*path, index), one, other, loose)
        if len(wanted) != len(got):
            end = min(len(wanted), len(got))
            first, second = (_cut(_show(side[end])) if side[end:] else "nothing" for side in (wanted, got))
            return (*path, end), first, second
    first, second = _show(wanted), _show(got)
    letters = zip(*(text.lower() if loose else text for text in (first, second)), strict=False)
    shared = next((index for index, (one, other) in enumerate(letters) if one != other), 0)
    return path, _cut(first, shared - LEAD_IN), _cut(second, shared - LEAD_IN)


def _cut(text: str, start: int = 0) -> str:
    return shorten(f"…{text[start:]}" if start > 0 else text, MOST_SHOWN)


def _show(value: Any) -> str:
    try:
        return json.encode(value).decode()
    except ValueError:
        return "a huge number"
