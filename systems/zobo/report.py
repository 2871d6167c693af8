"""A grid fight as documented data: its result, and the state that a bot reads."""

from typing import Any

from systems.core.world import World
from systems.zobo.board import GridUnit
from systems.zobo.notation import write
from systems.zobo.observation import GridObservation, observe
from systems.zobo.readiness import is_due, waits
from systems.zobo.terrain import drawn


def _describe_unit(unit: GridUnit) -> dict[str, Any]:
    return {
        "hp": unit.hp,
        "state": unit.state,
        "at": list(unit.at),
        "sp": unit.sp,
        "level": unit.level,
        "actions": unit.sheet.actions,
        "charges": unit.charges,
        "statuses": sorted(applied.status.id for applied in unit.statuses),
        **({"phase": unit.phases.begun + 1} if unit.phases else {}),
    }


def _describe_gated(unit: GridUnit, turn: int) -> dict[str, Any]:
    gated, unready = (
        [ability.id for ability in unit.sheet.abilities if ability.gate or ability.conditions],
        waits(unit, turn),
    )
    return {"ready": [name for name in gated if name not in unready]} if gated else {}


def report(world: World) -> dict[str, Any]:
    seen = observe(world, None)
    units = {name: _describe_unit(unit) for name, unit in seen.units.items()}
    steps = list(seen.clock.steps)
    return {"map": drawn(seen.terrain), "steps": steps, "units": units}


def describe(seen: GridObservation) -> dict[str, Any]:
    units = {
        name: {
            **_describe_unit(unit),
            **_describe_gated(unit, seen.turn),
            "side": unit.side,
            "size": list(unit.sheet.size),
            "orders": None if unit.plan is None else write(unit.plan),
        }
        for name, unit in seen.units.items()
        if unit.state != "waiting" or is_due(unit, seen.turn)
    }
    tells = [
        {
            "unit": tell.unit,
            "step": tell.step,
            "name": tell.name,
            "color": tell.color,
            "damage": tell.damage,
            "squares": [list(square) for square in tell.squares],
        }
        for tell in seen.tells
    ]
    placement = [list(square) for square in seen.rules.placement]
    state = {
        "turn": seen.turn,
        "map": drawn(seen.terrain),
        "placement": placement,
        "units": units,
        "tells": tells,
    }
    if seen.rules.zones:
        state["zones"] = {zone.id: [list(square) for square in zone.squares] for zone in seen.rules.zones}
    return state
