"""What a unit has in every rule set."""

from typing import Literal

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
