"""A bot is a function from a View to an order."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

from game.ai import LEVELS
from game.ai.thought import Thought
from game.battle import View
from systems.core.orders import fold, suggest

Bot = Callable[[View], str]
Chooser = Callable[..., str]


class Hasty(partial[str]):
    """A bot so quick that copying the fight for it would take longer than its thinking."""

    __name__ = "random"


@cache
def chooser(rules: str) -> Chooser:
    """A rule set's `choose(view, level, seed)`, which plays every level but `hard`."""
    choose: Chooser = import_module(f"game.ai.{rules}.choice").choose
    return choose


def ponder(view: View, seed: int = 0, nodes: int | None = None) -> Thought:
    """What `hard` makes of the pending decision. `nodes` replaces the rule set's own budget."""
    search = import_module(f"game.ai.{view.rules}.hard")
    thought: Thought = search.ponder(view, seed, search.NODES if nodes is None else nodes)
    return thought


def make_bot(rules: str, level: str = "normal", seed: int = 0, nodes: int | None = None) -> Bot:
    level = fold(level)
    if level not in LEVELS:
        raise ValueError(f"there is no '{level}' AI{suggest(level, LEVELS)}")
    choose = chooser(rules)
    if level == "random":
        return Hasty(choose, level=level, seed=seed)

    def bot(view: View) -> str:
        return ponder(view, seed, nodes).order if level == "hard" else choose(view, level, seed)

    bot.__name__ = level
    return bot
