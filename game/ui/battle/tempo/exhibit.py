"""The fight behind the title."""

from game.scenario.scenario import Scenario
from game.ui.battle.stage.exhibit import StageExhibit
from game.ui.battle.tempo.stage import TempoStage
from systems.tempo.calculations import TempoState


def make_exhibit(scenario: Scenario, picture: TempoState) -> StageExhibit[TempoState]:
    return StageExhibit(TempoStage(picture))
