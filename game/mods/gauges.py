"""Keeps each unit's bars and badges in step with the components that they show."""

from collections.abc import Sequence
from typing import Any

import esper

from components.gauges import Gauge, Gauges
from components.units import Identity
from game.mods.errors import blaming
from game.mods.mod import Mod
from systems.core.events import GaugeChanged
from systems.core.world import World


def read_gauges(mods: Sequence[Mod], components: Sequence[Any]) -> tuple[Gauge, ...]:
    parts, shown = {type(part): part for part in components}, []
    for mod in mods:
        for kind, field, label, most, color, icon in mod.gauges:
            if kind in parts:
                with blaming(mod.file):
                    limit = int(getattr(parts[kind], most)) if isinstance(most, str) else most
                    shown.append(Gauge(field, label, int(getattr(parts[kind], field)), limit, color, icon))
    return tuple(shown)


def update_gauges(mods: Sequence[Mod], world: World, _: object) -> None:
    for entity, (who, gauges) in world.get_components(Identity, Gauges):
        if (shown := read_gauges(mods, esper.components_for_entity(entity))) != gauges.shown:
            before, gauges.shown = {gauge.key: gauge for gauge in gauges.shown}, shown
            for gauge in shown:
                if (old := before.pop(gauge.key, None)) != gauge:
                    world.emit(GaugeChanged(who.id, gauge, gauge.value - (old.value if old else 0)))
            for gone in before.values():
                world.emit(GaugeChanged(who.id, gone, -gone.value, removed=True))
