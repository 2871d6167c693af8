"""The fight behind the title."""

from game.scenario.scenario import Scenario
from game.ui.highroll.stage import HighRollStage
from game.ui.stage.exhibit import StageExhibit
from systems.highroll.sums import Table


def make_exhibit(scenario: Scenario, picture: Table) -> StageExhibit:
    return StageExhibit(HighRollStage(picture))
