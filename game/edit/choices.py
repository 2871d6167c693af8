"""What a key may be, in this fight and in this place."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import assets
from game.edit import changes
from game.edit.kinds import SCENERY, scenery
from game.edit.nodes import GRANT, Node, below, child, node_at
from game.edit.places import moment_words, place_of, place_of_moment
from game.edit.revision import Revision
from game.edit.roles import chooses_units, effect_classes, has_own, role_of, standing_keys
from game.edit.toml_text import dig
from game.edit.uses import counters, templates
from game.edit.words import label_of, shown
from game.load.catalog import BASE
from game.load.entries import TEMPLATE
from game.mods.files import mod_ids
from game.registry import borrowable, rule_names
from game.scenario.read.lines import Path
from systems.core.text import capitalized, titled

# What an id's key may be instead, and what that means.
_WORDS = {
    "player": ("Any hero", "Whoever is on the player's side."),
    "enemy": ("Any monster", "Whoever is on the enemy's side."),
    "neutral": ("Any thing", "A barrel, a lever or the like."),
    "self": ("Itself", "The unit that has this."),
}
# These keys of an effect say whom it is for, in place of `on`.
_CHOSEN = {
    "units": ("Chosen units", "You tick them, and it finds them wherever they are."),
    "zone": ("Those in a zone", "Whoever stands in it at that moment."),
}
_GRANTS = ("attacks", "skills", "moves", "passives")
# How many candidates the loader is given at once: fewer than a list holds, and than it reports mistakes for.
_BATCH = 8


class Choice(NamedTuple):
    id: str
    name: str
    text: str = ""


def entry_kind(fight: Revision, names: str, key: str = "") -> str:
    """The kind of catalog entry that an id is, if it is one."""
    if names != TEMPLATE:
        return names if names in fight.format.entries else ""
    kinds = [fight.format.units[side][0] for side in ("enemy", "player")]
    return next((kind for kind in kinds if key in fight.catalog.ids(kind)), kinds[0])


def name_of(fight: Revision, names: str, key: str) -> str:
    if member := next(
        (each for each in fight.members if each.id == key and names in ("unit", "reserve")), None
    ):
        return member.name
    if names == "unit" and key in _WORDS:
        return _WORDS[key][0].lower()
    kind = entry_kind(fight, names, key)
    entry = fight.catalog.entry(kind, key) if kind and key in fight.catalog.ids(kind) else None
    name = titled(shown(dig(entry, ("name",)) or fight.value((names, key, "name"))), key)
    return name.lower() if names == "tile" else name


def ids(fight: Revision, names: str) -> list[str]:
    if names == "unit":
        return [member.id for member in fight.members]
    if names == "reserve":
        sheets = ((member.id, fight.value(member.path)) for member in fight.members)
        return [key for key, unit in sheets if unit.get("summoned") or unit.get("arrives", 1) != 1]
    if names == "counter":
        return counters(fight)
    if names == TEMPLATE:
        kinds = (fight.format.units[side][0] for side in ("enemy", "player"))
        found = [key for kind in kinds for key in ids(fight, kind)]
        return list(dict.fromkeys(found))
    own = list(fight.written[names]) if isinstance(fight.written.get(names), dict) else []
    return list(dict.fromkeys((*own, *(fight.catalog.ids(names) if names in fight.format.entries else ()))))


def named_by(fight: Revision, node: Node) -> list[Choice]:
    """The ids for a key that names something, or for the items or keys of one that names several."""
    names, found = node.kind.names, ids(fight, node.kind.names)
    if node.path[-1] == "part_of":
        owners = (each for each in fight.members if each.side != "player" and each.path != node.path[:2])
        found = [each.id for each in owners if not fight.value((*each.path, "part_of"))]
    elif node.path[-1] == BASE and node.value != node.path[1]:
        found = [key for key in found if (names, key) != node.path[:2]]
    elif names == GRANT:
        number = int(node.path[3])
        before = node_at(fight, (*node.path[:3], number - 1) if number else node.path[:2])
        found = [key for group in _GRANTS for key in child(fight, before, group).table]
        found += ["weapon"] if "weapon" in before.table else []
    elif names == "ability":
        sheet = below(fight, node_at(fight, node.path[:2]))
        abilities = [each.table["id"] for each in sheet if "effects" in each.kinds and "id" in each.table]
        found = list(dict.fromkeys(map(str, abilities))) or found
    elif names == "unit" and any(role_of(each.kind) for each in node.lineage()):
        found += [f"{key}-1" for key in templates(fight) if f"{key}-1" not in found]
    has_holder = node.path[0] != "tile" and fight.has_sheets(node.path)
    words = [Choice(word, *_WORDS.get(word, (label_of(word),))) for word in node.kind.words]
    return [
        *(word for word in words if has_holder or word.id != "self"),
        *(Choice(key, capitalized(name_of(fight, names, key))) for key in found),
    ]


def listed_for(fight: Revision, node: Node) -> list[Choice] | None:
    """For a key that takes one of a few words. None for any other."""
    path, kind = node.path, node.kind
    key = path[0] if len(path) == 2 and isinstance(path[1], int) else path[-1]
    if key == "when" and node.parent and role_of(node.parent.kind) == "passive":
        return moments(fight, node.parent)
    words: Sequence[str] = kind.choices if kind.sort == "choice" else ()
    if path[::2] == ("unit", "side") and not fight.problem_at(path):
        units = fight.format.units
        words = [side for side in units if units[side] == units[fight.members[int(path[1])].side]]
    if path[::2] == ("tile", "figure"):
        looks = assets.read_toml("tiles", "looks.toml")
        return [
            Choice(word, label_of(word)) for word in dict.fromkeys((*looks, *assets.names("figures", ".svg")))
        ]
    if kind.sort == "text" and not (node.parent and node.parent.kind.sort == "named"):
        mods = [name for name in mod_ids() if name not in fight.mod_names] if key == "mods" else ()
        lists = {
            "mix": borrowable(fight.rules),
            "rules": rule_names(),
            "figure": assets.names("figures", ".svg"),
        }
        words = scenery(str(key)) if key in SCENERY else lists.get(str(key), mods)
        if key == "mods" and not words:
            return []
    meanings = dict(kind.meanings)
    return [Choice(word, label_of(str(word)) or "Nothing", meanings.get(word, "")) for word in words] or None


def moments(fight: Revision, passive: Node) -> list[Choice]:
    """Each with whom its effects would be for."""
    kind, group, found = passive.kinds.get("when"), passive.path[:-1], []
    if kind is None:
        return []
    limits = {key: value for key, value in passive.table.items() if key == "applies"}
    tried = {when: {**limits, "when": when} for when in kind.choices}
    # A status may have any moment. A passive's may never come, as for a weapon's property.
    draft = changes.setting(fight, group, tried) if len(group) > 1 else None
    for when in kind.choices:
        if not (draft and draft.problem_at((*group, when, "when"))):
            target = place_of_moment(fight, passive, when).target
            text = f"Then do something, by default to {target}." if target else "Then do something."
            found.append(Choice(when, moment_words(passive, when), dict(kind.meanings).get(when, text)))
    return found


def bonuses(passive: Node) -> list[Choice]:
    """What a passive can do for as long as it is held."""
    kinds = {key: passive.kinds[key] for key in standing_keys(passive)}
    return [Choice(key, label_of(key), kind.about) for key, kind in kinds.items() if not kind.optional]


def effects(fight: Revision, group: Node) -> list[Choice]:
    """Those that the loader takes in a list of effects."""
    classes, item = effect_classes(group.kind.innermost), child(fight, group, 0)
    tried = {do: _complete(fight, item._replace(value={"do": do})) for do in classes}
    refused = _refused(fight, group.path, tried, "do")
    # A mechanic's effects are in the module of its name, and do nothing without it.
    absent = {f"systems.mechanics.{name}" for name in fight.absent_mechanics}
    refused |= {do for do, each in classes.items() if each.__module__ in absent}
    if not place_of(fight, group).user:
        refused |= {do for do, each in classes.items() if each.needs_user}
    return [Choice(do, label_of(do), each.description()) for do, each in classes.items() if do not in refused]


def _complete(fight: Revision, effect: Node) -> dict[str, Any]:
    """With something for each key that it needs, so that the loader goes on to judge it in its place."""
    needed = {key: kind for key, kind in effect.kinds.items() if kind.required and key not in effect.table}
    return effect.table | {
        key: next(iter(ids(fight, kind.names)), "new") if kind.names and not kind.item else kind.starter()
        for key, kind in needed.items()
    }


def _refused(fight: Revision, group: Path, tried: dict[str, Any], key: str) -> set[str]:
    """The candidates for a list that the loader faults at a key."""
    names, refused = list(tried), set()
    for start in range(0, len(names), _BATCH):
        batch = names[start : start + _BATCH]
        draft = changes.setting(fight, group, [tried[name] for name in batch])
        refused |= {name for number, name in enumerate(batch) if draft.problem_at((*group, number, key))}
    return refused


def recipients(fight: Revision, effect: Node) -> list[Choice]:
    """The values of `on` that mean somebody here, and then the keys that choose units in its place."""
    place = place_of(fight, effect)
    if effect.path[0] == "tile" and has_own(effect, "on"):
        place = place._replace(user="the tile")
    kind = effect.kinds["on"]
    # Two may mean the same here, as the target and the user often do.
    meant = {place.words(on): on for on in reversed((kind.default, *kind.choices))}
    ons = [on for on in kind.choices if place.words(on) and on in meant.values()]
    return [
        *(Choice(on, capitalized(place.words(on)), place.explain(on)) for on in ons),
        *(Choice(key, *_CHOSEN[key]) for key in chooses_units(effect)),
    ]
