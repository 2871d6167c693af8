"""Sanity lent to a rule set that has no grid: every tick, each sane unit hits the one it was told to."""

from msgspec import Struct

from components.effects import Effect, Passives
from components.flow import Dice, Flow
from components.sanity import Sanity
from components.units import Health, Identity, Presence
from systems.core.bars import shift
from systems.core.units import Unit
from systems.core.world import Processor, World
from systems.effects.passives import schedule
from systems.effects.resolver import Resolver
from systems.mechanics import sanity


class Intent(Struct):
    target: int | None = None
    damage: str = "white"
    amount: int = 0
    effects: tuple[Effect, ...] = ()


class Duelist(Unit, eq=False):
    intent: Intent


class Blows(Processor):
    phase = "duel"

    def process(self, world):
        units = world.select(Duelist)
        for unit in units:
            intent = unit.intent
            if intent.target is not None:
                target = units[intent.target]
                hp, sp = sanity.split(unit, target, intent.damage, intent.amount)
                shift(
                    target, *((0, intent.amount) if sanity.cures(unit, target, intent.damage) else (-hp, -sp))
                )
                schedule(world, intent.effects, "Blow", unit, target)


def forget_intent(world, entity):
    world.component_for_entity(entity, Intent).target = None


def duel(victim=None, friend=None, foe=None, foe_level=1):
    def unit(name, side, level, intent):
        who = Identity(name, name, side, "", level)
        return who, Presence(), Health(50, 50), Sanity(20, 20), Passives(), intent or Intent()

    rules = (sanity.Fear("duel", lambda world: (10, 50)), Blows(), sanity.Breakdowns(forget_intent))
    units = (
        unit("victim", "player", 1, victim),
        unit("friend", "player", 3, friend),
        unit("foe", "enemy", foe_level, foe),
    )
    world = World(Resolver(), rules, {}, ((Flow("duel", "duel"), Dice(0)), *units))
    return world, world.select(Duelist)


def test_fear_uses_the_hosts_table():
    world, (victim, friend, _) = duel(foe_level=3)
    world.tick()
    world.tick()
    assert (victim.sanity.sp, friend.sanity.sp) == (10, 20)


def test_a_mind_breaks_takes_white_as_hp_and_is_cured_by_an_ally():
    world, (victim, friend, _) = duel(victim=Intent(2, "red", 1), foe=Intent(0, "white", 20))
    world.tick()
    assert (victim.presence.state, victim.intent.target) == ("insane", None)
    friend.intent.target, friend.intent.amount = 0, 20
    world.tick()
    assert (victim.presence.state, victim.health.hp, victim.sanity.sp) == ("ok", 30, 20)
    lines = [event.narrate({"victim": "Vi"}).text for event in world.events]
    assert lines == ["Vi goes insane", "Vi is cured"]


def test_its_effects_work_in_any_host():
    effects = (sanity.Drain(9), sanity.Soothe(2))
    world, (victim, _, _) = duel(foe=Intent(0, "black", 3, effects))
    world.tick()
    assert (victim.health.hp, victim.sanity.sp) == (47, 10)
