"""One `hard` decision: the side's search gives the draft, which is tried as `normal`'s is, but harder."""

from game.ai.chance import stream
from game.ai.search_result import Option, SearchResult
from game.ai.zobo.choice import abilities_of
from game.ai.zobo.hard.search import NODES as NODES
from game.ai.zobo.hard.search import search_order
from game.ai.zobo.monsters.planner import MonsterPlanner, beat_of, opening_of
from game.ai.zobo.trials.depth import Depth, depth_of
from game.ai.zobo.trials.search import judged
from game.battle import View
from systems.zobo.legality import legal
from systems.zobo.notation import parse, write
from systems.zobo.observation import GridObservation

# At the default budget: how many times `normal`'s trials it makes.
EFFORT = 4
# The side's search knows only plain plans, so where trials decide, it gets this share of the nodes.
DRAFTING = 0.25


def decide(view: View, seed: int, nodes: int) -> SearchResult:
    seen: GridObservation = view.observation
    asked = view.decision
    assert asked is not None
    is_tried = asked.kind == "turn" and asked.side is not None and bool(seen.on_field("player"))
    found = search_order(
        view, seed, int(nodes * DRAFTING) if is_tried and depth_of(seen) == Depth.SEARCH else nodes
    )
    if not is_tried:
        return found
    unit, rng = seen.units[asked.unit], stream(view, seed)
    abilities = abilities_of(seen, unit)
    if unit.side == "enemy":
        if depth_of(seen) == Depth.DRAFT or opening_of(seen, unit):
            return found
        planner = MonsterPlanner(seen, unit, beat := beat_of(seen, unit, seed), rng, smart=True)
        if planner.fleeing:
            return found
        abilities = abilities_of(seen, unit, planner.beat, beat)
    draft = legal(unit.sheet, parse(found.order), {})
    order = write(judged(view, unit, draft, abilities, rng, max(1, min(EFFORT, EFFORT * nodes // NODES))))
    if order == found.order:
        return found
    # The trials' scores are in HP, so the plan that they chose is shown with the draft's chance.
    others = [Option(option.order, option.score, 0.0) for option in found.options if option.order != order]
    best = max((option.score for option in found.options), default=0.5)
    return SearchResult(order, (Option(order, best, 1.0), *others), found.nodes)
