"""The `hard` AI: it plans its side's whole turn by playing samples of both sides' orders out."""

from collections import deque
from random import Random
from statistics import fmean

from components.flow import Decision
from game.ai.search_result import Option, SearchResult
from game.ai.zobo.choice import choose
from game.ai.zobo.hard.evaluator import Evaluator
from game.ai.zobo.hard.hero_side import HeroSidePlanner
from game.ai.zobo.hard.monster_side import MonsterSidePlanner
from game.ai.zobo.hard.side_planner import HERO_DRAFT, MONSTER_DRAFT
from game.ai.zobo.hard.team_search import TeamSearch, top
from game.ai.zobo.hard.turn_simulator import Plans, TurnSimulator
from game.battle import Battle, View
from systems.zobo.notation import write
from systems.zobo.observation import GridObservation

# For a side's whole turn. A node is one unit's turn played out, or as much work in drafting.
NODES = 4000
# The share of the nodes that goes on whole lineups, and not on single units.
BREADTH = {"player": 0.4, "enemy": 0.75}
MOST_SAMPLES = 24
SQUARES = 3
# In a crowd whose smallest search would take more than this share of the nodes, it plays as `normal`.
AFFORDABLE = 0.5

# The units of a side ask the same question in turn. Each answer is kept with all that it depends on, so
# this saves time and changes nothing.
_answered: deque[tuple[object, dict[str, SearchResult]]] = deque(maxlen=4)


def search_order(view: View, seed: int, nodes: int) -> SearchResult:
    decision = view.decision
    assert decision is not None
    if decision.kind == "escape" or (decision.side == "enemy" and not view.observation.on_field("player")):
        return SearchResult(choose(view, "normal", seed))
    if decision.side is None or decision.kind not in ("turn", "place"):
        # A typed roll, or an insane unit's turn: there is nothing to choose.
        return SearchResult("")
    seen: GridObservation = view.observation
    if _least_work(seen, decision) > max(nodes, NODES) * AFFORDABLE:
        return SearchResult(choose(view, "normal", seed))
    with view.sandbox(Random(f"hard/{seed}/{seen.turn}").getrandbits(31)) as sandbox:
        if decision.kind == "place":
            return _place(view, sandbox, seed, nodes)
        simulator = TurnSimulator(sandbox, view.side)
        units = simulator.units(view.side)
        given = {n: plan for n in units if (plan := seen.units[n].plan) is not None}
        results = _turn(view, simulator, {}, seed, nodes)
        if any(results[name].order != write(plan) for name, plan in given.items()):
            # Somebody else gave the earlier orders, so the rest are planned round those.
            results = _turn(view, simulator, given, seed, nodes * (len(units) - len(given)) // len(units))
        return results[decision.unit]


def _least_work(seen: GridObservation, decision: Decision) -> int:
    """The nodes for one draft of every unit's turn, played out once, or once for each square to start on."""
    heroes, monsters = len(seen.on_field("player")), len(seen.on_field("enemy"))
    # Monsters who search draft their own turns twice.
    work = heroes * (HERO_DRAFT + 1) + monsters * (MONSTER_DRAFT * (2 if decision.side == "enemy" else 1) + 1)
    return work * SQUARES if decision.kind == "place" else work


def _turn(
    view: View, simulator: TurnSimulator, given: Plans, seed: int, nodes: int
) -> dict[str, SearchResult]:
    seen: GridObservation = view.observation
    tells = seen.tells if view.side == "player" else []
    question = view.side, seed, nodes, given, tells, simulator.start
    for asked, results in _answered:
        if asked == question:
            return results
    simulator.nodes, rng = 0, Random(f"hard/{seed}/{view.side}/{seen.turn}")
    units = [name for name in simulator.units(view.side) if name not in given]
    # Samples and options grow together, each as the root of what the nodes can play out.
    root = (nodes / len(units) / simulator.cost) ** 0.5 if nodes > 0 else 0
    if view.side == "player":
        samples = min(MOST_SAMPLES, max(1, round(root * 0.75)))
        search = TeamSearch(simulator, HeroSidePlanner(simulator, seen, given, samples, rng), rng)
    else:
        samples = min(MOST_SAMPLES, max(1, round(root * 0.45)))
        search = TeamSearch(simulator, MonsterSidePlanner(simulator, given, samples, seed, rng), rng)
    results = search.decide(units, nodes, BREADTH[view.side])
    _answered.append((question, results))
    return results


def _place(view: View, sandbox: Battle, seed: int, nodes: int) -> SearchResult:
    """Try the squares that `normal` likes, each through first turns that `normal` plays for everyone."""
    observation: GridObservation = view.observation
    rng = Random(f"hard/{seed}/place/{view.serial}")
    liked = dict.fromkeys(choose(view, "normal", rng.getrandbits(31)) for _ in range(SQUARES * 4))
    orders, start, evaluator = list(liked)[:SQUARES], sandbox.snapshot(), Evaluator(observation)
    cost = (
        len(observation.on_field("player")) * (HERO_DRAFT + 4)
        + len(observation.on_field("enemy")) * MONSTER_DRAFT
    )
    # The heroes share the nodes, as they do in a turn.
    share = nodes // len(observation.on_field("player"))
    seeds = [rng.getrandbits(31) for _ in range(max(1, share // (cost * len(orders))))]

    def first_turn(order: str, chance: int) -> float:
        sandbox.restore(start)
        sandbox.submit(order)
        while (asked := sandbox.pending) and (
            seen := sandbox.view(asked.side or "player")
        ).observation.turn < 2:
            sandbox.submit(choose(seen, "normal", chance) if asked.side else asked.default)
        return evaluator.score(sandbox.observe(None), sandbox.winner, view.side)

    scores = {order: fmean(first_turn(order, chance) for chance in seeds) for order in orders}
    best = max(scores, key=scores.__getitem__)
    options = [Option(order, score, float(order == best)) for order, score in scores.items()]
    return SearchResult(best, top(options), cost * len(orders) * len(seeds))
