"""The `[expect]` table: checked for sense on loading, and against the result after a run."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from msgspec import json

from game.scenario.lines import Path
from game.scenario.mistakes import Mistake
from game.scenario.scenario import Scenario
from game.scenario.validation import Subject, dotted
from systems.core.orders import fold, shorten, suggest

SHARED_KEYS = ("rules", "winner", "events", "hash", "units")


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
    return [
        scenario.mistake(
            ("expect", *path), f"{dotted(path)} is {_show(got)}, but the file expects {_show(wanted)}"
        )
        for path, wanted, got in differences(scenario.header.expect, result, loose=True)
    ]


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


def _show(value: Any) -> str:
    try:
        return shorten(json.encode(value).decode(), 200)
    except ValueError:
        return "a huge number"
