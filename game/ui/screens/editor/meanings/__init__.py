"""What each key of a file means, for the editor's bottom bar.

A rule set's module has `KEYS`, and what it leaves out is in `shared`. A key is listed alone, or as
`holder.key` where it means something else inside that table or list; `unit` and `fight` are the two tops.
"""

from game.scenario.read.lines import Path
from game.ui.screens.editor.meanings import finisher, highroll, rows, shared, tempo, zobo

_KEYS = {
    "zobo": shared.KEYS | zobo.KEYS,
    "rows": shared.KEYS | rows.KEYS,
    "highroll": shared.KEYS | highroll.KEYS,
    "finisher": shared.KEYS | finisher.KEYS,
    "tempo": shared.KEYS | tempo.KEYS,
}


def meaning(rules: str, path: Path) -> str:
    """Explains a key that its table's model names, but not a list's item or a name that the file chose."""
    keys, key = _KEYS.get(rules, shared.KEYS), path[-1]
    # An item's number or id may stand between a key and its holder.
    holders = reversed(path[-3:-1]) if len(path) > 1 else ("fight",)
    names = (*(f"{holder}.{key}" for holder in holders), str(key))
    return next((keys[name] for name in names if name in keys), "")
