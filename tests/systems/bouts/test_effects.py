import pytest

from components.bouts import Order
from systems.bouts.forecast import markers_after
from systems.turn_order.markers import close_turn
from tests.support.fights import effect
from tests.support.highroll import ability, hero, knowing, monster, run, start, status
from tests.support.turns import on

HURT = {"start": {"hp": 50}}


def using(*effects, order="Use x at m", others=(), kind="physical", **keys):
    user = hero("a", order, **HURT, **knowing(ability("x", *effects, kind=kind)))
    return run(user, hero("b", **HURT), monster("m", **HURT), *others, **keys)


@pytest.mark.parametrize(
    ("whom", "healed"), [("target", "m"), ("self", "a"), ("allies", "a b"), ("others", "b"), ("foes", "m n")]
)
def test_an_effect_reaches_whom_it_names_among_those_who_stand(whom, healed):
    out = using(effect("heal", 3, on=whom), others=[monster("n", **HURT), monster("late", arrives=5, **HURT)])
    assert out.events("restored", "unit") == healed.split()


def test_a_miss_loses_the_effects_on_the_target_and_no_others():
    out = using(effect("damage", 3), effect("damage", 4, on="self"), hit=[20])
    assert (out.m.hp, out.a.hp) == (50, 46)


def test_each_strike_brings_the_targets_effects_and_the_users_come_once_at_the_end():
    jabs = ability("x", effect("damage", 4, on="self"), effect("damage", 3), kind="physical", strikes=2)
    assert run(hero("a", "Use x at m", **knowing(jabs)), monster("m")).blows == [15, 3, 15, 3, 4]


@pytest.mark.parametrize(("roll", "blows"), [(30, [15, 9]), (31, [15])])
def test_a_chance_is_a_d100_and_then_come_the_amounts_dice(roll, blows):
    rolls = {"hit": [1], "damage": [5], "chance": [roll], "amount": [2, 6]}
    assert using(effect("damage", "2d6+1", chance=30), rolls=rolls).blows == blows


def test_healing_does_not_raise_the_fallen():
    assert using(effect("damage", 99), effect("heal", 20), others=[monster("n")]).m.state == "dead"


@pytest.mark.parametrize(("verb", "left"), [("cleanse", ["keen"]), ("dispel", ["fogged"])])
def test_cleanse_lifts_the_harmful_and_dispel_the_helpful(verb, left):
    assert using(status("keen"), status("fogged"), effect(verb)).m.statuses == left


def test_on_a_list_advance_and_delay_move_a_place_for_each_10_percent():
    assert using(effect("advance", 20)).order == "m a b"
    assert using(effect("delay", 5, on="self")).order == "b a m"


@pytest.mark.parametrize("initiative", ["listed", "action-value"])
def test_the_preview_of_the_turn_order_is_what_a_hit_then_gives(initiative):
    effects = effect("advance", 30, on="others"), status("chilled"), effect("delay", 20), effect("dispel")
    user = hero("a", speed=12, **knowing(ability("x", *effects, kind="physical")))
    quick = monster("m", passives=on("fight-start", status("quick")), speed=7)
    statuses = {"quick": {"speed": 50, "harmful": False}}
    battle = start(user, quick, monster("n"), hero("b", speed=9), initiative=initiative, status=statuses)
    table = battle.observe(None)
    seen = markers_after(table, table.actor.sheet.abilities[0], Order("use", "x", ("m",)))
    close_turn(seen, "a")
    battle.submit("Use x at m")
    real = battle.observe(None).markers
    assert seen.order == real.order != table.markers.order
    assert [(wait.due, wait.base_av) for wait in seen.waits] == [(w.due, w.base_av) for w in real.waits]
