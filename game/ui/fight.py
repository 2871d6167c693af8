"""Which fight to open, and how."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from components.units import Side
from game.battle import Answer
from game.edit.lineup import Lineup
from game.history.saved_fights import AT_DESK
from game.scenario.scenario import Scenario

HUMAN = "human"


@dataclass(frozen=True)
class Fight:
    scenario: Scenario
    # None takes the file's seed, or else a new one each time.
    seed: int | None = None
    # Who controls each side: HUMAN, or a level of AI.
    enemy: str = "normal"
    player: str = HUMAN
    # The answers of a recording, to watch instead of play.
    recorded: tuple[Answer, ...] | None = None
    # Table mode: the user types every die.
    typed_dice: bool = False
    # The budget of `hard` and of the hint. None takes the rule set's own.
    nodes: int | None = None
    # Whether it goes among the user's recent recordings.
    kept: bool = True
    # Whether it opens with the lab around it.
    in_lab: bool = False
    # One person, the Mastermind, enters everyone's orders, so nothing is hidden from the screen.
    at_desk: bool = False
    # Goes back to the editor that it was started from.
    back_to_editor: Callable[[], object] | None = None
    # Likewise to the demo or the talk, as it was left.
    back_to_demo: Callable[[], object] | None = None

    @property
    def controllers(self) -> dict[Side, str]:
        return {"player": self.player, "enemy": self.enemy}

    @property
    def humans(self) -> list[Side]:
        playing = self.controllers if self.recorded is None else {}
        return [side for side, who in playing.items() if who == HUMAN]

    @property
    def players(self) -> dict[str, str]:
        """`controllers`, as a recording keeps them."""
        return {"player": self.player, "enemy": self.enemy} | (AT_DESK if self.at_desk else {})

    def pick_seed(self) -> int:
        fixed = self.scenario.header.seed if self.seed is None else self.seed
        return secrets.randbelow(1_000_000) if fixed is None else fixed


@dataclass(frozen=True, kw_only=True)
class SetUpFight(Fight):
    """A fight with its line-up, so that the set-up screen can open as it was left."""

    lineup: Lineup


def lineup_of(fight: Fight) -> Lineup:
    return fight.lineup if isinstance(fight, SetUpFight) else Lineup.of(fight.scenario, fight.seed)


def has_desk(scenario: Scenario) -> bool:
    return scenario.rules == "zobo" and not scenario.is_puzzle


def side_name(side: str) -> str:
    return f"{side.title()} side"


def who_plays(fight: Fight) -> str:
    if fight.recorded is not None:
        return "A recording"
    if fight.at_desk:
        return "You, at the Mastermind's desk"
    match fight.humans:
        case ["player"]:
            return f"You against the {fight.enemy} AI"
        case ["enemy"]:
            return f"You, as the enemy side, against the {fight.player} AI"
        case []:
            return f"{fight.player.title()} AI against {fight.enemy} AI"
    return "Two people, one on each side"
