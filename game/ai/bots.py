"""A bot is a function from a View to an order."""

from collections.abc import Callable
from importlib import import_module

from game.ai import LEVELS
from game.battle import View
from systems.core.orders import fold, suggest

Bot = Callable[[View], str]
Chooser = Callable[[View, str, int], str]


def make_bot(rules: str, level: str = "normal", seed: int = 0) -> Bot:
    level = fold(level)
    if level not in LEVELS:
        raise ValueError(f"there is no '{level}' AI{suggest(level, LEVELS)}")
    choose: Chooser = import_module(f"game.ai.{rules}.choice").choose

    def bot(view: View) -> str:
        return choose(view, level, seed)

    bot.__name__ = level
    return bot
