import pytest

from tests.support.fights import effect
from tests.support.rows import having, hero, monster, other, refused, run, spell, status, technique
from tests.support.turns import on

CHEER = other("cheer", effect("bubble", 3), slot="dazed")
THORNS = on("hurt", effect("true-strike", 9))


def fallen(*script, **keys):
    return hero("a", *script, **{"abilities": [CHEER], "start": {"hp": 0}, **keys})


def test_at_0_hp_a_hero_is_dazed_and_loses_statuses_and_wards():
    held = having(status("focus"), status("shock"), effect("barrier", 1))
    out = run(monster("m", "Attack at a"), hero("a", hp=2, passives=held), hero("b"))
    assert (out.a.hp, out.a.state, out.a.statuses, out.a.barrier, out.order) == (0, "dazed", [], 0, "m a b")


def test_a_dazed_monster_leaves():
    units = hero("a", "Attack at m", ""), monster("m", hp=7), monster("n")
    assert (run(*units).order, run(*units).turns) == ("a n", "a n / a")
    mend = spell("mend", damage="heal")
    assert "has left" in refused(*units[:2], monster("n", "Use mend at m", abilities=[mend]))


def test_a_dazed_hero_keeps_turns_for_dazed_actions_and_gains_no_drive():
    out = run(fallen("Use cheer at b"), hero("b"), monster("m"))
    assert (out.b.bubble, out.a.drive, out.turns) == (3, 0, "a")


@pytest.mark.parametrize("order", ["Attack at m", "Defend", "Reposition", "Use cut at m", "Quick jab at m"])
def test_and_for_nothing_else(order):
    kit = [technique("cut"), technique("jab", slot="quick")]
    assert "only take Dazed actions" in refused(fallen(order, abilities=kit), hero("b"), monster("m"))


def test_a_dazed_action_is_only_for_the_dazed():
    assert "only for the Dazed" in refused(fallen("Use cheer", start={}), monster("m"))


def test_it_may_restore_its_users_reserves_but_gives_no_status():
    rest = other("rest", effect("mp", 3, on="self"), status("focus", on="self"), slot="dazed")
    out = run(fallen("Use rest", abilities=[rest], start={"hp": 0, "mp": 0}), hero("b"), monster("m"))
    assert (out.a.mp, out.a.statuses) == (3, [])


def test_the_dazed_cannot_be_attacked():
    assert "can only be healed" in refused(monster("m", "Attack at a"), fallen(), hero("b"))
    quake = other("quake", effect("true-strike", 5, on="foes"))
    assert run(monster("m", "Use quake", abilities=[quake]), fallen(), hero("b")).events(
        "damaged", "unit"
    ) == ["b"]


@pytest.mark.parametrize(
    ("order", "mend"),
    [
        ("Use mend at a", spell("mend", damage="heal")),
        ("Use mend at a", other("mend", effect("true-heal", 10))),
        ("Use mend", other("mend", effect("true-heal", 10, on="allies"))),
    ],
)
def test_any_healing_revives(order, mend):
    out = run(hero("b", order, abilities=[mend]), fallen("Attack at m"), monster("m"))
    assert (out.a.state, out.a.hp, out.blows) == ("ok", 10, [7])


def test_but_not_a_monster_that_has_left():
    mend = other("mend", effect("true-heal", 10, on="allies"))
    assert run(monster("m", "Use mend", abilities=[mend]), monster("n", start={"hp": 0}), hero("a")).n.hp == 0


def test_a_blow_that_dazes_gives_no_status():
    out = run(
        monster("m", "Use sting at a", abilities=[technique("sting", status("toxin"))]),
        hero("a", hp=1),
        hero("b"),
    )
    assert out.a.statuses == []


def test_a_user_dazed_in_mid_technique_attacks_nobody_else():
    sweeper = hero("a", "Use sweep at m and n", abilities=[technique("sweep", targets=2)], hp=9)
    out = run(sweeper, hero("b"), monster("m", passives=THORNS), monster("n"))
    assert (out.a.state, out.m.hp, out.n.hp) == ("dazed", 93, 100)


def test_a_spell_once_rolled_lands_on_everyone():
    caster = hero("a", "Use storm at m and n", abilities=[spell("storm", targets=2)], hp=9)
    assert run(caster, hero("b"), monster("m", passives=THORNS), monster("n")).n.hp == 90


def test_a_target_dazed_before_its_roll_is_passed_over():
    sweep = technique("sweep", effect("true-strike", 5, on="another"), targets=2)
    out = run(hero("a", "Use sweep at m and n", abilities=[sweep]), monster("m"), monster("n", hp=5))
    assert (out.outcomes, out.blows) == (["hit"], [7, 5])


def test_a_monster_dazed_by_its_own_quick_has_no_action():
    jabber = monster("m", "Quick jab at a, Attack at a", abilities=[technique("jab", slot="quick")], hp=9)
    out = run(jabber, hero("a", "", passives=THORNS), monster("n"))
    assert (out.a.hp, out.turns) == (73, "m a")


def test_a_hero_dazed_after_a_hold_still_has_a_dazed_action():
    kit = [CHEER, technique("jab", slot="quick"), technique("rend", slot="overdrive")]
    holder = hero("a", "Hold, Quick jab at m, Use cheer at b", abilities=kit, hp=9, start={"drive": 8})
    assert run(holder, hero("b"), monster("m", passives=THORNS)).b.bubble == 3
