"""Tempo, for the codex."""

from game.scenario.house import shipped_house
from game.ui.battle.tempo.stage import TempoStage
from game.ui.screens.codex.readers.base import Reader, Table, bout_sheet
from systems.tempo import calculations


def _numbers() -> Table:
    chart = {
        name: ", ".join(f"{other} ×{factor:g}" for other, factor in row.items())
        for name, row in shipped_house("tempo")["chart"].items()
    }
    return {
        "chart": chart,
        "critical_die": calculations.CRITICAL_DIE,
        "least_spread": calculations.LEAST_SPREAD,
    }


READER = Reader(
    _numbers,
    lambda arena: bout_sheet(TempoStage(arena)),
    lambda kind, key: {"moves": [key]} if kind == "move" else None,
)
