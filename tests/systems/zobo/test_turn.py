from tests.support.fights import hero, monster, run, start, weapon


def test_monsters_queue_before_the_players():
    battle = start("....", hero("a", (0, 0)), monster("m", (1, 0)), hero("b", (2, 0)), monster("n", (3, 0)))
    asked = []
    for _ in range(4):
        asked.append(battle.pending.unit)
        battle.submit("")
    assert asked == ["m", "n", "a", "b"]


def test_the_turn_lasts_as_long_as_the_longest_queue():
    out = run(
        "....", hero("a", (0, 0), "Move Right, Move Left, Move Right"), monster("m", (3, 0), "Attack Up")
    )
    assert out.steps == [3]


def test_the_turn_ends_at_the_first_step_in_which_nobody_moves_or_attacks():
    out = run("..", hero("a", (0, 0), "Attack Right, Delay, Attack Right"), monster("m", (1, 0)))
    assert (out.steps, out.m.hp) == ([1], 95)
    assert out.events("steps-ended", "cut_short") == [["a"]]


def test_a_foe_can_hold_the_turn_open_for_a_delay():
    out = run("..", hero("a", (0, 0), "Delay 2, Attack Right"), monster("m", (1, 0), "Attack Up * 2"))
    assert (out.steps, out.m.hp) == ([3], 95)


def test_a_blocked_move_keeps_the_turn_open():
    assert run("..", hero("a", (0, 0), "Move Up, Attack Right"), monster("m", (1, 0))).m.hp == 95


def test_a_fizzled_swing_keeps_the_turn_open():
    slow = hero("a", (0, 0), "Attack Up, Move Right", weapon=weapon(speed="slow"))
    assert run("...", slow, monster("m", (2, 0))).a.at == (1, 0)


def test_lost_orders_do_not_carry_into_the_next_turn():
    out = run("..", hero("a", (0, 0), "Delay, Attack Right", ""), monster("m", (1, 0), "", "Attack Up * 2"))
    assert (out.steps, out.m.hp) == ([0, 2], 100)


def test_the_dead_hold_no_turn_open():
    out = run(
        "...",
        hero("a", (0, 0), "Attack Right, Delay, Move Right"),
        monster("m", (1, 0), "Attack Up * 5", hp=5),
        monster("n", (2, 0)),
    )
    assert (out.steps, out.a.at) == ([1], (0, 0))
