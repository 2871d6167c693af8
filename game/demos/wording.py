"""Values of any kind, compared and worded as a demo's author means them."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from game.scenario.validate.models import Entry
from systems.core.arithmetic import number_text
from systems.core.text import fold


def alike(wanted: Any, got: Any) -> bool:
    """Letter case is ignored, a table need only have the keys that matter, and a name is its entry."""
    if isinstance(got, Entry) and isinstance(wanted, str):
        names = (getattr(got, "id", None), got.name)
        return any(fold(name).replace(" ", "-") == fold(wanted).replace(" ", "-") for name in names if name)
    if isinstance(got, BaseModel):
        got = {field.alias or name: getattr(got, name) for name, field in type(got).model_fields.items()}
    if isinstance(wanted, Mapping) and isinstance(got, Mapping):
        return all(key in got and alike(value, got[key]) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(got, list):
        return len(wanted) == len(got) and all(map(alike, wanted, got))
    if isinstance(wanted, str):
        return fold(wanted) == (fold(got) if isinstance(got, str) else "none" if got is None else None)
    return bool(wanted == got) and isinstance(wanted, bool) == isinstance(got, bool)


def fits(wanted: Any, got: Any) -> bool:
    """As `alike`, but a list on one side alone stands for any of its items."""
    if isinstance(wanted, list) == isinstance(got, list):
        return alike(wanted, got)
    if isinstance(wanted, list):
        return any(alike(each, got) for each in wanted)
    return any(alike(wanted, each) for each in got)


def in_words(value: Any, names: Mapping[str, str] | None = None) -> str:
    """With `names`, a unit's id becomes its name."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return number_text(value) if abs(value) < 1e12 else "a huge number"
    if isinstance(value, list):
        return ", ".join(in_words(item, names) for item in value) or "none"
    if isinstance(value, Entry):
        return value.name or str(getattr(value, "id", "unnamed"))
    if isinstance(value, Mapping | BaseModel):
        return ", ".join(f"{key} {in_words(item, names)}" for key, item in dict(value).items())
    return "none" if value is None else (names or {}).get(str(value), str(value))
