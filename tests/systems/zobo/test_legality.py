import pytest

from tests.support.fights import asking, hero, monster, refusal, start, weapon

FAST, SLOW = weapon(speed="fast", flurry=3), weapon(speed="slow", wind_up=[1, 4])


def planning(**keys):
    return asking("a", start("..", hero("a", (0, 0), **keys), monster("m", (1, 0))))


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ({}, "Move Up * 5, Attack Up * 5"),
        ({"justice": 30}, "Move Up * 3"),
        ({"justice": 30}, "Attack Up, Move Up, Attack Up"),
        ({"justice": 10}, "Delay 50, Move Up, Delay 50, Attack Up"),
        ({"weapon": FAST}, "Flurry 3 Up, Flurry 2 Up, Move Up * 5"),
        ({"weapon": SLOW}, "Wind Up 4, Attack Up"),
    ],
)
def test_moves_and_attacks_share_one_pool_and_delay_is_free(keys, order):
    assert planning(**keys).why_not(order) is None


@pytest.mark.parametrize(
    ("keys", "order", "reason"),
    [
        ({}, "Move Up * 3, Move Down * 3", "at most 5 moves"),
        ({}, "Attack Up * 6", "at most 5 attack actions"),
        ({"justice": 30}, "Move Up * 2, Attack Up * 2", "only 3 actions"),
        ({"weapon": FAST}, "Flurry 3 Up * 2", "at most 5 attack actions"),
        ({"weapon": FAST, "justice": 10}, "Flurry 3 Up", "only 2 actions"),
        ({"weapon": FAST}, "Flurry 4 Up", "at most 3 hits"),
        ({"weapon": SLOW}, "Wind Up 5, Attack Up", "at most 5 attack actions"),
        ({"weapon": SLOW}, "Flurry 2 Up", "only a fast weapon"),
        ({"weapon": FAST}, "Wind Up", "only a slow weapon"),
        ({"moves": {"vault": {}}}, "Use valut Up", "did you mean 'vault'"),
        ({"moves": {"vault": {}}}, "Use vault", "needs a direction"),
        ({"prudence": 105}, "Use wail", "only the insane"),
    ],
)
def test_an_illegal_order_is_refused_with_its_rule(keys, order, reason):
    assert reason in refusal(planning(**keys), order)


def test_a_monster_has_ten_actions_and_the_same_caps():
    battle = start("..", hero("a", (0, 0)), monster("m", (1, 0)))
    assert battle.why_not("Move Up * 5, Attack Up * 5") is None
    assert "5 moves" in refusal(battle, "Move Up * 6")
    assert "5 attack actions" in refusal(battle, "Attack Up * 6")


def test_a_monster_may_be_given_fewer_actions_and_moves():
    battle = start("..", hero("a", (0, 0)), monster("m", (1, 0), actions=3, max_moves=1))
    assert "3 actions" in refusal(battle, "Attack Up * 4")
    assert "1 move " in refusal(battle, "Move Up * 2")
