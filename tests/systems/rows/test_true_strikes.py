from tests.support.fights import effect
from tests.support.rows import BLADE, PISTOL, having, hero, monster, other, run, status, technique
from tests.support.turns import on

ZAP = other("zap", effect("true-strike", 10, damage="fire"))
SMASH = technique("smash", status("toxin"), effect("potency", 9), scratch=6)
KEEN = {"keen": {"potency": 5, "kinetic_dealt": 5}}


def test_a_true_strike_rolls_nothing_and_meets_every_defence_of_its_type():
    out = run(
        monster("m", "Defend", weak="fire", armor=9, passives=having(effect("bubble", 2))),
        hero("a", "Use zap at m", abilities=[ZAP]),
    )
    assert (out.blows, out.events("rolled"), out.m.bubble) == ([10 + 5 - 5 - 2], [], 0)


def test_it_gets_statuses():
    striker = hero("a", "Use zap at m", abilities=[ZAP], passives=having(status("e-power", power=2)))
    assert run(striker, monster("m", passives=having(status("e-guard")))).blows == [13]


def test_it_gets_no_potency_property_or_critical():
    twin = technique("twin", effect("true-strike", 4))
    striker = hero(
        "a",
        "Use twin at m luck -1",
        abilities=[twin],
        weapons=[{**BLADE, "properties": KEEN}],
        passives={"big": {"potency": 1}},
    )
    assert run(striker, monster("m"), hit=[1]).blows == [6 + 2 + 4 + 5 + 5 + 1, 4]


def test_base_potency_is_the_flat_part_of_the_weapon_in_use():
    rapid = on("hit", effect("true-strike", "base", on="another"), applies="firearm")
    kit = {"weapons": [{**BLADE, "potency": "1d6+20"}, {**PISTOL, "properties": KEEN}], "passives": rapid}
    out = run(hero("a", "Attack at m with pistol", "Attack at m", **kit), monster("m"), monster("n"))
    assert (out.m.hp, out.n.hp) == (100 - 17 - 21, 94)


def test_a_true_heal_gets_stalwart_but_no_potency():
    balm = other("balm", effect("true-heal", 10))
    passives = {"big": {"potency": 5}, **having(status("h-power"), status("stalwart"))}
    assert (
        run(hero("a", "Use balm", abilities=[balm], passives=passives, start={"hp": 1}), monster("m")).a.hp
        == 17
    )


def test_a_miss_scratches_for_physical_damage_and_nothing_more():
    weapon = {**BLADE, "properties": {**KEEN, **on("hit", status("shock"))}}
    striker = hero("a", "Use smash at m", abilities=[{**SMASH, "damage": "fire"}], weapons=[weapon])
    out = run(striker, monster("m", armor=2, weak="fire"), hit=[83])
    assert (out.blows, out.m.statuses, out.dice()) == ([4], [], [])


def test_a_scratch_gets_statuses_and_pops_a_bubble():
    striker = hero("a", "Use smash at m", abilities=[SMASH], passives=having(status("k-power")))
    out = run(striker, monster("m", passives=having(effect("bubble", 1))), hit=[83])
    assert (out.blows, out.m.bubble) == ([8], 0)


def test_a_hit_does_not_scratch():
    assert run(hero("a", "Use smash at m", abilities=[SMASH]), monster("m")).blows == [16]
