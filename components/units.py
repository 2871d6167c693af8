"""What a unit has in every rule set."""

from typing import Any, Literal

from msgspec import Struct

# Only the grid has neutral units, and they are never asked anything.
Side = Literal["player", "enemy", "neutral"]
State = Literal["ok", "insane", "dead", "dazed", "escaped", "waiting"]
ON_FIELD = frozenset({"ok", "insane"})


class Identity(Struct, frozen=True):
    id: str
    name: str
    side: Side
    figure: str
    level: int
    # Someone to protect, who takes no orders from their side and does not count as able to fight.
    npc: bool = False


class Presence(Struct, gc=False):
    state: State = "ok"
    # While it waits, it keeps the fight going.
    awaited: bool = False


class Health(Struct, gc=False):
    hp: int
    maximum: int


class FromTemplate(Struct, frozen=True):
    """Of a unit that was spawned."""

    template: str


class Templates(Struct, frozen=True):
    """The components of each catalog entry that may be spawned, by its id."""

    entries: tuple[tuple[str, tuple[Any, ...]], ...]
