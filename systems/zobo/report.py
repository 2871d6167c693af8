"""A grid fight as documented data: its result, and the state that a bot reads."""

from typing import Any

from systems.core.world import World
from systems.mechanics.momentum import by_side
from systems.zobo.board import GridUnit
from systems.zobo.notation import write
from systems.zobo.observation import GridObservation, observe
from systems.zobo.readiness import is_due, waits


def _describe_unit(unit: GridUnit) -> dict[str, Any]:
    described = {
        "hp": unit.hp,
        "state": unit.state,
        "at": list(unit.at),
        "sp": unit.sp,
        "level": unit.level,
        "actions": unit.sheet.actions,
        "charges": unit.charges,
        "statuses": sorted(applied.status.id for applied in unit.statuses),
    }
    if unit.drive:
        described["drive"] = unit.drive.value
    if unit.morale:
        described["morale"] = unit.morale.value
    return described


def _describe_lent(unit: GridUnit, turn: int) -> dict[str, Any]:
    """What a bot needs to know beyond the bars."""
    described: dict[str, Any] = {"drive_max": unit.drive.maximum} if unit.drive else {}
    if unit.morale:
        described["may_answer"] = unit.morale.may_answer
    if unit.drive or unit.morale:
        unready = waits(unit, turn)
        described["ready"] = [a.id for a in unit.sheet.abilities if a.tier and a.id not in unready]
    return described


def _describe_momentum(seen: GridObservation) -> dict[str, Any]:
    return {"momentum": by_side(seen.momentum)} if "momentum" in seen.arena.mix else {}


def report(world: World) -> dict[str, Any]:
    seen = observe(world, None)
    units = {name: _describe_unit(unit) for name, unit in seen.units.items()}
    steps = list(seen.clock.steps)
    return {"map": list(seen.rows), "steps": steps, "units": units, **_describe_momentum(seen)}


def describe(seen: GridObservation) -> dict[str, Any]:
    units = {
        name: {
            **_describe_unit(unit),
            **_describe_lent(unit, seen.turn),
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
    placement = [list(square) for square in seen.arena.placement]
    state = {"turn": seen.turn, "map": list(seen.rows), "placement": placement, "units": units}
    return {**state, "tells": tells, **_describe_momentum(seen)}
