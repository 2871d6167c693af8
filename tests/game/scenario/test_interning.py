import pytest

from components import finisher, grid, rows
from game.api import load_scenario


@pytest.mark.parametrize(
    ("rules", "kind"), [("zobo", grid.GridSheet), ("rows", rows.Kit), ("finisher", finisher.FinisherSheet)]
)
def test_a_fight_that_is_loaded_again_has_the_very_same_sheets(rules, kind):
    first, second = (
        [part for parts in load_scenario(f"even-{rules}").entities for part in parts if type(part) is kind]
        for _ in range(2)
    )
    assert first and list(map(id, first)) == list(map(id, second))
