"""A demo that is a fight."""

from collections.abc import Callable, Mapping, Sequence

from game.demos.captions import Step
from game.demos.demo import Demo, Take
from game.demos.knobs import Setting
from game.demos.outcomes import take_outcome
from game.scenario.validate.models import Knob
from game.ui.battle.views import view_module
from game.ui.host import AppHost
from game.ui.slides.grid.picture import GridPicture
from game.ui.slides.slide import Picture
from game.ui.slides.stage.picture import StagePicture
from game.ui.slides.take_scene import TakeScene, steps_shown

PICTURES: dict[str, Callable[[TakeScene], Picture]] = {
    "zobo": GridPicture,
    "rows": StagePicture,
    "highroll": StagePicture,
    "finisher": StagePicture,
    "tempo": StagePicture,
}


class FightSlides(TakeScene):
    def __init__(self, app: AppHost, take: Take) -> None:
        super().__init__(app, take)
        self.picture = PICTURES[take.scenario.rules](self)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.picture.update(seconds)

    def log(self) -> Sequence[str]:
        return [line.text for line in self.lines]

    def close(self) -> None:
        self.leave()


class FightDemo:
    def __init__(self, demo: Demo) -> None:
        self.demo, scenario = demo, demo.scenario
        self.name, self.title, self.text = scenario.name, scenario.title, scenario.header.text
        self.subject = view_module(scenario.rules).TITLE
        self.knobs: Sequence[Knob] = demo.knobs.all
        self.defaults = demo.knobs.defaults

    def steps(self, setting: Setting) -> Sequence[Step]:
        return steps_shown(self.demo.take(setting), 0)

    def slides(self, app: AppHost, setting: Setting) -> FightSlides:
        return FightSlides(app, self.demo.take(setting))

    def outcome(self, setting: Setting) -> Mapping[str, float | str]:
        return take_outcome(self.demo.take(setting))
