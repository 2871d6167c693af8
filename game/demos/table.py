"""Several runs' outcomes as one table, of the rows that tell the story."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.demos.wording import in_words

MOST_ROWS = 6
# None is a run in which it never came about.
Cell = float | str | None


class Row(NamedTuple):
    label: str
    cells: tuple[Cell, ...]

    @property
    def differs(self) -> bool:
        return len(set(self.texts)) > 1

    @property
    def is_numbers(self) -> bool:
        return not any(isinstance(cell, str) for cell in self.cells)

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple("—" if cell is None else in_words(cell) for cell in self.cells)


class Table(NamedTuple):
    # What the columns are values of.
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]

    @property
    def summary(self) -> str:
        """The first row, as a caption."""
        if not self.rows or not self.rows[0].differs:
            return "They end alike: nothing that is counted here differs."
        first = self.rows[0]
        *most, last = ("none" if text == "—" else text for text in first.texts)
        joint = "; " if any("," in text for text in first.texts) else ", "
        return f"{first.label}: {joint.join(most)} {'against' if len(most) == 1 else 'or'} {last}."


def table_of(title: str, columns: Sequence[str], outcomes: Sequence[Mapping[str, float | str]]) -> Table:
    """An outcome has its most telling labels first. Where nothing differs, the first few are shown."""
    labels = dict.fromkeys(label for outcome in outcomes for label in outcome)
    rows = [Row(label, tuple(outcome.get(label) for outcome in outcomes)) for label in labels]
    telling = [row for row in rows if row.differs]
    return Table(title, tuple(columns), tuple(telling[:MOST_ROWS] or rows[:3]))
