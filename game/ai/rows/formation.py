"""Which row a unit is better off in."""

from game.ai.rows.outlook import RowsOutlook
from game.battle import View
from systems.rows.state import RowsUnit


def _need_of_cover(outlook: RowsOutlook, unit: RowsUnit, melee: float) -> float:
    sturdiness = unit.health.hp + 10 * (unit.kit.armor + unit.kit.shield)
    return outlook.caution * melee * (outlook.peril(unit) + 25 / (50 + sturdiness)) * outlook.weight(unit)


def back_row_worth(outlook: RowsOutlook, unit: RowsUnit) -> float:
    """How much better it is for `unit` to be in the back row than in the front."""
    means, melee = outlook.means[unit.id], outlook.melee_threat()
    lost = max(0.0, means.melee - means.ranged) * (0.35 if means.dashes else 1.5)
    if not melee:
        return -lost
    others = [friend for friend in outlook.friends if friend is not unit]
    own = _need_of_cover(outlook, unit, melee)
    if front := [_need_of_cover(outlook, friend, melee) for friend in others if friend.row.name == "front"]:
        # The blows that it avoids fall on those who stay.
        return own - 0.7 * min(front) - lost
    needs = [_need_of_cover(outlook, friend, melee) for friend in others]
    # With the front row empty, it is for the sturdiest to fill.
    return -lost - (max(needs) + (max(needs) - own) if needs and own <= min(needs) else 0)


def move_worth(outlook: RowsOutlook, unit: RowsUnit, row: str) -> float:
    if unit.row.name == row or unit.dazed:
        return 0.0
    return back_row_worth(outlook, unit) * (1 if row == "back" else -1)


def opening_row(view: View, unit: RowsUnit) -> str:
    other = "back" if unit.row.name == "front" else "front"
    return other if move_worth(RowsOutlook(view, unit), unit, other) > 0 else unit.row.name
