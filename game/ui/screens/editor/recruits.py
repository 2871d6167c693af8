"""The catalog's entries, offered for each role that a unit can have."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from components.units import Side
from game.edit import changes, grid
from game.edit.choices import Choice
from game.edit.revision import Member, Revision
from game.edit.roster import Unit, offered_as
from game.scenario.art.figures import STAND_INS
from game.ui.screens.editor import cards
from game.ui.screens.shared.gallery import Card

Take = Callable[[Unit], object]


class Role(NamedTuple):
    id: str
    side: Side
    label: str
    key: str


HERO, NPC = Role("player", "player", "Add a hero", "h"), Role("npc", "player", "Add an NPC", "u")
MONSTER, THING = Role("enemy", "enemy", "Add a monster", "m"), Role("neutral", "neutral", "Add a thing", "o")
NOTES = {
    NPC: "Someone to protect, who takes no orders.",
    THING: "It is on neither side, and both can hit it.",
}


def roles_in(fight: Revision) -> tuple[Role, ...]:
    return (HERO, NPC, MONSTER, THING) if grid.has_map(fight) else (HERO, MONSTER)


def _entries(fight: Revision, side: Side) -> dict[str, dict[str, Any]]:
    kind = fight.format.units[side][0]
    return {key: fight.catalog.entry(kind, key) or {} for key in fight.catalog.ids(kind)}


def _cards(fight: Revision, side: Side, tables: dict[str, Unit], blank: Unit, take: Take) -> list[Card]:
    offered = [Choice(key, key) for key in tables]
    found = cards.of_ids(fight, fight.format.units[side][0], offered, lambda key: take(tables[key]))
    nothing = Card(
        "blank", "From nothing", "Every number at its default.", partial(take, blank), STAND_INS[side]
    )
    return [card._replace(side=side) for card in (nothing, *found)]


def for_role(fight: Revision, role: Role, take: Take) -> list[Card]:
    side, entries = role.side, _entries(fight, role.side)
    npcs = [key for key, entry in entries.items() if entry.get("npc") is True]
    things = [key for key, entry in entries.items() if offered_as(entry) == "thing"]
    rest = [key for key in entries if key not in npcs and offered_as(entries[key]) == "monster"]
    # Any hero can be one to protect.
    keys = {NPC: [*npcs, *rest], THING: things}.get(role, rest)
    more = {"npc": True} if role == NPC else {}
    tables = {key: changes.recruit(side, key) | ({} if key in npcs else more) for key in keys}
    blank = changes.recruit(side, None) | ({"id": "npc", **more} if more else {})
    return _cards(fight, side, tables, blank, take)


def for_part(fight: Revision, owner: Member, take: Take) -> list[Card]:
    side, entries, joint = owner.side, _entries(fight, owner.side), {"part_of": owner.id}
    keys = sorted(entries, key=lambda key: offered_as(entries[key]) != "part")
    tables = {key: changes.recruit(side, key) | joint for key in keys}
    return _cards(fight, side, tables, changes.recruit(side, None) | {"id": "part", **joint}, take)
