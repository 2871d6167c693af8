"""High Roll, for the codex."""

from components.highroll import UNLOCK_LEVELS
from game.edit.roster import entries
from game.scenario.highroll.format import AGILE_HIGH_ROLL
from game.ui.battle.highroll.stage import HighRollStage
from game.ui.screens.codex.readers.base import Reader, Table, bout_sheet
from systems.highroll import calculations

_NUMBERS = {
    "accuracy_die": calculations.ACCURACY_DIE,
    "damage_die": calculations.DAMAGE_DIE,
    "hits_up_to": calculations.HITS_UP_TO,
    "agile_die": AGILE_HIGH_ROLL,
    "unlock_levels": UNLOCK_LEVELS,
}


def _unit_with(kind: str, key: str) -> Table | None:
    if kind == "race":
        return {"race": key, "abilities": entries("highroll", kind)[key].get("abilities", [])[:1]}
    return {"race": {"id": "any", "abilities": [key]}, "abilities": [key]} if kind == "ability" else None


READER = Reader(_NUMBERS.copy, lambda table: bout_sheet(HighRollStage(table)), _unit_with)
