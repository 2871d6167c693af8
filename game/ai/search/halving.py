"""The search: each idea is played through the real rules on the same dice, and the worse half dropped."""

from math import ceil, log, log2
from random import Random
from statistics import fmean
from typing import Any

from game.ai.search.guide import Guide, Idea
from game.ai.search.trials import Trials, chance
from game.ai.search_result import Option, SearchResult
from game.battle import View

SHOWN = 4
_FEWEST_IDEAS, _MOST_IDEAS, _NODES_AN_IDEA = 3, 16, 16
_CERTAIN = 1e-6
# For a position in which a side has nobody standing.
_USUAL_DOUBT = 50.0
_SMALL_FIGHT = 12


def _affordable(nodes: int, units: int) -> int:
    """A node takes longer the more units there are, so in a crowd it counts as several."""
    return nodes if units <= _SMALL_FIGHT else ceil(nodes * _SMALL_FIGHT / (units * (1 + units / 100)))


def _odds(share: float) -> float:
    return log((share + _CERTAIN) / (1 - share + _CERTAIN))


class _Line:
    """An order, with the chance of a win that each of its trials came to."""

    def __init__(self, order: str, bias: float) -> None:
        self.order, self._bias = order, bias
        self.results: list[float] = []
        # How far it was behind the leader when it was last compared, in log-odds.
        self.behind = 0.0

    def odds(self) -> float:
        return _odds(fmean(self.results)) + self._bias


def _lines(ideas: list[Idea], nodes: int, odds_a_point: float) -> list[_Line]:
    ranked = sorted(ideas, key=lambda idea: -idea[0])
    lines: dict[str, _Line] = {}
    for worth, order in ranked:
        lines.setdefault(order, _Line(order, (worth - ranked[0][0]) * odds_a_point))
    return list(lines.values())[: max(_FEWEST_IDEAS, min(_MOST_IDEAS, nodes // _NODES_AN_IDEA))]


def _halve(lines: list[_Line], trials: Trials, nodes: int) -> list[_Line]:
    """All of them, best first. Each heat has an equal share of the nodes, and at least one trial a line."""
    heats = max(1, ceil(log2(len(lines))))
    dropped: list[_Line] = []
    for heat in range(1, heats + 1):
        while not lines[0].results or trials.nodes < nodes * heat / heats:
            for line in lines:
                line.results.append(trials.run(line.order, len(line.results)))
        lines.sort(key=lambda line: -line.odds())
        for line in lines:
            line.behind = lines[0].odds() - line.odds()
        kept = ceil(len(lines) / 2)
        lines, dropped = lines[:kept], lines[kept:] + dropped
    return lines + sorted(dropped, key=lambda line: line.behind)


def search(make_guide: type[Guide[Any]], view: View, seed: int, nodes: int) -> SearchResult:
    decision = view.decision
    if decision is None or decision.kind == "roll":
        return SearchResult("")
    guide = make_guide()
    race = guide.race(view.observation)
    doubt = race.doubt if race else _USUAL_DOUBT
    nodes = _affordable(nodes, len(view.observation.units))
    lines = _lines(guide.ideas(view, seed), nodes, guide.TRUST / doubt)
    with view.sandbox() as sandbox:
        trials = Trials(sandbox, view, guide, Random(f"hard/{seed}/{view.serial}"), doubt)
        # With no choice, the trials are only for the score.
        best, *rest = _halve(lines, trials, nodes if len(lines) > 1 else min(nodes, _FEWEST_IDEAS))
    odds = _odds(fmean(best.results))
    others = (Option(line.order, chance(odds - line.behind)) for line in rest[: SHOWN - 1])
    return SearchResult(best.order, (Option(best.order, chance(odds), 1.0), *others), trials.nodes)
