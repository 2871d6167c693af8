"""Rows, for the codex."""

from collections.abc import Mapping
from typing import Any

from game.scenario.rows.format import FORMAT
from game.scenario.rows.models import Lent
from game.scenario.rows.units import BASE_GAUGE
from game.ui.battle.rows.words import passages
from game.ui.screens.codex.readers.base import SAMPLE_UNIT, Reader, Table, named
from systems.rows import damage, usage


def _numbers() -> Table:
    return {
        "lent": Lent.model_validate({}).model_dump(),
        "base_gauge": BASE_GAUGE,
        "weakness": damage.WEAKNESS,
        "defend": damage.DEFEND,
        "burst_at": usage.BURST_AT,
        "burst_potency": usage.BURST_POTENCY,
        "critical_potency": usage.CRITICAL_POTENCY,
        "luck_step": usage.LUCK_STEP,
    }


def _unit_with(kind: str, key: str) -> Table | None:
    field = next((field for field, holds in FORMAT.references.items() if holds == kind), None)
    return {field: key if kind in ("class", "race") else [key]} if field else None


def _refreshed(table: Mapping[str, Any]) -> list[Table]:
    ids = dict.fromkeys(key for _, key in named(table, {"ability": "ability"}))
    return [{"id": "friend", "side": "player", "abilities": list(ids)}]


READER = Reader(
    _numbers, lambda field: passages(field.units[SAMPLE_UNIT]), _unit_with, _refreshed, ("Defences",)
)
