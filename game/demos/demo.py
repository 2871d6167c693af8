"""A demo, played by the real rules at any setting of its knobs."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from game.battle import Answer, Battle
from game.demos.captions import FightCaptioner, Step, about_caption, mistakes_in
from game.demos.knobs import Knobs, Setting, blaming_a_knob, settings_of
from game.errors import ScenarioError
from game.history.branch import Branch
from game.match import play
from game.scenario.read.source import Table
from game.scenario.scenario import Scenario
from game.scenario.validate.models import Caption


class Take(NamedTuple):
    """One run of a demo."""

    scenario: Scenario
    seed: int
    answers: tuple[Answer, ...]
    steps: list[Step]
    # If it has been played already.
    branch: Branch | None = None


class _Captioned(Protocol):
    @property
    def steps(self) -> Sequence[Step]: ...


_Run = TypeVar("_Run", bound=_Captioned)


def checked(
    document: Table, captions: Sequence[Caption], settings: Sequence[Setting], play: Callable[[Setting], _Run]
) -> list[_Run]:
    """Plays every setting. Each caption must be shown by at least one. Raises ScenarioError."""
    takes, mistakes = [], []
    for setting in settings:
        try:
            takes.append(play(setting))
        except ScenarioError as error:
            mistakes += error.mistakes
    shown = {step.caption for take in takes for step in take.steps}
    mistakes = mistakes or [
        about_caption(document, number, "on", f"no run has such a '{caption.on}'; check where, nth and when")
        for number, caption in enumerate(captions)
        if number not in shown
    ]
    if mistakes:
        raise ScenarioError(mistakes)
    return takes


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
        return settings_of(self.knobs.all)

    def take(self, setting: Setting | None = None) -> Take:
        setting = setting or self.knobs.defaults
        try:
            battle = play(Battle(self.knobs.turned(setting), self.seed))
        except ScenarioError as error:
            if setting == self.knobs.defaults:
                raise
            raise blaming_a_knob(
                error, self.scenario.document, self.knobs.all, setting, self.knobs.defaults
            ) from None
        with battle:
            return Take(battle.scenario, battle.seed, tuple(battle.answers), self.steps_of(battle, setting))

    def steps_of(self, battle: Battle, setting: Setting | None = None) -> list[Step]:
        """The captions of a fight that has been played, in the order of their events."""
        captioner = FightCaptioner(battle, setting or self.knobs.defaults)
        return captioner.steps(self.scenario.document, self.scenario.header.caption)

    def check(self) -> list[Take]:
        return checked(self.scenario.document, self.scenario.header.caption, self.settings(), self.take)
