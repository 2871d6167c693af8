"""The `normal` level's answers in the middle of an ability: LP and Status Protection."""

from functools import lru_cache
from math import fsum

from msgspec.structs import replace

from components.rows import LONG, SHORT, Outcome
from game.ai.rows.appraisal import ranked
from game.ai.rows.blows import Roll, attempt_of
from game.ai.rows.outlook import RowsOutlook
from game.ai.rows.statuses import status_worth
from game.battle import View
from systems.rows.acts import in_progress, luck_on_hand, rolled_for
from systems.rows.forecast import luck_options
from systems.rows.state import RowsState, RowsUnit
from systems.rows.statuses import offered, status_in


def _price(outlook: RowsOutlook, lp: int, points: int) -> float:
    """Each LP is dearer than the last, and all are cheap when the fight is nearly over."""
    return (0.5 + outlook.horizon) * _dearness(lp, points)


@lru_cache(maxsize=4096)
def _dearness(lp: int, points: int) -> float:
    return fsum([9 / (lp - spent + 2) for spent in range(points)])


def luck(view: View, unit: RowsUnit) -> str:
    state: RowsState = view.observation
    if not (options := luck_options(state, unit)):
        return ""
    usage, act = in_progress(state), state.act
    outlook, attempt = RowsOutlook(view, unit), attempt_of(usage)
    targets = [state.units[name] for name in rolled_for(usage, act) if state.units[name].present]

    def worth(outcome: Outcome) -> float:
        certain = replace(attempt, roll=Roll(((outcome, 100),), attempt.roll.spans))
        return fsum([each for each, _ in ranked(outlook, usage, certain, targets, rolled=True)])

    rolled, lp = usage.outcome(act.roll, act.luck), luck_on_hand(state, unit)
    best, points = max((worth(outcome) - _price(outlook, lp, abs(n)), n) for n, outcome in options)
    return f"luck {points:+}" if best > worth(rolled) else ""


def protection(view: View, unit: RowsUnit) -> str:
    outlook = RowsOutlook(view, unit)
    book, name = outlook.state.book, offered(outlook.state.turn)[0].status
    weakened = status_worth(outlook, unit, status_in(book, name, 1), LONG)
    shortened = status_worth(outlook, unit, status_in(book, name, 2), SHORT)
    return "weaken" if weakened > shortened else "shorten"
