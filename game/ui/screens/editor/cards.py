"""The cards that the form's dialogs offer."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

import assets
from components.grid import Tile
from components.units import Side
from game.edit import choices, grid, tileset
from game.edit.choices import Choice
from game.edit.nodes import Node, node_at
from game.edit.revision import Revision
from game.edit.sentences import sentence
from game.edit.words import shown
from game.mods.errors import ModError
from game.mods.files import find_mod
from game.scenario.art.figures import STAND_INS
from game.ui.kit.disk import legible
from game.ui.kit.tiles import paint_tile
from game.ui.screens.shared.gallery import Card
from systems.core.text import fold

Take = Callable[[str], object]
_NEW = {
    "zone": "It starts as one square. Draw the rest with the Zones tool.",
    "counter": "A number that starts at 0.",
    "status": "Name it, and say what it does.",
}


def plain(offered: Iterable[Choice], take: Take) -> list[Card]:
    return [Card(f"pick:{each.id}", each.name, each.text, partial(take, each.id)) for each in offered]


def ticked(cards: list[Card], chosen: Iterable[Any]) -> list[Card]:
    ids = {f"pick:{fold(str(key))}" for key in chosen if key is not None}
    return [card._replace(badge="check" if fold(card.id) in ids else "") for card in cards]


def new(kind: str, choose: Callable[[], object]) -> Card:
    return Card(
        "new", f"A new {kind}", _NEW.get(kind, "Name it now, and fill it in on the Catalog page."), choose
    )


def of_ids(fight: Revision, names: str, offered: list[Choice], take: Take) -> list[Card]:
    """Units and what may be one show their figures."""
    members = {member.id: member for member in fight.members} if names in ("unit", "reserve") else {}
    cards = []
    for each, card in zip(offered, plain(offered, take), strict=True):
        kind = choices.entry_kind(fight, names, each.id)
        if member := members.get(each.id):
            card = card._replace(text=member.id, figure=member.figure, side=member.side)
        elif kind and each.id in fight.catalog.ids(kind):
            card = _of_entry(fight, kind, each.id, card)
        elif names == "unit" and not card.text:
            card = card._replace(text="The first of its kind to be spawned.")
        cards.append(card)
    return cards


def _of_entry(fight: Revision, kind: str, key: str, card: Card) -> Card:
    entry: dict[str, Any] = fight.catalog.entry(kind, key) or {}
    text = shown(entry.get("text")) or sentence(fight, node_at(fight, (kind, key))._replace(value=entry))
    card = card._replace(name=shown(entry.get("name", key)), text=text)
    if kind == "tile":
        return _with_tile(fight, card, tileset.tile_of(fight, key))
    sides: list[Side] = [side for side in ("enemy", "player") if fight.format.units[side][0] == kind]
    if not sides:
        return card
    drawn = (name for name in (entry.get("figure"), key) if name in assets.names("figures", ".svg"))
    return card._replace(figure=next(drawn, STAND_INS[sides[0]]), side=sides[0])


def _with_tile(fight: Revision, card: Card, tile: Tile) -> Card:
    theme = grid.theme_of(fight)
    return card._replace(picture=lambda canvas, rect: paint_tile(canvas, rect, theme, tile))


def of_words(fight: Revision, node: Node, offered: list[Choice], take: Take) -> list[Card]:
    cards = plain(offered, take)
    if node.path[0] == "mods":
        return [
            card._replace(text=_mod_summary(each.id, fight.rules))
            for each, card in zip(offered, cards, strict=True)
        ]
    if node.path[-1] != "figure":
        return cards
    if node.path[0] == "tile":
        tile = tileset.tile_of(fight, str(node.path[1]))
        looks = (replace(tile, figure=each.id) for each in offered)
        return [_with_tile(fight, card, look) for card, look in zip(cards, looks, strict=True)]
    side = next((member.side for member in fight.members if member.path == node.path[:2]), "enemy")
    return [card._replace(figure=each.id, side=side) for each, card in zip(offered, cards, strict=True)]


def _mod_summary(name: str, rules: str) -> str:
    try:
        mod = find_mod(name)
    except ModError as error:
        return f"It is broken. {legible(error.mistakes[0].message)}"
    if mod and not mod.is_for(rules):
        return f"It is only for {' and '.join(mod.rules)}."
    return mod.description if mod else ""


def hint(node: Node) -> str:
    """What may be typed."""
    about = node.kind.about or (node.parent.kind.about if node.parent else "")
    hint = ". ".join(filter(None, (about.partition(". ")[0].removesuffix("."), node.kind.hint)))
    return hint if len(hint) <= 80 else node.kind.hint
