"""A bot is a function from a View to an order."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from game.ai import LEVELS
from game.ai.finisher.hard import FinisherGuide
from game.ai.highroll.hard import HighRollGuide
from game.ai.rows.hard import RowsGuide
from game.ai.search import halving
from game.ai.search.guide import Guide
from game.ai.search_result import SearchResult
from game.ai.tempo.hard import TempoGuide
from game.ai.zobo import choice as zobo_choice
from game.ai.zobo.hard import decision as zobo_hard
from game.battle import View
from systems.core.text import fold, suggest

Bot = Callable[[View], str]


class NoCopyBot(partial[str]):
    """A bot that only reads its view, and is so quick that copying the fight for it would slow it."""

    __name__: str
    sees_all: bool


class RuleSetAI(NamedTuple):
    # `choose(view, level, seed)` plays every level but `hard`.
    choose: Callable[..., str]
    # `search(view, seed, nodes)` is `hard`, and `nodes` its default budget.
    search: Callable[[View, int, int], SearchResult]
    nodes: int


def _guided(guide: type[Guide[Any]]) -> RuleSetAI:
    return RuleSetAI(guide.choose, partial(halving.search, guide), guide.NODES)


GUIDES: dict[str, type[Guide[Any]]] = {
    guide.RULES: guide for guide in (RowsGuide, HighRollGuide, FinisherGuide, TempoGuide)
}
AIS = {
    "zobo": RuleSetAI(zobo_choice.choose, zobo_hard.decide, zobo_hard.NODES),
    **{rules: _guided(guide) for rules, guide in GUIDES.items()},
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
    if level != "hard":
        quick = NoCopyBot(choose, level=level, seed=seed)
        quick.__name__, quick.sees_all = level, level != "random"
        return quick

    def bot(view: View) -> str:
        return search_decision(view, seed, nodes).order

    bot.__name__ = level
    return bot
