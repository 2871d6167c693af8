"""What mods show on a unit."""

from msgspec import Struct


class Gauge(Struct, frozen=True):
    """A bar, or with no `most` a badge, which shows only while its value is not 0."""

    # The field that it shows, which is also its key in the result.
    key: str
    label: str
    value: int
    most: int | None
    color: str
    icon: str


class Gauges(Struct, gc=False):
    """Kept up to date from the mods' own components, so that a view needs no mod's code."""

    shown: tuple[Gauge, ...] = ()
