"""Tempo's AI, and the shipped fights as it plays them."""

from functools import cache
from typing import get_args

import pytest

import assets
from components.turn_order import Method
from game.ai.bots import make_bot
from game.ai.stakes import Stakes
from game.ai.tempo.choice import scored
from game.api import Battle, load_scenario, play
from systems.bouts.notation import SKIP
from systems.tempo.orders import legal_orders
from tests.support.fights import effect
from tests.support.tempo import RAM, foe, hero, move, start, status

FIGHTS = ["hare-and-dial", "morning-rounds", "late-arrival", "even-tempo", "grand-orrery"]
ODD_KITS = {
    "free healing": move("mend", effect("heal", 99)),
    "a free turn": move("again", effect("advance", 100, on="self")),
    "a free status": move("spur", effect("advance", 100), status("quick", 2)),
    "endless delay": move("drag", effect("delay", 100), effect("advance", 30, on="self")),
}
shipped = cache(load_scenario)


def choice(*units, **keys):
    battle = start(*units, **keys)
    return make_bot("tempo")(battle.view(battle.pending.side))


def test_scored_has_every_legal_order_once():
    battle = Battle(shipped("even-tempo"))
    for _ in range(8):
        orders = [order for _, order in scored(battle.observe(None), Stakes(battle.view("player")))]
        assert orders == [SKIP, *legal_orders(battle.observe(None))]
        battle.submit("")


def test_it_reads_the_chart():
    kit = [move("burn", power=99, type="fire"), move("zap", power=99, type="thunder")]
    assert choice(hero("a", moves=kit), foe("m", types=["water"])).startswith("Use zap at m")


def test_it_goes_strong_when_only_that_is_sure_to_fell_and_agile_when_that_is_enough():
    assert choice(hero("a"), foe("m", hp=22), foe("n")) == "Use ram at m strong"
    assert choice(hero("a"), foe("m", hp=15), foe("n")) == "Use ram at m agile"


def test_it_goes_agile_to_slip_ahead_of_a_foe_and_strong_when_that_costs_no_place():
    assert choice(hero("a"), foe("m", base_av=95)) == "Use ram at m agile"
    assert choice(hero("a"), foe("m", base_av=60)) == "Use ram at m strong"


def test_it_hurries_a_stronger_ally_only_where_that_gains_a_turn():
    units = hero("a", moves=[move("tap", power=50), move("push", effect("advance", 50))]), foe("m", hp=999)
    ally = hero("b", attack=80, base_av=100)
    assert choice(*units, ally) == "Use push at b"
    assert choice(*units, ally, initiative="listed").startswith("Use tap")


def test_it_does_not_slow_one_who_is_already_as_slow_as_can_be():
    kit = [move("tap", power=50), move("mire", status("heavy"))]
    assert choice(hero("a", moves=kit, hp=999), foe("m")) == "Use mire at m"
    assert choice(hero("a", moves=kit, hp=999), foe("m", speed=5)).startswith("Use tap")


@pytest.mark.parametrize("name", ODD_KITS)
def test_an_odd_fight_does_not_stall(name):
    keys = {"hp": 40, "moves": [RAM, ODD_KITS[name]]}
    battle = play(start(hero("a", **keys), hero("b", **keys), foe("m", **keys), foe("n", **keys)))
    assert battle.winner != "draw" and len(battle.answers) < 150


@pytest.mark.parametrize("level", ["random", "easy", "normal"])
def test_with_no_moves_it_skips(level):
    battle = play(start(hero("a", moves=[]), foe("m", moves=[]), max_rounds=1), level, level)
    assert [answer.order for answer in battle.answers] == ["Skip"] * 4


@pytest.mark.parametrize("initiative", get_args(Method))
def test_normal_beats_random_from_either_side_under_every_initiative(initiative):
    names = ("tickhare", "scald", "effigy")
    units = [{"id": f"{side}-{n}", "side": side, "from": n} for side in ("player", "enemy") for n in names]
    for side, levels in (("player", ("normal", "random")), ("enemy", ("random", "normal"))):
        assert play(start(*units, initiative=initiative, rolls={}), *levels).winner == side


def test_the_shipped_fights_end_in_a_few_rounds_and_use_both_styles_and_the_clock():
    for name in FIGHTS:
        result = play(Battle(shipped(name), 1)).result()
        causes = {event["cause"] for event in result["events"] if event["type"] == "wait-changed"}
        styles = {event["manner"] for event in result["events"] if event["type"] == "used"}
        assert 2 <= len(result["turns"]) <= 15 and result["winner"] != "draw"
        assert (styles, causes) == ({"", "agile", "strong"}, {"style", "advance", "delay"})


def test_every_shipped_creature_fights_and_every_shipped_move_is_known():
    catalog = {}
    for stem in ("creatures", "moves"):
        catalog |= assets.read_toml("catalogs/tempo", f"{stem}.toml")
    assert {unit for name in FIGHTS for unit in shipped(name).names} == set(catalog["creature"])
    assert {name for each in catalog["creature"].values() for name in each["moves"]} == set(catalog["move"])
