"""A grid fight as documented data: its result, and the state that a bot reads."""

from typing import Any

from components.momentum import Momentum
from systems.core.world import World
from systems.mechanics.momentum import by_side
from systems.zobo.board import Board
from systems.zobo.notation import write
from systems.zobo.picture import Picture, Piece, picture


def _describe_piece(piece: Piece) -> dict[str, Any]:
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


def _describe_lent(piece: Piece) -> dict[str, Any]:
    """What a bot needs to know beyond the bars."""
    described: dict[str, Any] = {"drive_max": piece.drive.maximum} if piece.drive else {}
    if piece.morale:
        described["may_answer"] = piece.morale.may_answer
    if piece.drive or piece.morale:
        described["ready"] = [a.id for a in piece.sheet.abilities if a.tier and a.id not in piece.waits]
    return described


def _describe_momentum(seen: Picture) -> dict[str, Any]:
    return {"momentum": by_side(Momentum(seen.momentum))} if "momentum" in seen.arena.mix else {}


def report(world: World) -> dict[str, Any]:
    seen = picture(world, None)
    units = {name: _describe_piece(piece) for name, piece in seen.pieces.items()}
    steps = list(world.index(Board).clock.steps)
    return {"map": list(seen.rows), "steps": steps, "units": units, **_describe_momentum(seen)}


def describe(seen: Picture) -> dict[str, Any]:
    units = {
        name: {
            **_describe_piece(piece),
            **_describe_lent(piece),
            "side": piece.side,
            "size": list(piece.sheet.size),
            "orders": None if piece.plan is None else write(piece.plan),
        }
        for name, piece in seen.pieces.items()
        if piece.state != "waiting" or piece.due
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
