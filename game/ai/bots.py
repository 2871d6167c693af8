"""A bot is a function from a View to an order."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.ai import LEVELS
from game.ai.finisher import choice as finisher_choice
from game.ai.finisher import hard as finisher_hard
from game.ai.highroll import choice as highroll_choice
from game.ai.highroll import hard as highroll_hard
from game.ai.rows import choice as rows_choice
from game.ai.rows import hard as rows_hard
from game.ai.search_result import SearchResult
from game.ai.tempo import choice as tempo_choice
from game.ai.tempo import hard as tempo_hard
from game.ai.zobo import choice as zobo_choice
from game.ai.zobo.hard import search as zobo_hard
from game.battle import View
from systems.core.orders import fold, suggest

Bot = Callable[[View], str]


class NoCopyBot(partial[str]):
    """A bot so quick that copying the fight for it would take longer than its thinking."""

    __name__ = "random"


class RuleSetAI(NamedTuple):
    # `choose(view, level, seed)` plays every level but `hard`.
    choose: Callable[..., str]
    # `search(view, seed, nodes)` is `hard`, and `nodes` its default budget.
    search: Callable[[View, int, int], SearchResult]
    nodes: int


AIS = {
    "zobo": RuleSetAI(zobo_choice.choose, zobo_hard.search_order, zobo_hard.NODES),
    "rows": RuleSetAI(rows_choice.choose, rows_hard.search_order, rows_hard.NODES),
    "highroll": RuleSetAI(highroll_choice.choose, highroll_hard.search_order, highroll_hard.NODES),
    "finisher": RuleSetAI(finisher_choice.choose, finisher_hard.search_order, finisher_hard.NODES),
    "tempo": RuleSetAI(tempo_choice.choose, tempo_hard.search_order, tempo_hard.NODES),
}


def search_decision(view: View, seed: int = 0, nodes: int | None = None) -> SearchResult:
    """What `hard` makes of the pending decision. `nodes` replaces the rule set's own budget."""
    ai = AIS[view.rules]
    return ai.search(view, seed, ai.nodes if nodes is None else nodes)


def make_bot(rules: str, level: str = "normal", seed: int = 0, nodes: int | None = None) -> Bot:
    level = fold(level)
    if level not in LEVELS:
        raise ValueError(f"there is no '{level}' AI{suggest(level, LEVELS)}")
    choose = AIS[rules].choose
    if level == "random":
        return NoCopyBot(choose, level=level, seed=seed)

    def bot(view: View) -> str:
        return search_decision(view, seed, nodes).order if level == "hard" else choose(view, level, seed)

    bot.__name__ = level
    return bot
