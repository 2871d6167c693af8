"""The search: each idea is played through the real rules on the same dice, and the worse half dropped."""

from math import ceil, exp, log, log2
from random import Random
from statistics import fmean
from typing import Any

from components.units import Side
from game.ai.search.dice import trial_seed
from game.ai.search.guide import Guide, Idea
from game.ai.thought import Option, Thought
from game.battle import Battle, View

SHOWN = 4
_FEWEST_IDEAS, _MOST_IDEAS, _NODES_AN_IDEA = 3, 16, 16
# The first trial is drawn from this many, so that the seed varies the dice that are tried.
_STARTS = 64
# No evaluation is surer than this, so that a real win always beats a likely one.
_SUREST = 12.0
_CERTAIN = 1e-6


def _chance(odds: float) -> float:
    return 1 / (1 + exp(-odds))


def _odds(chance: float) -> float:
    return log((chance + _CERTAIN) / (1 - chance + _CERTAIN))


class _Line:
    """An order, with the chance of a win that each of its trials came to."""

    def __init__(self, order: str, bias: float) -> None:
        self.order, self._bias = order, bias
        self.results: list[float] = []
        # How far it was behind the leader when it was last compared, in log-odds.
        self.behind = 0.0

    def odds(self) -> float:
        return _odds(fmean(self.results)) + self._bias


class _Trials:
    def __init__(self, sandbox: Battle, side: Side, guide: Guide[Any], first: int) -> None:
        self._sandbox, self._side, self._guide, self._first = sandbox, side, guide, first
        self._start = sandbox.snapshot()
        # A node is one answer given in the sandbox.
        self.nodes = 0

    def run(self, line: _Line) -> None:
        sandbox, guide = self._sandbox, self._guide
        seed = trial_seed(self._first + len(line.results), guide.HIT_DIE)
        sandbox.restore(self._start)
        sandbox.reseed(seed)
        sandbox.submit(line.order)
        turns = guide.DEPTH
        while decision := sandbox.pending:
            if (turns := turns - decision.opens_turn) < 0:
                break
            sandbox.submit(guide.usual(sandbox.view(decision.side or self._side), seed))
        self.nodes += len(sandbox.answers)
        line.results.append(self._result())

    def _result(self) -> float:
        if winner := self._sandbox.winner:
            return 0.5 if winner == "draw" else float(winner == self._side)
        odds = self._guide.odds(self._sandbox.picture(self._side))
        # Squeezed and not cut off, so that a side far ahead or behind still tells better from worse.
        odds /= (1 + (odds / _SUREST) ** 2) ** 0.5
        return _chance(odds if self._side == "player" else -odds)


def _lines(ideas: list[Idea], nodes: int, odds_a_point: float) -> list[_Line]:
    ranked = sorted(ideas, key=lambda idea: -idea[0])
    lines: dict[str, _Line] = {}
    for worth, order in ranked:
        lines.setdefault(order, _Line(order, (worth - ranked[0][0]) * odds_a_point))
    return list(lines.values())[: max(_FEWEST_IDEAS, min(_MOST_IDEAS, nodes // _NODES_AN_IDEA))]


def _halve(lines: list[_Line], trials: _Trials, nodes: int) -> list[_Line]:
    """All of them, best first. Each heat has an equal share of the nodes, and at least one trial a line."""
    heats = max(1, ceil(log2(len(lines))))
    dropped: list[_Line] = []
    for heat in range(1, heats + 1):
        while not lines[0].results or trials.nodes < nodes * heat / heats:
            for line in lines:
                trials.run(line)
        lines.sort(key=lambda line: -line.odds())
        for line in lines:
            line.behind = lines[0].odds() - line.odds()
        kept = ceil(len(lines) / 2)
        lines, dropped = lines[:kept], lines[kept:] + dropped
    return lines + sorted(dropped, key=lambda line: line.behind)


def search(view: View, guide: Guide[Any], seed: int, nodes: int) -> Thought:
    decision = view.decision
    if decision is None or decision.kind == "roll":
        return Thought("")
    race = guide.race(view.picture)
    lines = _lines(guide.ideas(view, seed), nodes, guide.TRUST / race.doubt if race else 0)
    with view.sandbox() as sandbox:
        first = Random(f"hard/{seed}/{view.serial}").randrange(_STARTS)
        trials = _Trials(sandbox, view.side, guide, first)
        # With no choice, the trials are only for the score.
        best, *rest = _halve(lines, trials, nodes if len(lines) > 1 else min(nodes, _FEWEST_IDEAS))
    odds = _odds(fmean(best.results))
    others = (
        Option(line.order, _chance(max(-_SUREST * 2, odds - line.behind))) for line in rest[: SHOWN - 1]
    )
    return Thought(best.order, (Option(best.order, _chance(odds), 1.0), *others), trials.nodes)
