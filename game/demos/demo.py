"""A demo, played by the real rules at any setting of its knobs."""

import itertools
from typing import NamedTuple

from game.battle import Answer, Battle
from game.demos.captions import Captioner, Step, mistakes_in
from game.demos.knobs import Knobs, Setting
from game.errors import Mistake, ScenarioError
from game.history.branch import Branch
from game.lab.values import BadValue
from game.match import play
from game.scenario.scenario import Scenario


class Take(NamedTuple):
    """One run of a demo."""

    scenario: Scenario
    seed: int
    answers: tuple[Answer, ...]
    steps: list[Step]
    # If it has been played already.
    branch: Branch | None = None


def is_demo(scenario: Scenario) -> bool:
    return scenario.header.kind == "demo"


class Demo:
    """This and every method raise ScenarioError."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        self.scenario, self.seed = scenario, seed
        mistakes = list(mistakes_in(scenario))
        try:
            self.knobs = Knobs(scenario)
        except ScenarioError as error:
            mistakes += error.mistakes
        if mistakes:
            raise ScenarioError(mistakes)

    def settings(self) -> list[Setting]:
        return list(itertools.product(*(range(len(knob.values)) for knob in self.knobs.all)))

    def take(self, setting: Setting | None = None) -> Take:
        setting = setting or self.knobs.defaults
        try:
            battle = play(Battle(self.knobs.turned(setting), self.seed))
        except ScenarioError as error:
            if setting == self.knobs.defaults:
                raise
            knob = next(n for n, place in enumerate(setting) if place != self.knobs.defaults[n])
            problem = f"with {self.knobs.describe(setting)}: {error.mistakes[0].message}"
            raise ScenarioError([self.scenario.mistake(("knob", knob, "values"), problem)]) from None
        with battle:
            return Take(battle.scenario, battle.seed, tuple(battle.answers), self.steps_of(battle, setting))

    def steps_of(self, battle: Battle, setting: Setting | None = None) -> list[Step]:
        """The captions of a fight that has been played, in the order of their events."""
        captioner, steps, mistakes = Captioner(battle, setting or self.knobs.defaults), [], []
        for number, caption in enumerate(self.scenario.header.caption):
            try:
                if step := captioner.step(number, caption):
                    steps.append(step)
            except BadValue as problem:
                mistakes.append(self._about_caption(number, "text", str(problem)))
        if mistakes:
            raise ScenarioError(mistakes)
        return sorted(steps, key=lambda step: step.position)

    def check(self) -> list[Take]:
        """Play every setting. Each caption must be shown by at least one."""
        takes, mistakes = [], []
        for setting in self.settings():
            try:
                takes.append(self.take(setting))
            except ScenarioError as error:
                mistakes += error.mistakes
        shown = {step.caption for take in takes for step in take.steps}
        mistakes = mistakes or [
            self._about_caption(number, "on", f"no run has such a '{caption.on}'; check where, nth and when")
            for number, caption in enumerate(self.scenario.header.caption)
            if number not in shown
        ]
        if mistakes:
            raise ScenarioError(mistakes)
        return takes

    def _about_caption(self, number: int, key: str, problem: str) -> Mistake:
        return self.scenario.mistake(("caption", number, key), f"caption {number + 1}: {problem}")
