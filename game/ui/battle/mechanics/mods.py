"""The bars and badges of mods. They are drawn from events alone, so a mod's code need not be there."""

from collections.abc import Iterator

from components.gauges import Gauge, Gauges
from game.ui.battle.mechanics.widget import Badge, Callout, Meter, Moment, Widget
from game.ui.battle.shared.numbers import signed
from game.ui.kit.widgets import bar
from systems.core.arithmetic import number_text
from systems.core.events import Event, GaugeChanged
from systems.core.units import NamedUnit


def _shown(unit: NamedUnit) -> tuple[Gauge, ...]:
    return unit.gauges.shown if unit.gauges else ()


class ModsWidget(Widget):
    durations = ((GaugeChanged, 0.15),)
    instant = (GaugeChanged,)

    def meters(self, unit: NamedUnit, round_number: int) -> Iterator[Meter]:
        for gauge in _shown(unit):
            if gauge.most is not None:
                values = min(gauge.value, gauge.most), gauge.most, gauge.color
                yield Meter(gauge.label, number_text(gauge.value), gauge.most, gauge.color, bar, values)

    def badges(self, unit: NamedUnit, round_number: int) -> Iterator[Badge]:
        for gauge in _shown(unit):
            if gauge.most is None and gauge.value:
                value = number_text(gauge.value)
                yield Badge(gauge.icon, value, gauge.color, f"{gauge.label}\n{value}")

    def describe(self, unit: NamedUnit, round_number: int) -> Iterator[tuple[str, str]]:
        for gauge in _shown(unit):
            yield gauge.label, number_text(gauge.value) + ("" if gauge.most is None else f" / {gauge.most}")

    def follow(self, event: Event, unit: NamedUnit, moment: Moment) -> Callout | None:
        if not isinstance(event, GaugeChanged):
            return None
        gauge = event.gauge
        by_key = {each.key: each for each in (*_shown(unit), gauge)}
        if event.removed:
            del by_key[gauge.key]
        unit.gauges = Gauges(tuple(by_key.values()))
        if not event.change:
            return None
        return Callout(f"{signed(event.change)} {gauge.label}", gauge.color, gauge.icon, is_minor=True)
