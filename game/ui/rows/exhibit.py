"""The fight behind the title."""

from components.effects import StatusBook
from game.scenario.scenario import Scenario
from game.ui.rows.stage import Stage
from game.ui.stage.exhibit import StageExhibit
from systems.rows.field import Field


def make_exhibit(scenario: Scenario, picture: Field) -> StageExhibit:
    book = next(part for part in scenario.entities[1] if isinstance(part, StatusBook))
    return StageExhibit(Stage(picture, book.statuses))
