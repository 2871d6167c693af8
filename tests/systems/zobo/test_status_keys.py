"""Passives and statuses that change actions, stun, stack, reflect, or depend on facing."""

import pytest

from tests.support.fights import asking, effect, hero, monster, refusal, run, start, weapon


def giver(status, *script, duration=2):
    return hero(
        "a",
        (0, 0),
        *script,
        weapon=weapon(damage=0, effects=[effect("status", status=status, duration=duration)]),
    )


def test_actions_change_the_pool_of_the_next_plans_and_not_this_turns():
    m = monster("m", (1, 0), "Attack Left * 3", actions=3)
    out = run("..", giver("soaked", "Attack Right"), m)
    assert (out.a.hp, out.m.actions) == (16, 1)
    assert "only 1 action" in refusal(out.battle, "Attack Left * 2")
    for _ in range(2):
        out.battle.submit("")
    assert out.battle.why_not("Attack Left * 3") is None


def test_a_pool_can_grow_and_never_goes_under_zero():
    units = (
        hero("a", (0, 0), justice=30, passives={"p": {"actions": 2}}),
        monster("m", (1, 0), passives={"p": {"actions": -99}}),
    )
    out = run("..", *units)
    assert (out.a.actions, out.m.actions) == (5, 0)


def test_a_stun_takes_the_rest_of_the_queue_and_the_next_orders():
    out = run("..", giver("stunned", "Attack Right", ""), monster("m", (1, 0), "Attack Left * 3"))
    assert out.a.hp == 32
    assert [answer.unit for answer in out.battle.answers] == ["m", "a", "a"]
    assert out.events("sat-out", "unit") == ["m"]
    assert out.battle.pending.unit == "m"


def test_a_passive_that_comes_into_force_stuns_at_the_next_step():
    m = monster("m", (1, 0), "Attack Left * 3", passives={"p": {"below": 95, "stuns": True}})
    assert run("..", hero("a", (0, 0), "Attack Right"), m).a.hp == 32


def test_stacks_multiply_amounts_and_dealt_up_to_their_limit():
    bleed = {"stacks": 3, "dealt": -2, "when": "turn-end", "effects": [effect("damage", "d6+1", color="red")]}
    m = monster("m", (1, 0), "Delay 4, Attack Left")
    out = run(
        "..",
        giver("bleed", "Attack Right * 4", duration=1),
        m,
        status={"bleed": bleed},
        rolls={"amount": [4]},
    )
    assert [event.get("stacks", 1) for event in out.events("status-gained")] == [1, 2, 3, 3]
    assert (out.a.hp, out.m.hp) == (40 - 2, 100 - 15)


def test_a_reflection_is_a_share_of_the_hp_taken_and_is_not_reflected_again():
    thorns = {"thorns": {"reflects": 50}}
    a = hero(
        "a", (0, 0), "Attack Right", weapon=weapon(damage=30), passives=thorns, suit={"resist": {"red": 0}}
    )
    out = run("..", a, monster("m", (1, 0), hp=15, passives=thorns))
    assert (out.a.hp, out.events("damaged", "unit")) == (33, ["m", "a"])


def test_a_hit_on_sp_reflects_nothing():
    m = monster("m", (1, 0), sp=50, passives={"thorns": {"reflects": 100}})
    assert run("..", hero("a", (0, 0), "Attack Right", weapon=weapon("white")), m).a.hp == 40


SIDES = {
    side: {"taken": factor, "hit_from": side} for side, factor in (("front", 0), ("flank", 2), ("back", 3))
}


@pytest.mark.parametrize(
    ("at", "keys", "lost"),
    [((0, 1), {}, 0), ((1, 0), {}, 10), ((2, 1), {}, 15), ((0, 0), {}, 0), ((1, 0), {"facing": "down"}, 15)],
)
def test_hit_from_goes_by_the_way_that_a_unit_faces(at, keys, lost):
    a = hero("a", at, "Attack Up", weapon=weapon(shape="burst"))
    assert run("... ... ...", a, monster("m", (1, 1), passives=SIDES, **keys)).m.hp == 100 - lost


@pytest.mark.parametrize(("order", "lost"), [("Move Right", 15), ("Attack Down", 10), ("Move Up", 0)])
def test_a_unit_faces_the_way_that_it_last_walked_or_attacked(order, lost):
    a = hero("a", (0, 0), "Delay, Attack Right", weapon=weapon(range=5))
    assert run(".... ....", a, monster("m", (1, 0), order, passives=SIDES)).m.hp == 100 - lost


def test_a_hero_faces_right_at_first():
    battle = asking("a", start("..", hero("a", (0, 0)), monster("m", (1, 0))))
    assert [unit.pos.facing for unit in battle.observe(None).units.values()] == ["right", "left"]
