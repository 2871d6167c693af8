"""Events that any rule set may emit. They name units by id, and carry the bars as they stand after."""

from msgspec import UNSET, Struct, UnsetType

from components.effects import Cause
from components.gauges import Gauge
from components.units import Side
from systems.core.arithmetic import Term


def _tag(class_name: str) -> str:
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in class_name).lstrip("-")


class Event(Struct, frozen=True, gc=False, tag=_tag):
    pass


def event_kinds(base: type[Event] = Event) -> list[type[Event]]:
    """Every kind of event of the rule sets imported so far."""
    return [kind for child in base.__subclasses__() for kind in (child, *event_kinds(child))]


class Rolled(Event, frozen=True):
    unit: str
    purpose: str
    sides: int
    value: int
    least: int = 1
    # The tile or trigger whose die it is, for which `unit` only throws it.
    by: str | UnsetType = UNSET


class BarsChanged(Event, frozen=True):
    """The common shape of damage and healing. A change is negative for a loss."""

    unit: str
    source: str
    label: str
    terms: tuple[Term, ...]
    amount: int
    hp: int
    hp_change: int
    sp: int | None
    sp_change: int


class Damaged(BarsChanged, frozen=True, omit_defaults=True):
    damage: str
    # Who gave `source` the status that did it, or caused the impact, if that was someone else.
    giver: str = ""
    cause: Cause = ""


class Restored(BarsChanged, frozen=True, omit_defaults=True):
    giver: str = ""
    cause: Cause = ""


def credited(event: Damaged | Restored) -> str:
    """Whose doing it is. A status's source is its holder, but the credit is its giver's."""
    return event.giver or event.source


class Triggered(Event, frozen=True):
    unit: str
    name: str


class StatusGained(Event, frozen=True, omit_defaults=True):
    unit: str
    status: str
    name: str
    harmful: bool
    turns: int
    stacks: int = 1


class StatusLost(Event, frozen=True):
    unit: str
    status: str
    name: str


class Spawned(Event, frozen=True):
    """A unit has been created. It comes onto the field as a reinforcement does."""

    unit: str
    name: str
    side: Side
    # Its catalog entry, if it has one.
    template: str
    figure: str
    hp: int
    max_hp: int


class GaugeChanged(Event, frozen=True):
    unit: str
    gauge: Gauge
    change: int
    removed: bool = False


class ValuesChanged:
    """A notice, which is not recorded: a mod or a designer may have changed any component."""


class Fell(Event, frozen=True):
    unit: str


class Edited(Event, frozen=True):
    """A designer has set a value. `unit` is empty for the dice."""

    unit: str
    name: str
    value: int


class Ruled(Event, frozen=True):
    """The Mastermind's ruling, in words. What it does follows. `unit` is empty if it is about none."""

    unit: str
    text: str


class Ended(Event, frozen=True):
    winner: str
