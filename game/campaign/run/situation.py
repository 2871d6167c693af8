"""A run with its campaign, its dice, and the form that every choice takes."""

from collections import deque
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, Self, TypeVar

from game.campaign.heroes.profile import Profile
from game.campaign.heroes.wounds import Bars
from game.campaign.model import models
from game.campaign.model.campaign import Campaign
from game.campaign.model.state import NOBODY, AnyStep, Run

T = TypeVar("T")


class Option(NamedTuple):
    """Something that the party may do now, or with a `refusal`, why it may not."""

    verb: str
    label: str
    # Does it, and returns the steps that come next.
    do: Callable[[], Sequence[AnyStep] | None]
    hero: int = NOBODY
    subject: str = ""
    text: str = ""
    refusal: str = ""
    # Whether the step is asked again afterwards.
    stays: bool = False

    @property
    def id(self) -> str:
        return ":".join(
            filter(None, (self.verb, self.subject, "" if self.hero == NOBODY else str(self.hero)))
        )


def go_on(label: str = "Go on") -> Option:
    return Option("onward", label, lambda: None)


class Situation:
    def __init__(self, campaign: Campaign, run: Run) -> None:
        self.campaign, self.file, self.run, self.house = campaign, campaign.file, run, campaign.file.house
        # Faces that the next dice will show, before the seed's.
        self.forced: deque[int] = deque()

    @property
    def party(self) -> range:
        return range(len(self.run.heroes))

    @property
    def act_number(self) -> int:
        return len(self.run.trail) - 1

    @cached_property
    def acts(self) -> list[models.Act]:
        return self.campaign.acts(self.run.path)

    @property
    def act(self) -> models.Act:
        return self.acts[self.act_number]

    @property
    def ordeals(self) -> list[models.Ordeal]:
        return [self.file.ordeal[key] for key in self.run.ordeals]

    @property
    def opponent(self) -> str:
        return next((each.enemy for each in self.ordeals if each.enemy), self.difficulty.enemy)

    def exp_for(self, amount: int) -> int:
        """A short path gives more."""
        return amount * (self.file.path[self.run.path].exp if self.run.path else 100) // 100

    def healing_for(self, percent: int) -> int:
        return percent * min((each.healing for each in self.ordeals), default=100) // 100

    @property
    def difficulty(self) -> models.Difficulty:
        return self.file.difficulty[self.run.difficulty]

    @cached_property
    def is_on_row_path(self) -> bool:
        fights = (self.file.fight.get(stop.id) for act in self.run.map for floor in act for stop in floor)
        return bool(self.run.path) and {fight.rules for fight in fights if fight} == {"rows"}

    def profile(self, hero: int) -> Profile:
        return Profile(self.campaign, self.run.heroes[hero], self.is_on_row_path)

    def bars(self, hero: int) -> Bars:
        return Bars(self.profile(hero))

    def imagined(self) -> Self:
        """A copy, on which a choice can be tried."""
        return type(self)(self.campaign, deepcopy(self.run))

    def roll(self, sides: int) -> int:
        """Rolls are numbered, so loading a save and trying again gives the same face."""
        if self.forced:
            return self.forced.popleft()
        self.run.draws += 1
        return 1 + int.from_bytes(sha256(f"{self.run.seed} {self.run.draws}".encode()).digest()[:8]) % sides

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.roll(len(choices)) - 1 if len(choices) > 1 else 0]
