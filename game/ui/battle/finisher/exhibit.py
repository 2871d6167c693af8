"""The fight behind the title."""

from game.scenario.scenario import Scenario
from game.ui.battle.finisher.stage import FinisherStage
from game.ui.battle.stage.exhibit import StageExhibit
from systems.finisher.state import FinisherState


def make_exhibit(scenario: Scenario, picture: FinisherState) -> StageExhibit[FinisherState]:
    return StageExhibit(FinisherStage(picture))
