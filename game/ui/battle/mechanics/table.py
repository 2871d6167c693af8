"""Every mechanic's widget, and what the views ask of them all."""

from game.ui.battle.mechanics.drive import DriveWidget
from game.ui.battle.mechanics.mods import ModsWidget
from game.ui.battle.mechanics.momentum import MomentumWidget
from game.ui.battle.mechanics.morale import MoraleWidget
from game.ui.battle.mechanics.sanity import SanityWidget
from game.ui.battle.mechanics.widget import Badge, Callout, Meter, Moment
from systems.core.events import Event
from systems.core.units import NamedUnit

WIDGETS = (SanityWidget(), DriveWidget(), MoraleWidget(), MomentumWidget(), ModsWidget())
INSTANT_EVENTS = tuple(kind for widget in WIDGETS for kind in widget.instant)


def meters_of(unit: NamedUnit, round_number: int) -> tuple[Meter, ...]:
    return tuple(meter for widget in WIDGETS for meter in widget.meters(unit, round_number))


def badges_of(unit: NamedUnit, round_number: int) -> tuple[Badge, ...]:
    return tuple(badge for widget in WIDGETS for badge in widget.badges(unit, round_number))


def describe_mechanics(unit: NamedUnit, round_number: int) -> list[tuple[str, str]]:
    return [line for widget in WIDGETS for line in widget.describe(unit, round_number)]


def duration_of(event: Event) -> float:
    return max(widget.lasts(event) for widget in WIDGETS)


def follow_mechanics(event: Event, unit: NamedUnit | None, moment: Moment) -> list[Callout]:
    """`unit` is the one that the event is about, if any."""
    for widget in WIDGETS:
        widget.follow_fight(event, moment)
    return [callout for widget in WIDGETS if unit and (callout := widget.follow(event, unit, moment))]
