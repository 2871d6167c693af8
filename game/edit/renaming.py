"""Giving something another id, wherever the file uses it."""

from pydantic import TypeAdapter, ValidationError

from game.edit import changes
from game.edit import toml_text as toml
from game.edit.nodes import node_at
from game.edit.revision import Revision
from game.edit.toml_text import dig
from game.edit.uses import COUNTERS, Thing, counters, namesakes, thing_at, uses
from game.load.catalog import PHASES
from game.scenario.art.figures import STAND_INS
from game.scenario.read.lines import Path
from game.scenario.validate.fields import Id
from game.scenario.validate.validation import plain
from systems.core.text import fold


def ids_beside(fight: Revision, path: Path) -> list[str]:
    """Those that a new item of a list or of a table of named things cannot have."""
    if path == (COUNTERS,):
        return counters(fight)
    if len(path) == 1 and path[0] in fight.format.entries:
        return fight.catalog.ids(str(path[0]))
    group = fight.value(path)
    if isinstance(group, list):
        return [fold(str(dig(item, ("id",)))) for item in group]
    return list(group) if isinstance(group, dict) else []


def why_not_id(fight: Revision, group: Path, typed: str) -> str:
    if not (key := fold(typed)):
        return "type a name"
    try:
        TypeAdapter(Id).validate_python(key)
    except ValidationError as error:
        return f"it {error.errors()[0]['ctx']['error']}"
    return f"'{key}' is taken" if key in ids_beside(fight, group) else ""


def why_not_renamed(fight: Revision, path: Path, typed: str) -> str:
    thing = thing_at(fight, path)
    if fold(typed) == thing.id:
        return ""
    if refusal := why_not_id(fight, thing.path[:-1] if _is_key(fight, thing) else thing.path[:-2], typed):
        return refusal
    renamed = renaming(fight, path, typed)
    if len(renamed.problems) <= len(fight.problems):
        return ""
    # One mistake may bring others, and the one beside the new id is the cause.
    new = [each for each in renamed.problems if each not in fight.problems]
    return min(new, key=lambda each: each.path[:2] != path[:2]).message.split("': ", 1)[-1]


def _is_key(fight: Revision, thing: Thing) -> bool:
    return thing.path[0] == COUNTERS or node_at(fight, thing.path[:-1]).kind.sort == "named"


def renaming(fight: Revision, path: Path, typed: str) -> Revision:
    thing, new, before = thing_at(fight, path), fold(typed), fight
    if new == thing.id:
        return fight
    is_key, path = _is_key(fight, thing), thing.path
    if not is_key:
        fight = changes.setting(fight, thing.path, new)
    elif thing.holders and PHASES not in path[2:3] and changes.resetting(fight, path).value(path) is not None:
        # A file cannot take a key away from the entry that a unit builds on.
        group = {new if key == thing.id else key: plain(item) for key, item in fight.value(path[:-1]).items()}
        fight = changes.spelling_out(fight, path[:-1], group)
    found, text = uses(fight, fight.written, thing, new), fight.text
    for use in found:
        if not use.is_key:
            text = toml.put(text, use.node.path, use.renamed)
    keys = {use.node.path: use.renamed for use in found if use.is_key}
    if is_key and path[0] != COUNTERS:
        keys |= dict.fromkeys((path, *namesakes(fight, thing)), new)
    # The innermost first, while the way to it is still spelt as it was.
    for key in sorted(keys, key=len, reverse=True):
        text = toml.rename(text, key, keys[key])
    return _drawn_as(before, _overriding(fight.rewritten(text), thing, new))


def _overriding(fight: Revision, thing: Thing, new: str) -> Revision:
    """With changes to what the catalogs say of it, such as an inherited pattern."""
    for use in sorted(uses(fight, fight.merged, thing, new), key=lambda use: PHASES in use.node.path):
        if not use.is_key and fight.value(use.node.path) != use.renamed:
            fight = changes.setting(fight, use.node.path, use.renamed)
    return fight


def _drawn_as(before: Revision, fight: Revision) -> Revision:
    """A unit without a figure is drawn by its id."""
    for old, new in zip(before.members, fight.members, strict=True):
        if old.figure not in (new.figure, STAND_INS[old.side]):
            fight = changes.setting(fight, (*new.path, "figure"), old.figure)
    return fight
