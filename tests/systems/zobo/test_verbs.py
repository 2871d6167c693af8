import pytest

from tests.support.fights import effect, hero, monster, run, weapon


def hit_with(rows, *effects, x=2, others=(), **keys):
    attacker = hero("a", (0, 0), "Attack Right", weapon=weapon(range=9, effects=list(effects)))
    return run(rows, attacker, monster("m", (x, 0), **keys), *others)


def test_damage_goes_through_resistances():
    assert hit_with("...", effect("damage", 10, color="pale"), resist={"pale": 0.5}).m.hp == 90


@pytest.mark.parametrize(("rows", "x"), [("......", 4), ("....#.", 3), ("...", 2)])
def test_a_push_goes_as_far_as_there_is_room(rows, x):
    assert hit_with(rows, effect("push", 2)).m.at == (x, 0)


def test_a_pull_stops_beside_the_puller():
    assert hit_with(".....", effect("pull", 9), x=4).m.at == (1, 0)


def test_a_large_monster_is_not_shoved():
    assert hit_with("......", effect("push", 2), size=[2, 1]).m.at == (2, 0)


def test_a_shove_does_not_unaim_the_other_hits_of_its_step():
    second = hero("b", (1, 0), "Attack Right")
    assert hit_with(".....", effect("push", 2), others=[second]).m.hp == 90


def test_charge_winds_up_to_the_maximum():
    assert hit_with("...", effect("charge", 9), weapon=weapon(speed="slow", wind_up=[1, 3])).m.charges == 3


def test_drain_ignores_resistances_and_spares_a_monster_without_sp():
    assert hit_with("...", effect("drain", 7), sp=20, resist={"white": 0}).m.sp == 13
    assert hit_with("...", effect("drain", 7)).m.hp == 95


def test_soothe_can_cure():
    calm = {"calm": {"effects": [effect("soothe", 40, on="others")]}}
    out = run(
        "...",
        hero("a", (0, 0), "Use calm", skills=calm),
        hero("b", (1, 0), start={"sp": 0}),
        monster("m", (2, 0)),
    )
    assert out.b.state == "ok"
