"""A world makes again only the rows of the entities that have changed."""

import esper

from components.units import Health
from systems.core.spawning import spawn
from systems.core.units import Unit
from tests.support.fights import hero, monster, start


def fight():
    battle = start("....", hero("a", (0, 0)), monster("m", (3, 0)), spawns=["imp"])
    return battle, battle._world


def test_rows_outlast_a_spawn_and_restores_across_it():
    battle, world = fight()
    before, rows = battle.snapshot(), world.select(Unit)
    entity = spawn(world, "imp", (1, 0))
    world.select(Unit)[-1].health.hp = 3
    after = battle.snapshot()
    battle.restore(before)
    assert world.select(Unit) == rows
    assert spawn(world, "imp", (2, 0)) == entity
    battle.restore(before)
    battle.restore(after)
    assert (world.select(Unit)[:2], world.select(Unit)[2].health.hp) == (rows, 3)
    assert battle.snapshot() == after


def test_a_change_made_through_esper_is_not_hidden_by_the_next_one():
    _, world = fight()
    esper.add_component(world.select(Unit)[0].entity, Health(7, 9))
    spawn(world, "imp", (1, 0))
    assert world.select(Unit)[0].health.hp == 7
