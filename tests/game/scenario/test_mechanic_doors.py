"""A new mechanic needs no line in the rule set that borrows it."""

import pytest
from msgspec import Struct

from components.effects import Gate
from components.grid import Ability
from game import registry
from game.battle import Battle
from game.load.building import load_document
from game.load.mods import modded_format
from game.mechanics.mechanic import Mechanic, Stat, UnitReport, with_mechanics
from game.scenario.formats import UnitDraft
from game.scenario.zobo.format import FORMAT
from game.scenario.zobo.lending import add_ability
from systems.zobo.attacks import HitLanded


class Rage(Struct):
    value: int = 0


class Wounded(Gate, frozen=True):
    def why_not(self, unit, round_number):
        return None if unit.health.hp < unit.health.maximum else "it is unhurt"


def equip(draft):
    if "rage" in draft.mix:
        draft.add(Rage())
        add_ability(draft, Ability("roar", "Roar", "skill", gate=Wounded()), "rage")


def enrage(world, hit):
    world.component_for_entity(hit.target.entity, Rage).value += 1


@pytest.fixture
def battle(monkeypatch):
    rage = Mechanic("zobo", stats=[Stat("rage", Rage, "value", 0, 9)])
    rage.add_filler(UnitDraft, equip, "zobo")
    rage.add_filler(UnitReport, lambda report: report.data.update(rage_max=9), "zobo")
    rage.add_hook(HitLanded, enrage)
    monkeypatch.setitem(registry.MECHANICS, "rage", rage)
    form = with_mechanics("zobo", FORMAT, registry.MECHANICS.values())
    monkeypatch.setitem(registry._FORMATS, "zobo", form)
    modded_format.cache_clear()
    units = [
        {"id": "hero", "side": "player", "at": [0, 0]},
        {"id": "ogre", "side": "enemy", "at": [1, 0], "hp": 500},
    ]
    yield Battle(load_document({"rules": "zobo", "mix": ["rage"], "map": "..", "unit": units}, "t", "t"))
    modded_format.cache_clear()


def test_its_gate_hook_result_key_and_live_edit_all_work(battle):
    assert battle.why_not("Use roar") == "Roar is not ready: it is unhurt"
    battle.submit("")
    battle.submit("Attack Right")
    assert battle.why_not("Use roar") is None
    assert battle.result()["units"]["ogre"]["rage"] == 1
    battle.edit("ogre", "rage 7")
    ogre = battle.view("enemy").state["units"]["ogre"]
    assert (ogre["rage"], ogre["rage_max"], ogre["ready"]) == (7, 9, ["roar"])
