"""Finisher, for the codex."""

from game.scenario.house import shipped_house
from game.ui.battle.finisher.stage import FinisherStage
from game.ui.screens.codex.readers.base import Reader, bout_sheet
from systems.finisher.attacks import EFFORTLESS, MOST_SPEED

READER = Reader(
    lambda: {**shipped_house("finisher"), "effortless": EFFORTLESS, "most_speed": MOST_SPEED},
    lambda duel: bout_sheet(FinisherStage(duel)),
    lambda kind, key: {"attacks": [key]} if kind == "attack" else None,
)
