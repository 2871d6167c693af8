"""What a unit has in every rule set."""

from typing import Any, Literal

from msgspec import Struct

Side = Literal["player", "enemy"]
State = Literal["ok", "insane", "dead", "dazed", "escaped", "waiting"]
ON_FIELD = frozenset({"ok", "insane"})


class Identity(Struct, frozen=True):
    id: str
    name: str
    side: Side
    figure: str
    level: int


class Presence(Struct, gc=False):
    state: State = "ok"


class Health(Struct, gc=False):
    hp: int
    maximum: int


class FromTemplate(Struct, frozen=True):
    """Of a unit that was spawned."""

    template: str


class Templates(Struct, frozen=True):
    """The components of each catalog entry that may be spawned, by its id."""

    entries: tuple[tuple[str, tuple[Any, ...]], ...]
