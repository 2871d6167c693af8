"""Which fight to open, and how."""

import secrets
from dataclasses import dataclass

from game.battle import Answer
from game.scenario.scenario import Scenario


@dataclass(frozen=True)
class Fight:
    scenario: Scenario
    # None takes the file's seed, or else a new one each time.
    seed: int | None = None
    enemy: str = "normal"
    # The answers of a recording, to watch instead of play.
    recorded: tuple[Answer, ...] | None = None
    typed_dice: bool = False

    def pick_seed(self) -> int:
        fixed = self.scenario.header.seed if self.seed is None else self.seed
        return secrets.randbelow(1_000_000) if fixed is None else fixed
