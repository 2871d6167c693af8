"""Moved to battle/shared."""

from game.ui.battle.shared.log import paint_recent

__all__ = ["paint_recent"]
