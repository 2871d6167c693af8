"""A side's whole turn: the best of a few lineups, and then each unit's mixed choice within it."""

from random import Random
from statistics import fmean

from components.grid import Plan
from game.ai.search_result import Option, SearchResult
from game.ai.zobo.hard.mixing import mix
from game.ai.zobo.hard.side_planner import HERO_DRAFT, SideDraft, SidePlanner
from game.ai.zobo.hard.turn_simulator import TurnSimulator
from systems.zobo.notation import write

SHOWN = 4
# A unit stops looking after this many ideas in a row that it has had before.
STALE = 5
# Enough to keep a skill that would change nothing.
THRIFT = 1e-4


class TeamSearch:
    def __init__(self, simulator: TurnSimulator, planner: SidePlanner, rng: Random) -> None:
        self._simulator, self._planner, self._rng = simulator, planner, rng

    def decide(self, units: list[str], nodes: int, breadth: float) -> dict[str, SearchResult]:
        """`breadth` is the share of the nodes that goes on lineups."""
        simulator = self._simulator
        tried, before = [], simulator.nodes
        for lineup in self._planner.lineups():
            tried.append((self._scores(lineup, {}), lineup))
            each = (simulator.nodes - before) / len(tried)
            if simulator.nodes + each > before + (nodes - before) * breadth:
                break
        scores, best = max(tried, key=lambda entry: fmean(entry[0]))
        rivals = [(fmean(row), lineup) for row, lineup in tried if lineup is not best]
        verdicts = {}
        for done, unit in enumerate(units):
            table = {best.plans[unit]: scores}
            self._weigh(unit, best, table, (nodes - simulator.nodes) // (len(units) - done))
            shares = mix(
                [[score - THRIFT * len(plan.skills) for score in row] for plan, row in table.items()]
            )
            chosen = best.plans[unit] = self._rng.choices(list(table), shares)[0]
            scores = table[chosen]
            options = {lineup.plans[unit]: (score, 0.0) for score, lineup in rivals}
            options |= {plan: (fmean(table[plan]), share) for plan, share in zip(table, shares, strict=True)}
            verdicts[unit] = write(chosen), top([Option(write(p), *rest) for p, rest in options.items()])
        return {
            unit: SearchResult(order, shown, simulator.nodes) for unit, (order, shown) in verdicts.items()
        }

    def _scores(self, lineup: SideDraft, change: dict[str, Plan]) -> list[float]:
        plans = lineup.plans | change
        return [self._simulator.play({**reply, **plans}, luck) for luck, reply in enumerate(lineup.replies)]

    def _weigh(self, unit: str, lineup: SideDraft, table: dict[Plan, list[float]], nodes: int) -> None:
        """Add a row to the table for each new idea that the nodes pay for."""
        simulator, ideas, stale = self._simulator, self._planner.ideas(unit, lineup), 0
        last = simulator.nodes + nodes - simulator.cost * len(lineup.replies) - HERO_DRAFT
        while simulator.nodes <= last and stale < STALE and (plan := next(ideas, None)) is not None:
            stale = stale + 1 if plan in table else 0
            if plan not in table:
                table[plan] = self._scores(lineup, {unit: plan})


def top(options: list[Option]) -> tuple[Option, ...]:
    """Every option that may be played, and the best of the rest, best first."""
    ranked = sorted(options, key=lambda option: (not option.share, -option.score))
    played = sum(option.share > 0 for option in options)
    return tuple(sorted(ranked[: max(SHOWN, played)], key=lambda option: -option.score))
