"""A file's values, each with the kind that its rule set's models give it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from game.edit.kinds import Kind, kinds_in
from game.edit.revision import Revision
from game.edit.toml_text import dig
from game.load.catalog import BASE
from game.scenario.read.lines import Path
from game.scenario.validate.models import LOADER_KEYS, OWN_ENTRIES

UNKNOWN = Kind("amount", about="The rule set has no such key")
# What a phase's `drops` names: an attack, a skill, a move or a passive of the form before.
GRANT = "grant"
_NO_KEYS: dict[str, Kind] = {}


class Node(NamedTuple):
    path: Path
    kind: Kind
    value: Any
    parent: "Node | None" = None
    # The kind of catalog entry that it, or each of its items, may name or build on.
    entry: str = ""

    @property
    def table(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def kinds(self) -> dict[str, Kind]:
        """Of the keys that it may have."""
        return kinds_in(self.kind.model.for_table(self.value)) if self.kind.model else _NO_KEYS

    def is_a(self, model: type) -> bool:
        return self.kind.is_a(model)

    def lineage(self) -> Iterator["Node"]:
        """Itself, and then whatever holds it."""
        yield self
        if self.parent:
            yield from self.parent.lineage()


def top(fight: Revision, key: str, document: Any) -> Node:
    form, value = fight.format, document.get(key)
    if key in form.entries:
        entries = Kind("named", about=OWN_ENTRIES, item=Kind("table", model=form.entries[key]))
        return Node((key,), entries, value, entry=key)
    return Node((key,), Kind("list") if key == "unit" else kinds_in(form.header).get(key, UNKNOWN), value)


def child(fight: Revision, node: Node, key: str | int) -> Node:
    items = node.kind.default if node.value is None and isinstance(key, int) else node.value
    path, value = (*node.path, key), dig(items, (key,))
    if node.path == ("unit",) and isinstance(key, int) and key < len(fight.members):
        entry, model = fight.format.units[fight.members[key].side]
        return Node(path, Kind("table", model=model), value, node, entry)
    if node.kind.item:
        return Node(path, node.kind.item, value, node, node.entry)
    if key == BASE and node.entry:
        return Node(path, Kind("text", optional=True, about=LOADER_KEYS[BASE], names=node.entry), value, node)
    kind = node.kinds.get(str(key), UNKNOWN)
    if key == "drops" and kind.item and not kind.item.model:
        kind = replace(kind, names=GRANT, item=replace(kind.item, names=GRANT))
    is_gear = fight.has_sheets(path) and (kind.item or kind).model
    return Node(path, kind, value, node, fight.format.references.get(str(key), "") if is_gear else "")


def node_at(fight: Revision, path: Path) -> Node:
    """With the catalogs merged in. Its value is None if nothing is there yet."""
    node = top(fight, str(path[0]), fight.merged)
    for key in path[1:]:
        node = child(fight, node, key)
    return node


def below(fight: Revision, node: Node) -> Iterator[Node]:
    """A node and everything in it. An entry that is given by its id is a text that names one."""
    if isinstance(node.value, str) and node.entry:
        node = node._replace(kind=replace(node.kind, sort="text", model=None, item=None, names=node.entry))
    yield node
    if isinstance(node.value, dict | list):
        for key in node.value if isinstance(node.value, dict) else range(len(node.value)):
            yield from below(fight, child(fight, node, key))


def every_node(fight: Revision, document: Any) -> Iterator[Node]:
    """Of `fight.written` or `fight.merged`."""
    for key in document:
        yield from below(fight, top(fight, key, document))
