"""Tempo, for the codex."""

from game.scenario.house import shipped_house
from game.ui.codex.readers import Reader, Table, bout_sheet
from game.ui.tempo.stage import TempoStage
from systems.tempo import sums


def _numbers() -> Table:
    chart = {
        name: ", ".join(f"{other} ×{factor:g}" for other, factor in row.items())
        for name, row in shipped_house("tempo")["chart"].items()
    }
    return {"chart": chart, "critical_die": sums.CRITICAL_DIE, "least_spread": sums.LEAST_SPREAD}


READER = Reader(
    _numbers,
    lambda arena: bout_sheet(TempoStage(arena)),
    lambda kind, key: {"moves": [key]} if kind == "move" else None,
)
