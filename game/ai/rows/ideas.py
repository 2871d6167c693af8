"""The answers that the `hard` level tries, each with how far behind its best `normal` would put it."""

from collections.abc import Iterator

from components.rows import Order
from game.ai.rows.appraisal import appraise
from game.ai.rows.choice import choose
from game.ai.rows.options import ACTIONS, aimed, is_legal, usable
from game.ai.rows.outlook import RowsOutlook
from game.ai.search.guide import Idea
from game.battle import View
from systems.rows.forecast import luck_options
from systems.rows.notation import write
from systems.rows.state import RowsState, RowsUnit

# In points of damage: how far behind `normal`'s own answer any other starts, and some start further.
_UNUSUAL = 2.0
_PLAIN = {"dash": 2.0, "retreat": 4.0, "reposition": 8.0, "hold": 16.0, "defend": 16.0, "forfeit": 40.0}
_ITEM, _A_POINT = 8.0, 0.5
# A Quick that is worth less than this may be better kept.
_GOOD_QUICK = 6.0


def _uses(outlook: RowsOutlook, verbs: tuple[str, ...]) -> list[tuple[float, Order]]:
    """Each usable ability at each of its targets, or if it has several, at all but one of the best."""
    found = []
    for usage, targets in usable(outlook.state, verbs):
        kept = _ITEM if usage.ability.slot == "item" else 0
        if usage.ability.targets == 1:
            plans = [appraise(outlook, usage, [target]) for target in targets]
        else:
            plans = [best := appraise(outlook, usage, targets)]
            for left_out in best.targets if len(targets) > len(best.targets) else ():
                plans.append(appraise(outlook, usage, [unit for unit in targets if unit is not left_out]))
        found += [(plan.worth - kept, aimed(usage, plan.targets)) for plan in plans]
    return found


def _orders(view: View) -> Iterator[tuple[float, Order]]:
    state: RowsState = view.observation
    outlook = RowsOutlook(view, state.actor)
    for verbs, least in ((ACTIONS, 0.0), (("overdrive",), 0.0), (("quick",), _GOOD_QUICK)):
        uses = _uses(outlook, verbs)
        best = max([least, *(worth for worth, _ in uses)])
        yield from ((worth - best, order) for worth, order in uses)
    for verb, behind in _PLAIN.items():
        if is_legal(state, verb):
            yield -behind, Order(verb, first="quicken" if verb == "defend" else None)


def _spends(state: RowsState, unit: RowsUnit) -> list[Idea]:
    """Each way to spend LP on the roll, the cheapest first."""
    spends = [(0, ""), *((abs(points), f"luck {points:+}") for points, _ in luck_options(state, unit))]
    return [(-_A_POINT * points, order) for points, order in spends]


def ideas(view: View, seed: int) -> list[Idea]:
    decision, state = view.decision, view.observation
    assert decision is not None
    others: list[Idea]
    match decision.kind:
        case "luck":
            others = _spends(state, state.units[decision.unit])
        case "protect":
            others = [(0, "weaken"), (0, "shorten")]
        case "row":
            others = [(-_PLAIN["reposition"], row) for row in ("front", "back")]
        case _:
            others = [(worth, write(order)) for worth, order in _orders(view)]
    return [(_UNUSUAL, choose(view, "normal", seed)), *others]
