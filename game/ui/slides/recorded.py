"""A fight that has been played, as a demo with a caption a turn."""

from collections.abc import Mapping, Sequence

from game.demos.captions import Step
from game.demos.knobs import Setting
from game.demos.outcomes import branch_outcome
from game.demos.turns import take_of
from game.history.branch import Branch
from game.scenario.validate.models import Knob
from game.ui.battle.views import view_module
from game.ui.host import AppHost
from game.ui.slides.fight_slides import FightSlides


class RecordedFight:
    knobs: Sequence[Knob] = ()
    defaults: Setting = ()

    def __init__(self, branch: Branch) -> None:
        self.branch, scenario = branch, branch.scenario
        self.name, self.title, self.text = scenario.name, scenario.title, scenario.header.text
        self.subject = view_module(scenario.rules).TITLE

    def steps(self, setting: Setting) -> Sequence[Step]:
        return take_of(self.branch).steps

    def slides(self, app: AppHost, setting: Setting) -> FightSlides:
        return FightSlides(app, take_of(self.branch))

    def outcome(self, setting: Setting) -> Mapping[str, float | str]:
        return branch_outcome(take_of(self.branch).branch or self.branch)
