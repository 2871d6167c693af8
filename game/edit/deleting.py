"""Deleting something that has an id, along with whatever would make no sense without it."""

from game.edit import changes, mentions, tile_signs
from game.edit.nodes import Node, below, node_at
from game.edit.revision import Member, Revision
from game.edit.roles import role_of
from game.edit.toml_text import dig
from game.edit.uses import COUNTERS, ORDERS, Thing, Use, counted, heirs, namesakes, templates, thing_at, uses
from game.edit.words import label_of
from game.errors import refuse
from game.load.catalog import BASE, PHASES
from game.load.entries import TEMPLATE
from game.scenario.read.lines import Path
from game.scenario.zobo.tiles import KIND
from systems.core.text import fold, listed

# Stands for the new id while uses are looked for. No file has it.
_GONE = "\0"
_ORDERED = ("attacks", "skills", "moves")


def deleting(fight: Revision, path: Path) -> tuple[Revision, list[str]]:
    """Also says whose keys went with it. Raises ScenarioError if another entry or a unit is built on it."""
    if path[0] == KIND and len(path) == 2:
        left, owners = _deleting(fight, path)
        return tile_signs.following(fight, left, str(path[1])), owners
    if path[2:3] == (PHASES,) and len(path) == 6 and thing_at(fight, path).path != path:
        # The phase has only kept it from the form before.
        drops = [*(fight.value((*path[:4], "drops")) or ()), str(path[-1])]
        return dropping(changes.resetting(fight, path), path[:4], drops), []
    if path[0] == "unit" and len(path) == 2:
        return _deleting_unit(fight, fight.members[int(path[1])])
    return _deleting(fight, path)


def _deleting_unit(fight: Revision, unit: Member) -> tuple[Revision, list[str]]:
    """Its parts go first, from the last, so that the others keep their numbers."""
    parts = [each for each in fight.members if fold(str(fight.value((*each.path, "part_of")))) == unit.id]
    parts, owners = [part for part in parts if part != unit], []
    for part in reversed(parts):
        fight, found = _deleting(fight, part.path)
        owners += [part.name, *found]
    fight, found = _deleting(fight, ("unit", unit.number - sum(part.number < unit.number for part in parts)))
    return fight, [name for name in dict.fromkeys(owners + found) if name != unit.name]


def dropping(fight: Revision, phase: Path, keys: list[str]) -> Revision:
    """With these as the attacks and the like that a phase loses, and out of its and the later patterns."""
    fight = changes.setting(fight, (*phase, "drops"), keys)
    for number in range(int(phase[-1]), len(fight.value(phase[:-1]))):
        form = *phase[:-1], number
        gone = [
            key for key in keys if not any(fight.value((*form, group, key)) is not None for group in _ORDERED)
        ]
        left = pattern = fight.value((*form, "pattern")) or []
        for key in gone:
            left = [beat for each in left if (beat := mentions.in_pattern(str(each), key, "")) or not each]
        fight = fight if left == pattern else changes.setting(fight, (*form, "pattern"), left)
        if form != phase and set(gone) & set(drops := fight.value((*form, "drops")) or ()):
            fight = changes.setting(fight, (*form, "drops"), [key for key in drops if key not in gone])
    return fight


def _deleting(fight: Revision, path: Path) -> tuple[Revision, list[str]]:
    thing = thing_at(fight, path)
    is_entry = len(path) == 2 and path[0] in fight.format.entries
    if is_entry and thing.id in changes.removing(fight, path).catalog.ids(str(path[0])):
        # The shipped one takes its place again.
        return changes.removing(fight, path), []
    if is_entry and (built := [_owner(fight, heir) for heir in heirs(fight, path)]):
        raise refuse("", f"{listed(list(dict.fromkeys(built))[:3])} cannot do without it; change that first")
    for namesake in sorted(namesakes(fight, thing), reverse=True):
        fight = changes.resetting(fight, namesake)
    whole, owners = fight, list[str]()
    parts = (node.path for node in below(fight, node_at(fight, path)) if node.path[-1] == "id")
    for each in dict.fromkeys((thing, *(thing_at(fight, part) for part in parts))):
        fight = _without_uses(fight, each, path, owners)
    fight, found = without_orphans(whole, changes.removing(fight, path))
    return fight, list(dict.fromkeys(owners + found))


