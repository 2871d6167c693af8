"""Whom an effect's words mean, which depends on where it sits."""

from typing import Any, NamedTuple

from game.edit import grid
from game.edit.nodes import Node
from game.edit.revision import Revision
from game.edit.roles import role_of
from systems.core.text import fold

_MOMENTS = {
    "fight-start": "As the fight starts", "round-start": "As a round starts",
    "turn-start": "As its turn starts", "declare": "When it attacks", "hit": "When it hits",
    "hurt": "When hurt", "fall": "When it falls", "turn-end": "As its turn ends",
}  # fmt: skip
_TILE_MOMENTS = {"enter": "When entered", "turn-end": "As a turn ends", "fall": "When it breaks or runs out"}
_OTHER_UNIT = {
    "hurt": ("the attacker", "The unit whose hit hurt it."),
    "hit": ("the unit hit", "The unit that it has just hit."),
}
_OFF_THE_GRID = {
    "declare": ("its target", "The first unit that it is about to attack."),
    "fall": ("whoever felled it", "The unit that dealt the last blow."),
}
_GROUPS = {"heroes": "every hero", "monsters": "every monster"}
_AROUND_USER = {
    "allies": "its whole side", "others": "its allies", "foes": "its foes", "another": "a second foe",
    "everyone": "everyone else",
}  # fmt: skip
_MEANINGS = {
    "allies": "Everyone on its side, itself included.",
    "others": "Everyone on its side but itself.",
    "foes": "Everyone on the other side.",
    "another": "The order's second target, or else the next foe.",
    "everyone": "The units of both sides.",
    "heroes": "Everyone on the player's side.",
    "monsters": "Everyone on the enemy's side.",
}


class Place(NamedTuple):
    # Each is empty where there is none.
    user: str = ""
    target: str = ""
    # Who the target is, as a sentence.
    meaning: str = ""
    # Whether it has squares of its own, from which a radius can be counted.
    has_squares: bool = True

    def words(self, on: str) -> str:
        """Empty if `on` means nobody here."""
        own = {"target": self.target, "self": self.user, "everyone": "everyone"}
        return (own | _GROUPS | (_AROUND_USER if self.user else {})).get(on, "")

    def explain(self, on: str) -> str:
        return {"target": self.meaning, "self": "The unit whose effect this is.", **_MEANINGS}.get(on, "")


def moment_words(passive: Node, when: Any) -> str:
    when = fold(str(when))
    return (_TILE_MOMENTS if passive.path[0] == "tile" else _MOMENTS).get(when, f"At {when}")


def place_of_moment(fight: Revision, passive: Node, when: Any) -> Place:
    when = fold(str(when))
    if passive.path[0] == "tile":
        return Place() if when == "fall" else Place("", "the unit on it", "The unit that stands on the tile.")
    if other := (_OTHER_UNIT if grid.has_map(fight) else _OTHER_UNIT | _OFF_THE_GRID).get(when):
        return Place("itself", *other)
    return Place("itself", "itself", "The unit that has this.")


def place_of(fight: Revision, node: Node) -> Place:
    """Of an effect, or of a list of them."""
    holder = next(each for each in node.lineage() if each.kind.model and role_of(each.kind) != "effect")
    role, table = role_of(holder.kind), holder.table
    if role == "trigger":
        return Place(has_squares=False)
    if role == "passive":
        return place_of_moment(fight, holder, table.get("when"))
    is_unaimed = "on_demand" in holder.kinds and "damage" not in table and "shape" not in table
    if role == "phase" or is_unaimed or "leap" in holder.kinds:
        return Place("itself", "itself", "The unit that does this.")
    meaning = "Each unit that it hits." if grid.has_map(fight) else "Whoever it is used on."
    return Place("itself", "the target", meaning)
