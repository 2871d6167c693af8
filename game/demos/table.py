"""Several runs' outcomes as one table, of the rows that tell the story."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.demos.wording import in_words
from game.lab.values import percentage

MOST_ROWS = 5
_LONGEST_QUOTED = 70
# The label of who won, and its value while nobody has.
RESULT, UNDECIDED = "Result", "Undecided"
# None is a run in which it never came about.
Cell = float | str | None


class OutcomeRow(NamedTuple):
    label: str
    cells: tuple[Cell, ...]

    @property
    def differs(self) -> bool:
        return len({cell or 0 for cell in self.cells}) > 1

    @property
    def amounts(self) -> list[float]:
        """Of numbers or percentages. Empty for a row of words."""
        found = [percentage(cell) if isinstance(cell, str) else cell or 0 for cell in self.cells]
        return [] if None in found else [float(each or 0) for each in found]

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple("—" if cell is None else in_words(cell) for cell in self.cells)


class OutcomeTable(NamedTuple):
    # What the columns are values of.
    title: str
    columns: tuple[str, ...]
    rows: tuple[OutcomeRow, ...]

    @property
    def summary(self) -> str:
        """The first row that differs, as a caption."""
        if (first := next((row for row in self.rows if row.differs), None)) is None:
            return "They end alike: nothing that is counted here differs."
        if sum(map(len, set(first.texts))) > _LONGEST_QUOTED:
            return f"{first.label}: it differs from {'value to value' if self.title else 'side to side'}."
        numbers = [cell for cell in first.cells if isinstance(cell, int | float)]
        if len(numbers) == len(first.cells) > 2:
            return f"{first.label}: from {in_words(min(numbers))} to {in_words(max(numbers))}."
        *most, last = dict.fromkeys("none" if text == "—" else text for text in first.texts)
        joint = "; " if any("," in text for text in most) else ", "
        return f"{first.label}: {joint.join(most)} {'against' if len(first.cells) == 2 else 'or'} {last}."


def table_of(
    title: str, columns: Sequence[str], outcomes: Sequence[Mapping[str, float | str]]
) -> OutcomeTable:
    """An outcome has its most telling labels first. Where nothing differs, the first few are shown."""
    rows = [
        OutcomeRow(label, tuple(outcome.get(label) for outcome in outcomes)) for label in _labels(outcomes)
    ]
    telling: dict[tuple[Cell, ...], OutcomeRow] = {}
    for row in rows:
        if row.differs:
            telling.setdefault(tuple(cell or 0 for cell in row.cells), row)
    found = list(telling.values())

    def adds_little(row: OutcomeRow) -> bool:
        """It says only that something came about, repeats the knob, or is the rest of a row above."""
        is_mirror = any(_mirrors(row, above) for above in found[: found.index(row)])
        return len(set(row.cells) - {None}) == 1 or row.texts == tuple(columns) or is_mirror

    shown = sorted(found, key=adds_little) or [row for row in rows if any(row.cells)][:3]
    shown = shown[:MOST_ROWS]
    # Who won is told even if it is the same throughout.
    result = [
        row for row in rows if row.label == RESULT and row not in shown and set(row.cells) != {UNDECIDED}
    ]
    return OutcomeTable(title, tuple(columns), (*result, *shown))


def _mirrors(row: OutcomeRow, other: OutcomeRow) -> bool:
    pairs = list(zip(row.cells, other.cells, strict=True))
    sums = [a + b for a, b in pairs if isinstance(a, int | float) and isinstance(b, int | float)]
    # Counts of one or none mirror each other by chance.
    return len(sums) == len(pairs) and len(set(sums)) == 1 and sums[0] > 5


def _labels(outcomes: Sequence[Mapping[str, float | str]]) -> list[str]:
    """One that earlier outcomes lack keeps its place after its neighbour."""
    labels: list[str] = []
    for outcome in outcomes:
        place = 0
        for label in outcome:
            if label not in labels:
                labels.insert(place, label)
            place = labels.index(label) + 1
    return labels
