"""A hero's bars between fights: SP and usually HP as on the grid, MP and LP as in rows."""

from functools import cached_property

from game.campaign.heroes.profile import Profile
from game.campaign.heroes.sheets import hero_unit, sheet_number
from game.campaign.model.state import WHOLE
from game.campaign.model.unit_keys import Keys


def points(share: int, maximum: int) -> int:
    """A share of a bar, in points. Any share above zero is at least one point."""
    return min(maximum, max(int(share > 0), (share * maximum + WHOLE // 2) // WHOLE))


def share_of(value: int, maximum: int) -> int:
    return (
        WHOLE if value >= maximum else max(int(value > 0), (value * WHOLE + maximum // 2) // max(1, maximum))
    )


class Bars:
    """Valid until the hero's sheet changes."""

    def __init__(self, profile: Profile) -> None:
        self._profile, self._shares = profile, profile.hero.shares

    @cached_property
    def _row_unit(self) -> Keys:
        return hero_unit(self._profile, "rows")

    def in_rows(self, key: str) -> int:
        return sheet_number(self._row_unit, "rows", key)

    def maximum(self, bar: str) -> int:
        stat = {"hp": "fortitude", "sp": "prudence"}.get(bar)
        is_of_rows = bar == "hp" and self._profile.counts_row_hp
        return self._profile.stat(stat) if stat and not is_of_rows else self.in_rows(bar)

    def value(self, bar: str) -> int:
        return points(self._shares[bar], self.maximum(bar))

    def missing(self, bar: str) -> int:
        return self.maximum(bar) - self.value(bar)

    def change(self, bar: str, by: int) -> int:
        """Returns by how much it really changed."""
        before, maximum = self.value(bar), self.maximum(bar)
        after = max(0, min(maximum, before + by))
        if after != before:
            self._shares[bar] = share_of(after, maximum)
        return after - before

    def recover(self, bar: str) -> None:
        """As after a won fight in rows, and so by the row sheet's points."""
        if (gain := self.in_rows(f"recover_{bar}")) and (maximum := self.in_rows(bar)):
            self._shares[bar] = share_of(points(self._shares[bar], maximum) + gain, maximum)

    def restore(self, bar: str, percent: int) -> None:
        self._shares[bar] = min(WHOLE, self._shares[bar] + WHOLE * percent // 100)
