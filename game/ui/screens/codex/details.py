"""An entry's numbers. A catalog's is given to a unit in a small fight, and read off that unit's sheet."""

from collections.abc import Sequence
from functools import cache

from game.battle import Battle
from game.load.scenario import load_document
from game.ui.battle.shared.numbers import signed
from game.ui.kit.page import Passage
from game.ui.screens.codex.entries import Entry
from game.ui.screens.codex.names import MOD, RULE, TILE
from game.ui.screens.codex.readers import reader
from game.ui.screens.codex.readers.base import SAMPLE_UNIT, Table
from game.ui.screens.codex.readers.zobo import shipped_tiles

_UNTILED = ("id", "name", "text", "figure", "shape")
_LABELS = {"cos": "to hit", "color": "colour"}
# The numbers of these kinds are added to a unit's own.
_CHANGES = ("gift", "gear", "class", "race", "attribute", "status")


def _sheet(rules: str, side: str, keys: Table, needed_units: Sequence[Table] = ()) -> list[Passage]:
    if (read := reader(rules).sheet) is None:
        return []
    others = [{"id": f"other-{each}", "side": each} for each in ("player", "enemy") if each != side]
    document = {"rules": rules, "unit": [{**keys, "id": SAMPLE_UNIT, "side": side}, *others, *needed_units]}
    with Battle(load_document(document, "codex", "the codex"), 0, advance=False) as battle:
        return list(read(battle.observe(None)))


@cache
def _bare_sheet(rules: str) -> list[Passage]:
    return _sheet(rules, "player", {})


def _without_its_text(line: Passage, entry: Entry) -> Passage:
    if not (entry.text and line.text.startswith(entry.text)):
        return line
    rest = line.text.removeprefix(entry.text).strip().removeprefix("(").removesuffix(")")
    return line._replace(text=rest, lead="In full" if line.lead == entry.name else line.lead)


@cache
def passages(entry: Entry) -> list[Passage]:
    if entry.kind in (RULE, MOD):
        return [Passage(text, lead=lead) for lead, text in entry.rows]
    if entry.kind == TILE:
        return [Passage(each.text, lead=each.name) for each in shipped_tiles()[entry.key].passives]
    rules = entry.rules[0]
    reading = reader(rules)
    needed_units = reading.needed_units(entry.table)
    if entry.figure:
        lines = _sheet(rules, entry.side, {"from": entry.key}, needed_units)
    elif keys := reading.unit_with(entry.kind, entry.key):
        bare = _bare_sheet(rules)
        usual = {line.lead for line in bare}.difference(reading.notable_lines) | {""}
        lines = [
            line
            for line in _sheet(rules, "player", keys, needed_units)
            if line not in bare and line.lead not in usual and not line.lead.startswith(("Level ", "Weight "))
        ]
    else:
        lines = []
    lines = [_without_its_text(line, entry) for line in lines]
    # What only says which slot it is in adds nothing to the tiles.
    return [line for line in lines if line.text and (entry.kind not in _CHANGES or line.lead != "In full")]


def tiles(entry: Entry) -> list[tuple[str, str]]:
    """Its plain values, each with a label."""
    if entry.kind in (RULE, MOD) or entry.figure:
        return []
    found = (
        [("effect", "Harmful" if entry.table.get("harmful", True) else "Helpful")]
        if entry.kind == "status"
        else []
    )
    for key, value in entry.table.items():
        label = _LABELS.get(key, key.replace("_", " "))
        if isinstance(value, bool):
            if key != "harmful":
                found.append((label, "Yes" if value else "No"))
        elif isinstance(value, int) and entry.kind in _CHANGES and key not in ("every", "stacks"):
            found.append((label, signed(value)))
        elif isinstance(value, int | float):
            found.append((label, f"{value:g}".replace("-", "−")))
        elif isinstance(value, str) and key not in _UNTILED:
            found.append((label, value.replace("-", " ").title() if value[:1].isalpha() else value))
    return found
