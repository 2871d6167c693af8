"""A grid fight as documented data: its result, and the state that a bot reads."""

from typing import Any

from systems.core.world import World
from systems.mechanics.momentum import by_side
from systems.zobo.board import GridUnit
from systems.zobo.notation import write
from systems.zobo.observation import GridObservation, observe
from systems.zobo.readiness import is_due, waits


def _describe_unit(piece: GridUnit) -> dict[str, Any]:
    described = {
        "hp": piece.hp,
        "state": piece.state,
        "at": list(piece.at),
        "sp": piece.sp,
        "level": piece.level,
        "actions": piece.sheet.actions,
        "charges": piece.charges,
        "statuses": sorted(applied.status.id for applied in piece.statuses),
    }
    if piece.drive:
        described["drive"] = piece.drive.value
    if piece.morale:
        described["morale"] = piece.morale.value
    return described


def _describe_lent(piece: GridUnit, turn: int) -> dict[str, Any]:
    """What a bot needs to know beyond the bars."""
    described: dict[str, Any] = {"drive_max": piece.drive.maximum} if piece.drive else {}
    if piece.morale:
        described["may_answer"] = piece.morale.may_answer
    if piece.drive or piece.morale:
        unready = waits(piece, turn)
        described["ready"] = [a.id for a in piece.sheet.abilities if a.tier and a.id not in unready]
    return described


def _describe_momentum(seen: GridObservation) -> dict[str, Any]:
    return {"momentum": by_side(seen.momentum)} if "momentum" in seen.arena.mix else {}


def report(world: World) -> dict[str, Any]:
    seen = observe(world, None)
    units = {name: _describe_unit(piece) for name, piece in seen.units.items()}
    steps = list(seen.clock.steps)
    return {"map": list(seen.rows), "steps": steps, "units": units, **_describe_momentum(seen)}


def describe(seen: GridObservation) -> dict[str, Any]:
    units = {
        name: {
            **_describe_unit(piece),
            **_describe_lent(piece, seen.turn),
            "side": piece.side,
            "size": list(piece.sheet.size),
            "orders": None if piece.plan is None else write(piece.plan),
        }
        for name, piece in seen.units.items()
        if piece.state != "waiting" or is_due(piece, seen.turn)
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
