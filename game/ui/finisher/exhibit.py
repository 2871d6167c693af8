"""The fight behind the title."""

from game.scenario.scenario import Scenario
from game.ui.finisher.stage import FinisherStage
from game.ui.stage.exhibit import StageExhibit
from systems.finisher.duel import Duel


def make_exhibit(scenario: Scenario, picture: Duel) -> StageExhibit:
    return StageExhibit(FinisherStage(picture))
