import pytest

from tests.support.fights import effect
from tests.support.rows import having, hero, monster, run, spell, status

ELEMENTS = ["fire", "water", "air", "earth"]
WARDS = having(effect("barrier", 2), effect("bubble", 4))


def blow(damage, *script, attacker=None, **target):
    """What 30 potency does to a monster that has had its turn."""
    caster = hero(
        "a", "Use hit at m", abilities=[spell("hit", potency=30, damage=damage)], **(attacker or {})
    )
    return run(monster("m", *script, **target), caster).blows[0]


@pytest.mark.parametrize(
    ("damage", "amount"), [("physical", 27), ("supreme", 30), *((each, 30) for each in ELEMENTS)]
)
def test_armor_lessens_only_physical_damage(damage, amount):
    assert blow(damage, armor=3) == amount


@pytest.mark.parametrize("element", ELEMENTS)
def test_a_weakness_adds_5_and_a_resistance_takes_5(element):
    others = [each for each in ELEMENTS if each != element]
    assert (blow(element, weak=element), blow(element, resist=element), blow(element, weak=others)) == (
        35,
        25,
        30,
    )


@pytest.mark.parametrize(
    ("damage", "amount"),
    [("physical", 30 - 3 - 1 - 5 - 2 - 4), ("fire", 30 + 5 - 1 - 5 - 2 - 4), ("supreme", 30)],
)
def test_shield_defend_barrier_and_bubble_stack_and_supreme_ignores_them_all(damage, amount):
    assert blow(damage, "Defend", armor=3, shield=1, weak="fire", passives=WARDS) == amount


def test_only_a_status_lessens_supreme_damage():
    hide = {"hide": {"kinetic_taken": -2}, **having(status("k-guard"))}
    assert (blow("physical", passives=hide), blow("supreme", passives=hide)) == (25, 27)


def test_a_passive_may_guard_against_one_type():
    scales = {"scales": {"applies": "fire", "elemental_taken": -4}}
    assert (blow("fire", passives=scales), blow("air", passives=scales)) == (26, 30)


def test_an_attack_deals_at_least_1():
    assert blow("physical", "Defend", armor=99, passives=WARDS) == 1


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize(("family", "kinds"), [("k", ["physical", "supreme"]), ("e", ELEMENTS)])
def test_statuses_change_their_own_family_by_3_or_6(family, kinds, power):
    for damage in ("physical", "supreme", "water"):
        change = 3 * power * (damage in kinds)
        strong, weak, guarded, open_ = (
            having(status(f"{family}-{name}", power=power))
            for name in ("power", "falter", "guard", "shatter")
        )
        assert blow(damage, attacker={"passives": strong}) == blow(damage, passives=open_) == 30 + change
        assert blow(damage, attacker={"passives": weak}) == blow(damage, passives=guarded) == 30 - change


def test_the_log_gives_the_terms_in_the_order_of_the_rules():
    guards = having(status("k-guard"), effect("barrier", 2), effect("bubble", 4))
    out = run(
        monster("m", "Defend", armor=3, shield=1, passives=guards),
        hero("a", "Attack at m", passives=having(status("k-power"))),
    )
    labels = [term["label"] for term in out.events("damaged")[0]["terms"]]
    assert labels == [
        "Blade",
        "1d6",
        "K-Power",
        "K-Guard",
        "Armor",
        "Shield",
        "Defend",
        "Barrier",
        "Bubble",
        "At least 1",
    ]
