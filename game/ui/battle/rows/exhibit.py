"""The fight behind the title."""

from components.effects import StatusBook
from game.scenario.scenario import Scenario
from game.ui.battle.rows.stage import Stage
from game.ui.battle.stage.exhibit import StageExhibit
from systems.rows.state import RowsState


def make_exhibit(scenario: Scenario, picture: RowsState) -> StageExhibit[RowsState]:
    book = next(part for part in scenario.entities[1] if isinstance(part, StatusBook))
    return StageExhibit(Stage(picture, book.statuses))
