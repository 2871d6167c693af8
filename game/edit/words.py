"""Keys and values in a few words."""

from typing import Any

from game.load.catalog import BASE
from systems.core.text import capitalized

_ABBREVIATIONS = ("hp", "sp", "mp", "lp", "pa", "ma", "av", "id", "exp", "npc")
_LABELS = {BASE: "Based on", "dealt": "Damage dealt", "taken": "Damage taken"}


def label_of(key: str) -> str:
    words = key.replace("_", " ").replace("-", " ").split()
    label = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in words)
    return _LABELS.get(key) or capitalized(label)


def shown(value: Any) -> str:
    """A value in a few words."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    if isinstance(value, dict):
        if name := value.get("name") or value.get("id") or value.get("text"):
            return shown(name)
        named = (
            label_of(key) if isinstance(v, dict | list) else f"{key} {shown(v)}" for key, v in value.items()
        )
        return ", ".join(named)
    return (
        "" if value is None else " ".join("".join(c if c.isprintable() else " " for c in str(value)).split())
    )