def without_orphans(before: Revision, fight: Revision) -> tuple[Revision, list[str]]:
    """Less whatever names a counter that nothing adds to any more, or an `imp-1` that nothing spawns."""
    owners: list[str] = []
    while True:
        spawned = templates(fight)
        gone = [
            Thing(key, (TEMPLATE, key), frozenset({TEMPLATE}))
            for key in templates(before)
            if key not in spawned
        ]
        # A mod may add to any counter.
        uncounted = () if fight.mods else sorted({*counted(before)} - {*counted(fight)})
        gone += [Thing(key, (COUNTERS, key), frozenset({"counter"})) for key in uncounted]
        if not gone:
            return fight, list(dict.fromkeys(owners))
        # What goes with them may have been the last to spawn or count something else.
        before = fight
        for thing in gone:
            fight = _without_uses(fight, thing, thing.path[:1], owners)


def _without_uses(fight: Revision, thing: Thing, going: Path, owners: list[str]) -> Revision:
    """One at a time, as each removal may renumber a list. Whose they were is added to `owners`."""
    while use := _next_use(fight, thing, going):
        owners.append(_owner(fight, use.node.path))
        if (left := _without(fight, use, thing)) is fight:
            break
        fight = left
    return fight


def _next_use(fight: Revision, thing: Thing, going: Path) -> Use | None:
    # A phase's uses may only be the unit's own, kept.
    found = sorted(
        filter(_can_go, uses(fight, fight.merged, thing, _GONE)), key=lambda use: PHASES in use.node.path
    )
    return next((use for use in found if use.node.path[: len(going)] != going), None)


def _can_go(use: Use) -> bool:
    """A demo's knobs and captions are numbered and worded by hand, and it says itself what they lack."""
    path = use.node.path
    return path[-1] not in (BASE, "id") and (path[0] not in ("knob", "caption") or path[-1] == "point")


def _owner(fight: Revision, path: Path) -> str:
    if path[0] == "unit":
        return fight.members[int(path[1])].name
    if path[0] in fight.format.entries:
        return label_of(str(path[1]))
    nouns = {"win": "a way to win", "lose": "a way to lose", "expect": "the expected result"}
    return nouns.get(str(path[0]), f"a {path[0]}" if fight.value(path[:1]) else "the fight")


def _without(fight: Revision, use: Use, thing: Thing) -> Revision:
    node = use.node
    if not use.is_key and node.path[-2:-1] == ("pattern",):
        if beat := mentions.in_pattern(node.value, thing.id, ""):
            return changes.setting(fight, node.path, beat)
    elif not use.is_key and len(node.path) > 1 and node.path[-2] in ORDERS:
        # The line passes, so that the later ones keep their turns.
        return changes.setting(fight, node.path, "")
    lost = _senseless(node)
    if lost.path[-1] == "becomes":
        return changes.setting(fight, lost.path, lost.kind.default)
    fight = changes.removing(fight, lost.path)
    if lost.parent and lost.path[-1] == "effects" and dig(fight.merged, (*lost.parent.path, "when")):
        return changes.removing(fight, (*lost.parent.path, "when"))
    return fight


def _senseless(node: Node) -> Node:
    """The most that makes no sense without a node."""
    holder, key = node.parent, node.path[-1]
    if holder is None or node.path[0] == "expect":
        return node
    if holder.kind.item:
        # Without `against`, a passive would count against everyone.
        is_emptied = len(holder.value) == 1 and holder.path[-1] not in ("against", "passives", "phases")
        return _senseless(holder) if is_emptied and len(holder.path) > 1 else node
    role = role_of(holder.kind)
    is_within_rule = holder.parent and role_of(holder.parent.kind) in ("condition", "objective")
    if role in ("effect", "condition", "objective") or is_within_rule:
        return _senseless(holder)
    is_entry = len(holder.path) == 2 and role == "passive"
    is_pointless = key == "if" or (key == "effects" and not holder.table.get("say"))
    return holder if role in ("trigger", "passive") and is_pointless and not is_entry else node
