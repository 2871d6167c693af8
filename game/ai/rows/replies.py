"""The `normal` level's answers in the middle of an ability: LP and Status Protection."""

from math import fsum

from components.rows import Outcome
from game.ai.rows.appraisal import worth_on
from game.ai.rows.blows import attempt_of
from game.ai.rows.effects import status_worth
from game.ai.rows.outlook import Outlook
from systems.rows.acts import in_progress, luck_on_hand, rolled_for
from systems.rows.forecast import luck_options
from systems.rows.state import RowsState, RowsUnit
from systems.rows.statuses import offered


def _price(outlook: Outlook, unit: RowsUnit, points: int) -> float:
    """Each LP is dearer than the last, and all are cheap when the fight is nearly over."""
    lp = luck_on_hand(outlook.state, unit)
    return fsum(12 * (0.5 + outlook.horizon) / (lp - spent + 2) for spent in range(points))


def luck(state: RowsState, unit: RowsUnit) -> str:
    if not (options := luck_options(state, unit)):
        return ""
    usage, act = in_progress(state), state.act
    outlook, attempt = Outlook(state, unit), attempt_of(usage)
    targets = [state.units[name] for name in rolled_for(usage, act) if state.units[name].present]

    def worth(outcome: Outcome) -> float:
        return fsum([worth_on(outlook, usage, attempt, ((outcome, 100),), target) for target in targets])

    rolled = usage.outcome(act.roll, act.luck)
    best, points = max((worth(outcome) - _price(outlook, unit, abs(n)), n) for n, outcome in options)
    return f"luck {points:+}" if best > worth(rolled) else ""


def protection(state: RowsState, unit: RowsUnit) -> str:
    outlook = Outlook(state, unit)
    name = offered(outlook.state.turn)[0].status
    weakened, shortened = (status_worth(outlook, unit, name, *form) or 0 for form in ((1, True), (2, False)))
    return "weaken" if weakened > shortened else "shorten"
