"""The contract, in a grid fight with objectives, tiles, phases, parts and the house rules."""

from itertools import cycle

import pytest

from game.api import Battle, make_bot, play
from game.edit.kinds import kinds_in
from game.scenario.zobo import models
from game.scenario.zobo.format import FORMAT
from systems.zobo.conditions import CONDITIONS
from systems.zobo.effects import EFFECTS
from tests.contract import test_contract as contract
from tests.contract.fights import RICH, Fight


@pytest.mark.parametrize(("fight", "seed"), list(zip(RICH, cycle([1, 20]))))
def test_it_keeps_the_contract(fight, seed, tmp_path):
    contract.check_everything_once(fight, seed, tmp_path, typed=seed == 1)


@pytest.mark.parametrize(
    ("fight", "level"), [*zip(RICH, cycle(["casual", "easy"])), (RICH[0], "normal"), (RICH[-1], "hard")]
)
def test_every_ai_plays_both_sides_legally(fight, level):
    bot, turns = make_bot("zobo", level, 1, nodes=40), {"normal": 2, "hard": 1}.get(level, 3)
    battle = Battle(fight.scenario, 1)
    while (decision := battle.pending) and battle.observe(None).turn <= turns:
        order = bot(battle.view(decision.side))
        assert battle.why_not(order) is None
        battle.submit(order)


def test_it_reaches_every_mechanic():
    results = (play(Battle(RICH[0].scenario, seed), "random", "random").result() for seed in range(12))
    assert not RICH[0].events - {event["type"] for result in results for event in result["events"]}


def _words_in(value):
    """Every key of a document, and every `do`."""
    if isinstance(value, dict):
        return {*value, value.get("do", ""), *(word for each in value.values() for word in _words_in(each))}
    return {word for each in value for word in _words_in(each)} if isinstance(value, list) else set()


def test_the_contracts_fights_use_every_key_of_these_features():
    used = _words_in([Fight("zobo").document(), RICH[0].document()])
    trigger = kinds_in(FORMAT.header)["trigger"].innermost.model
    phase = kinds_in(models.Monster)["phases"].innermost.model
    tables = (models.Tile, models.Status, models.Move, models.Zone, models.Options, trigger)
    keys = {key for model in tables for key in kinds_in(model)} | (
        kinds_in(phase).keys() - kinds_in(models.Monster)
    )
    keys |= {each.keyword for each in CONDITIONS} | {key for each in CONDITIONS for key in each.own_keys()}
    new = [
        each for each in EFFECTS if each.do in ("push", "kill", "spawn", "tile", "teleport", "swap", "count")
    ]
    keys |= {each.do for each in new} | {key for each in new for key in each.own_keys()}
    keys |= {
        "win",
        "lose",
        "bonus",
        "zone",
        "units",
        "leaves",
        "flies",
        "facing",
        "pushable",
        "npc",
        "heads_for",
    }
    keys |= {"part_of", "shares", "phases"}
    # A bare condition's field has no key, and the rest are the rulebook's.
    assert keys - used == {"value", "against", "black_counts", "harmful", "holds", "once", "weaker_monsters"}
