"""Moved to battle/shared."""

from game.ui.battle.shared.sheet import SheetPage

__all__ = ["SheetPage"]
