"""A fight's record in words, for the result screen and the picker."""

from game.scenario.scenario import Scenario
from systems.core.text import count


def turns_in_words(turns: int, scenario: Scenario) -> str:
    return count(turns, "turn" if scenario.rules == "zobo" else "round")
