"""A fight or an order that would take without end is refused instead."""

import pytest

from game import engine
from game.api import Battle, ScenarioError
from game.load.scenario import load_document
from game.registry import rule_names
from systems.core import world
from systems.effects import passives
from systems.zobo import attacks
from tests.contract.fights import Fight
from tests.support.fights import hero, monster, refusal, run


def bout(passive, **keys):
    units = [{"id": side, "side": side, "passives": {"quirk": passive}} for side in ("player", "enemy")]
    return load_document({"rules": "tempo", "unit": units, **keys}, "test", "test")


def test_units_that_are_always_held_draw_at_the_usual_round_limit():
    assert Battle(bout({"holds": True})).winner == "draw"


@pytest.mark.parametrize(("limit", "value"), [("MOST_WORK", 3000), ("MOST_EVENTS", 100)])
def test_a_fight_that_asks_nobody_for_too_long_stops(limit, value, monkeypatch):
    monkeypatch.setattr(engine, limit, value)
    with pytest.raises(ScenarioError, match="nobody to ask"):
        Battle(bout({"holds": True}, max_rounds=10_000))


@pytest.mark.parametrize(("module", "limit"), [(passives, "MOST_WAITING"), (world, "MOST_WORK")])
def test_too_many_effects_at_once_are_refused_by_name(module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 30)
    with pytest.raises(ScenarioError, match="Quirk makes over 30 "):
        Battle(bout({"when": "fight-start", "effects": [{"do": "heal", "amount": "2d6"}] * 20}))


def test_too_many_hits_at_once_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(attacks, "MOST_HITS", 2)
    weapon = {"name": "Fan", "color": "red", "damage": 1, "speed": "fast"}
    with pytest.raises(ScenarioError, match="Fan makes over 2 hits"):
        run("..", hero("a", (0, 0), "Flurry 3 Right", weapon=weapon), monster("m", (1, 0)))


@pytest.mark.parametrize("rules", rule_names())
def test_an_overlong_order_is_refused_at_every_decision_and_never_cut_short(rules):
    fight = Battle(Fight(rules).scenario, 1)
    for _ in range(8):
        assert refusal(fight, " " * 4000 + "x") == "a line of orders holds at most 4000 characters"
        fight.submit("Use taunt at ogre" if not fight.why_not("Use taunt at ogre") else "")
