"""The fight behind the title."""

from game.scenario.scenario import Scenario
from game.ui.battle.highroll.stage import HighRollStage
from game.ui.battle.stage.exhibit import StageExhibit
from systems.highroll.calculations import HighRollState


def make_exhibit(scenario: Scenario, picture: HighRollState) -> StageExhibit[HighRollState]:
    return StageExhibit(HighRollStage(picture))
