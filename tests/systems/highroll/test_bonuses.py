import pytest

from tests.support.highroll import ability, hero, knowing, monster, run


def attack(own=(), theirs=(), order="Attack at m", damage=(5,), **keys):
    attacker = hero("a", *[order] * len(damage), passives={"p": dict(own)}, **keys)
    return run(attacker, monster("m", hp=999, passives={"p": dict(theirs)}), damage=damage)


def test_accuracy_and_evasion_add_up_within_the_d20():
    assert attack({"accuracy": 4}, {"evasion": 2}, skills=["accuracy-1"]).chances == [13]
    assert attack({"accuracy": 15}).chances == [20]
    assert attack(theirs={"evasion": 15}).events("aimed", "hit") == [False]


def test_nobody_evades_an_ally():
    assert run(hero("a", "Attack at b"), hero("b", passives={"p": {"evasion": 5}}), monster("m")).chances == [
        10
    ]


@pytest.mark.parametrize(
    ("bonus", "blows"), [(2, [1, 15, 30, 30]), (99, [1, 30, 30, 30]), (-1, [1, 15, 15, 15])]
)
def test_a_critical_bonus_moves_the_top_of_the_d10_and_never_the_fumble(bonus, blows):
    assert attack({"critical": bonus}, damage=[1, 7, 8, 10]).blows == blows


def test_pa_and_ma_bonuses_come_before_the_halving_and_stop_at_0():
    assert attack({"pa": 11, "ma": 50}).blows == [20]
    assert attack({"ma": -50}, order="Cast fire at m").blows == [0]


def test_damage_taken_changes_by_a_percentage_and_leaves_at_least_1():
    assert attack(theirs={"taken": 50}, damage=[1, 5]).blows == [1, 22]
    assert attack(theirs={"taken": -200}).blows == [1]


def test_an_abilitys_percentage_leaves_a_fumble_at_1_and_its_critical_adds_faces():
    keys = knowing(ability("slam", kind="physical", percent=300, critical=1))
    assert attack(order="Use slam at m", damage=[1, 8, 9], **keys).blows == [1, 45, 90]


def test_an_ability_without_dice_cannot_be_evaded_and_deals_normal_damage():
    out = attack(
        {"critical": 8},
        {"evasion": 20},
        "Use tap at m",
        **knowing(ability("tap", kind="physical", dice=False)),
    )
    assert (out.blows, out.dice()) == ([15], [])
