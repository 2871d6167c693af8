"""The fight behind the title."""

from game.scenario.scenario import Scenario
from game.ui.stage.exhibit import StageExhibit
from game.ui.tempo.stage import TempoStage
from systems.tempo.sums import Arena


def make_exhibit(scenario: Scenario, picture: Arena) -> StageExhibit:
    return StageExhibit(TempoStage(picture))
