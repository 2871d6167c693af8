"""Sanity: the SP bar, and going insane."""

from collections.abc import Iterator

from game.ui.battle.mechanics.widget import Badge, Callout, Meter, Moment, Widget
from game.ui.kit.palette import ALLY, DAMAGE, MADNESS
from game.ui.kit.widgets import bar
from systems.core.events import BarsChanged, Event
from systems.core.units import NamedUnit
from systems.mechanics.sanity import Cured, WentInsane
from systems.zobo.board import GridUnit

_INSANE = "Attacks friend or foe at random, until allies' White damage has filled its SP."


class SanityWidget(Widget):
    """The grid has SP as its own second bar, with forecasts, and paints that itself."""

    durations = ((WentInsane, 0.65), (Cured, 0.65))

    def meters(self, unit: NamedUnit, round_number: int) -> Iterator[Meter]:
        if (sanity := unit.sanity) and not isinstance(unit, GridUnit):
            # Blue is MP's in a row battle.
            label, color = ("Mad", MADNESS) if unit.presence.state == "insane" else ("SP", DAMAGE["white"])
            yield Meter(label, str(sanity.sp), sanity.maximum, color, bar, (sanity.sp, sanity.maximum, color))

    def badges(self, unit: NamedUnit, round_number: int) -> Iterator[Badge]:
        if unit.presence.state == "insane" and not isinstance(unit, GridUnit):
            yield Badge("madness", "", MADNESS, f"Insane\n{_INSANE}")

    def describe(self, unit: NamedUnit, round_number: int) -> Iterator[tuple[str, str]]:
        for meter in self.meters(unit, round_number):
            yield "SP", f"{meter.value} / {meter.most}"

    def follow(self, event: Event, unit: NamedUnit, moment: Moment) -> Callout | None:
        match event:
            case BarsChanged() if unit.sanity and event.sp is not None:
                unit.sanity.sp = event.sp
            case WentInsane():
                unit.presence.state = "insane"
                return Callout("INSANE", MADNESS, "madness", big=True)
            case Cured():
                unit.presence.state = "ok"
                return Callout("CURED", ALLY, "mind", big=True)
        return None
