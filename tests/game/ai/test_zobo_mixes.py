"""Every level of the grid's AI puts the borrowed mechanics to use, on both sides."""

import pytest

from game.api import Battle, make_bot, play
from tests.support.fights import hero, monster, scenario, weapon

READY = {"start": {"drive": 6, "morale": 100}, "weapon": weapon(damage=2, shape="burst", range=3)}


@pytest.mark.parametrize("level", ["random", "easy", "normal", "hard"])
def test_both_sides_use_overdrives_combos_and_finishers(level):
    units = [hero("a", (0, 0), **READY), hero("b", (0, 1), **READY)]
    units += [monster("m", (2, 0), **READY), monster("n", (2, 1), pattern=["attack, attack"], **READY)]
    fight = scenario("... ...", *units, mix=["drive", "momentum", "morale"], max_rounds=2)
    bot = make_bot("zobo", level, 1, nodes=60)
    events = play(Battle(fight, 1), bot, bot).result()["events"]
    for side in ("ab", "mn"):
        own = {event["type"] for event in events if event.get("unit", "-") in side}
        assert {"unleashed", "finisher-called", "momentum-spent"} <= own
