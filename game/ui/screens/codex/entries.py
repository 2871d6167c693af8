"""The codex's entries, from the catalogs and `assets/codex`, and the search among them."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from game.edit.roster import entries as catalog_entries
from game.edit.roster import figure_of, offered_as
from game.load.catalog import shipped
from game.load.shelf import rules_in_order
from game.load.shipped import BETWEEN, DemoListing, every_demo
from game.mods.files import mod_ids
from game.registry import rule_format
from game.ui.kit.disk import legible
from game.ui.screens.codex.mods import mod_topic
from game.ui.screens.codex.names import MOD, RULE, THING, TILE, address, plainly, topic_file
from game.ui.screens.codex.numbers import numbers
from game.ui.screens.codex.readers import reader
from game.ui.screens.codex.readers.base import named
from systems.core.pauses import may_pause
from systems.core.text import titled

# In the order of the list. A kind of catalog entry that is not named here is gear.
GROUPS = {
    "Rules": (RULE,),
    "Monsters & heroes": ("monster", "creature", "fighter", "hero"),
    "Tiles & things": (TILE, THING),
    "Statuses": ("status",),
    "Gear": (),
    "Abilities": ("ability", "attack", "move", "class", "race", "attribute"),
    "Mods": (MOD,),
}


@dataclass(frozen=True, eq=False)
class Entry:
    address: str
    rules: tuple[str, ...]
    kind: str
    name: str
    text: str
    # As its file has it, with every reference merged in.
    table: Mapping[str, Any]
    figure: str = ""
    side: str = "enemy"

    @property
    def key(self) -> str:
        return self.address.rpartition("/")[2]

    @cached_property
    def group(self) -> str:
        return next((group for group, kinds in GROUPS.items() if self.kind in kinds), "Gear")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(plainly, (self.name, *self.table.get("also", ()))))

    @cached_property
    def rows(self) -> list[tuple[str, str]]:
        """The small table of a rule or a mod."""
        if self.kind != RULE:
            return list(self.table.get("rows", ()))
        known = numbers(self.address.partition("/")[0])
        return [(a.format_map(known), b.format_map(known)) for a, b in self.table.get("rows", ())]

    @cached_property
    def words(self) -> str:
        may_pause()
        rows = (cell for row in self.rows for cell in row)
        words = plainly(" ".join((self.kind, self.text, *rows)))
        # So that `heat_max` is found as one word or as two.
        return " ".join((*self.names, words, words.replace("_", " ")))


def _topics(shelf: str) -> Iterator[Entry]:
    for key, topic in topic_file(shelf).items():
        rules, text = tuple(topic.get("rules", [shelf])), topic["text"]
        # The campaign's numbers take a while to load.
        text = text.format_map(numbers(shelf)) if "{" in text else text
        yield Entry(address(shelf, RULE, key), rules, RULE, topic["name"], " ".join(text.split()), topic)


def _catalog(rules: str) -> Iterator[Entry]:
    form = rule_format(rules)
    sides = {kind: side for side, (kind, _) in form.units.items() if side != "neutral"}
    for kind in form.entries:
        for key, table in catalog_entries(rules, kind).items():
            may_pause()
            side = "neutral" if offered_as(table) == "thing" else sides.get(kind)
            figure = figure_of(table, key, side) if side else ""
            name, text = titled(table.get("name"), key), table.get("text", "")
            shown_as = THING if side == "neutral" else kind
            yield Entry(
                address(rules, kind, key), (rules,), shown_as, name, text, table, figure, side or "enemy"
            )


@cache
def mod_entries() -> dict[str, Entry]:
    """The codex clears this as it opens, to show the mods' files as they are then."""
    found = {}
    for key in mod_ids():
        topic, place = mod_topic(key), address("mods", MOD, legible(key))
        found[place] = Entry(
            place, tuple(topic["rules"]), MOD, titled(None, legible(key)), topic["text"], topic
        )
    return found


def everything() -> dict[str, Entry]:
    return shipped_entries() | mod_entries()


@cache
def shipped_entries() -> dict[str, Entry]:
    found = [entry for shelf in (*rules_in_order(), "shared", BETWEEN) for entry in _topics(shelf)]
    listed = [entry for rules in rules_in_order() for entry in _catalog(rules)]
    found += sorted(listed, key=lambda entry: (list(GROUPS).index(entry.group), entry.name))
    return {entry.address: entry for entry in found}


def search(query: str, rules: str = "", group: str = "") -> list[Entry]:
    """The entries that have every word at the start of one of theirs. Matches in a name come first."""
    wanted = plainly(query)

    def rank(entry: Entry) -> tuple[bool, ...]:
        name, *others = entry.names
        starts = f" {wanted}" in f" {name}", any(f" {wanted}" in f" {other}" for other in others)
        return wanted == name, wanted in others, *starts

    found = [
        entry
        for entry in everything().values()
        if rules in ("", *entry.rules)
        and group in ("", entry.group)
        and all(f" {word}" in f" {entry.words}" for word in wanted.split())
    ]
    return sorted(found, key=rank, reverse=True) if wanted else found


def demos_of(entry: Entry) -> list[DemoListing]:
    """Those about it, or with none, those about its kind."""
    own = (*entry.table.get("flags", ()), *entry.table.get("skills", ()))
    return _teaching({*entry.names, *map(plainly, own)}, entry) or _teaching({plainly(entry.kind)}, entry)


def _teaching(subjects: Container[str], entry: Entry) -> list[DemoListing]:
    """The demos that list a subject soonest under `teaches` come first, after the entry's namesake."""
    places = {
        demo: place
        for demo in every_demo()
        if demo.rules in entry.rules
        for place, taught in reversed(list(enumerate(demo.teaches)))
        if plainly(taught) in subjects
    }
    return sorted(places, key=lambda demo: (demo.name != entry.key, places[demo]))


@cache
def _references(rules: str) -> list[tuple[str, str]]:
    form = rule_format(rules)
    keys = {**form.references, **reader(rules).links, "status": "status"}
    return [
        (address(rules, kind, key), address(rules, *other))
        for file in shipped(rules)
        for kind in form.entries
        for key, table in file.get(kind, {}).items()
        for other in named(table, keys)
        if other != (kind, key)
    ]


def related(entry: Entry) -> list[Entry]:
    """What names it, and then what it names."""
    if entry.kind == RULE:
        shelf = entry.address.partition("/")[0]
        places = [key if "/" in key else address(shelf, RULE, key) for key in entry.table.get("see", ())]
    else:
        pairs = _references(entry.rules[0])
        places = [a for a, b in pairs if b == entry.address] + [b for a, b in pairs if a == entry.address]
    known = everything()
    return [known[place] for place in dict.fromkeys(places) if place in known]
