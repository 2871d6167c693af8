"""Which row a unit is better off in."""

from game.ai.rows.outlook import Outlook
from systems.rows.state import RowsUnit


def _need_of_cover(outlook: Outlook, unit: RowsUnit) -> float:
    sturdiness = unit.health.hp + 10 * (unit.kit.armor + unit.kit.shield)
    return outlook.caution * outlook.melee_threat * (outlook.peril(unit) + 25 / (50 + sturdiness))


def back_row_worth(outlook: Outlook, unit: RowsUnit) -> float:
    """How much better it is for `unit` to be in the back row than in the front."""
    turn_damage = outlook.turn_damages[unit.id]
    lost = max(0.0, turn_damage.melee - turn_damage.ranged) * (0.35 if turn_damage.dashes else 1.5)
    others = [friend for friend in outlook.friends if friend is not unit]
    own = _need_of_cover(outlook, unit)
    if front := [friend for friend in others if friend.row.name == "front"]:
        # The blows that it avoids fall on those who stay.
        return own - 0.7 * min(_need_of_cover(outlook, friend) for friend in front) - lost
    needs = [_need_of_cover(outlook, friend) for friend in others]
    # With the front row empty, it is for the sturdiest to fill.
    return -lost - (max(needs) + (max(needs) - own) if needs and own <= min(needs) else 0)


def move_worth(outlook: Outlook, unit: RowsUnit, row: str) -> float:
    if unit.row.name == row or unit.dazed:
        return 0.0
    return back_row_worth(outlook, unit) * (1 if row == "back" else -1)


def opening_row(outlook: Outlook, unit: RowsUnit) -> str:
    other = "back" if unit.row.name == "front" else "front"
    return other if move_worth(outlook, unit, other) > 0 else unit.row.name
