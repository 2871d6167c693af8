"""A fight played by its scripts alone, as far as one unit's turn."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.battle import Battle
from game.match import Scripts
from game.scenario.scenario import Scenario

# It is played again at every key, and a unit that is never summoned would keep it going.
MOST_ANSWERS = 400


class Unreached(Exception):
    pass


@contextmanager
def rehearsed(scenario: Scenario, unit: str, turns: int, until_asked: bool = False) -> Iterator[Battle]:
    """Once the unit has had so many turns, or when it is asked for the next. Raises ScenarioError too."""
    with Battle(scenario, scenario.header.seed or 0) as battle:
        scripts, had = Scripts(battle), 0
        while decision := battle.pending:
            is_asked = decision.kind == "turn" and decision.unit == unit
            if had == turns and (is_asked or (decision.opens_turn and not until_asked)):
                break
            if len(battle.answers) >= MOST_ANSWERS:
                raise Unreached("This turn is too far into the fight to try out here")
            had += is_asked
            scripts.answer(decision)
        if had < turns or (until_asked and battle.pending is None):
            raise Unreached("If all keep to their scripts or pass, this turn does not come")
        yield battle
