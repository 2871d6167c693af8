"""Moved to game.ui.fight."""

from game.ui.fight import HUMAN, Fight

__all__ = ["HUMAN", "Fight"]
