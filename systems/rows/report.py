"""A row battle as the documented data: the result, and what a bot reads."""

from typing import Any

from components.rows import ACTION
from systems.core.arithmetic import total
from systems.core.world import World
from systems.effects.passives import strongest
from systems.mechanics import momentum
from systems.rows import statuses
from systems.rows.acts import in_progress
from systems.rows.legality import PHASE_NAMES, PHASES
from systems.rows.rounds import rewards
from systems.rows.state import RowsState, RowsUnit, rows_state
from systems.turn_order import initiative


def _unit(unit: RowsUnit) -> dict[str, Any]:
    return {
        "hp": unit.health.hp,
        "state": unit.presence.state,
        "mp": unit.reserves.mp,
        "lp": unit.reserves.lp,
        "drive": unit.drive.value if unit.drive else 0,
        "row": unit.row.name,
        "ammo": sum(unit.reserves.ammo),
        "barrier": unit.stance.barrier,
        "bubble": unit.stance.bubble,
        "statuses": sorted(map(statuses.written, strongest(unit))),
        "items": list(unit.reserves.items),
    }


def _table(field: RowsState) -> dict[str, Any]:
    units = {name: _unit(unit) for name, unit in field.units.items()}
    return {
        **initiative.report(field.markers, units, list(field.units.values())),
        "momentum": momentum.by_side(field.momentum),
    }


def report(world: World) -> dict[str, Any]:
    field = world.index(rows_state)
    return {**_table(field), "rewards": rewards(field) if world.flow.winner == "player" else None}


def describe(field: RowsState) -> dict[str, Any]:
    resolving = field.act.order
    phase = PHASES.get(resolving.verb, ACTION) if resolving else field.turn.phase
    state: dict[str, Any] = {
        **_table(field),
        "round": field.markers.round,
        "phase": PHASE_NAMES[phase].lower(),
        "roll": None,
    }
    for name, unit in field.units.items():
        state["units"][name] |= {
            "side": unit.side,
            "max_hp": unit.health.maximum,
            "drive_max": unit.drive.maximum if unit.drive else 0,
            "weapons": [weapon.id for weapon in unit.kit.weapons],
            "abilities": [ability.id for ability in unit.kit.abilities],
        }
    if field.act.order and field.act.stage == "luck":
        usage = in_progress(field)
        value = total(usage.roll_terms(field.act.roll, field.act.luck))
        state["roll"] = {"unit": usage.user.id, "value": value, "cos": total(usage.cos_terms())}
    return state
