"""What can happen in a row battle, beside the shared events and those of the mechanics."""

from components.rows import Outcome, RowName
from systems.core.arithmetic import Term
from systems.core.events import Event


class RowTaken(Event, frozen=True):
    unit: str
    row: RowName


class Declared(Event, frozen=True):
    unit: str
    ability: str
    name: str
    slot: str
    kind: str
    damage: str
    targets: tuple[str, ...]
    tool: str | None
    combo: str | None


class ReserveChanged(Event, frozen=True):
    """`reserve` is "mp", "lp" or "ammo"; ammo is counted over all of a unit's firearms."""

    unit: str
    reserve: str
    label: str
    value: int
    change: int


class Checked(Event, frozen=True):
    """A d100 as it finally stands, against the chance of success."""

    unit: str
    targets: tuple[str, ...]
    terms: tuple[Term, ...]
    roll: int
    cos: int
    outcome: Outcome


class WardChanged(Event, frozen=True):
    """`ward` is "barrier", "bubble" or "defend", and 0 means that it is gone."""

    unit: str
    ward: str
    value: int


class StatusInflicted(Event, frozen=True):
    unit: str
    status: str
    name: str
    power: int
    long: bool
    harmful: bool


class StatusRemoved(Event, frozen=True):
    unit: str
    status: str
    name: str
    long: bool


class Refreshed(Event, frozen=True):
    unit: str
    name: str


class Dazed(Event, frozen=True):
    unit: str


class Revived(Event, frozen=True):
    unit: str


class Rewarded(Event, frozen=True):
    exp: int
    gold: int
    drops: tuple[str, ...]
