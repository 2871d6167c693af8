from tests.support.fights import Outcome, effect, hero, monster, refusal, run, start

ZONE = [{"at": [0, 0], "size": [2, 1]}]


def test_players_without_a_square_stack_at_the_entrance_and_spill_over():
    out = run("..... ..E..", *(hero(name, None) for name in "abcde"), monster("m", None))
    assert {out.a.at, out.b.at, out.c.at, out.d.at} == {(2, 1)}
    assert out.e.at in {(1, 1), (3, 1), (2, 0)}
    assert out.m.at in {(0, 0), (4, 0)}


def test_a_file_may_name_the_entrance():
    assert run("E...", hero("a", None), monster("m", (3, 0)), entrance=[2, 0]).a.at == (2, 0)


def test_zones_let_each_player_choose_before_the_monsters_queue():
    battle = start("....", hero("a", None), monster("m", (3, 0)), placement=ZONE)
    assert (battle.pending.kind, battle.pending.unit) == ("place", "a")
    assert "starting squares" in refusal(battle, "Place 2 0")
    assert "Place C6" in refusal(battle, "Move Up")
    battle.submit("place 1, 0")
    assert (Outcome(battle).a.at, battle.pending.unit) == ((1, 0), "m")


def test_no_more_than_four_choose_one_square():
    battle = start("....", *(hero(name, None) for name in "abcde"), monster("m", (3, 0)), placement=ZONE)
    for _ in range(4):
        battle.submit("Place 0 0")
    assert "at most 4" in refusal(battle, "Place 0 0")
    battle.submit("")
    assert Outcome(battle).e.at == (1, 0)


def test_a_reinforcement_is_off_the_grid_until_its_turn_and_then_queues_with_the_rest():
    out = run(
        "...",
        hero("a", (0, 0), "Attack Right", ""),
        monster("m", (2, 0)),
        monster("late", (1, 0), "Attack Left", arrives=2),
    )
    assert (out.late.hp, out.a.hp, out.steps) == (100, 32, [1, 1])


def test_it_takes_the_nearest_free_square():
    out = run("....", hero("a", (0, 0), ""), monster("m", (1, 0)), monster("late", (0, 0), arrives=2))
    assert out.late.at == (2, 0)


def test_with_no_room_it_waits():
    assert (
        run("..", hero("a", (0, 0), ""), monster("m", (1, 0)), monster("late", (0, 0), arrives=2)).late.state
        == "waiting"
    )


def test_a_player_may_arrive_too():
    out = run("..", hero("a", (0, 0), ""), hero("b", (0, 0), arrives=2), monster("m", (1, 0)))
    assert (out.b.state, out.b.at) == ("ok", (0, 0))


def test_a_summoned_unit_arrives_once_at_the_start_of_the_next_turn():
    call = {"call": {"effects": [effect("summon", unit="imp")]}}
    out = run(
        "...",
        hero("a", (0, 0)),
        monster("m", (1, 0), "", "Use call", "Use call", skills=call),
        monster("imp", (2, 0), summoned=True),
    )
    order = [
        event["type"]
        for event in out.result["events"]
        if event["type"] in ("turn-began", "summoned", "arrived")
    ]
    assert order == ["turn-began", "turn-began", "summoned", "turn-began", "arrived", "turn-began"]
