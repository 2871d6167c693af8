from tests.support.highroll import ability, hero, knowing, monster, run


def normal_and_critical(order, **keys):
    return run(hero("a", order, order, **keys), monster("m"), damage=[5, 10]).blows


def test_a_weapon_adds_its_pa_before_the_halving():
    assert normal_and_critical("Attack at m", weapon={"pa": 5, "ma": 9}) == [17, 35]


def test_an_unarmed_blow_goes_without_it():
    assert normal_and_critical("Attack at m unarmed", weapon={"pa": 5}) == [15, 30]


def test_a_hand_weapon_counts_even_unarmed():
    assert normal_and_critical("Attack at m unarmed", weapon={"pa": 5, "hand": True}) == [17, 35]


def test_a_weapons_ma_counts_in_every_spell():
    assert normal_and_critical("Cast ice at m", weapon={"pa": 9, "ma": 6}) == [13, 26]


def test_a_physical_ability_takes_the_weapon_or_leaves_it_in_the_same_way():
    keys = {"weapon": {"pa": 10}, **knowing(ability("slam", kind="physical", percent=150))}
    assert normal_and_critical("Use slam at m", **keys) == [30, 60]
    assert normal_and_critical("Use slam at m unarmed", **keys) == [22, 45]


def test_the_log_shows_the_arithmetic():
    out = run(hero("a", "Attack at m", weapon={"name": "Sword", "pa": 5}), monster("m"))
    assert "[30 (PA) + 5 (Sword)] × 0.5 (Normal damage) → 17 (rounded down) = 17" in out.log
