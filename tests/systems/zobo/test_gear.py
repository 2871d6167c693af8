import pytest

from tests.support.fights import asking, effect, hero, monster, refusal, run, start, weapon

POST = monster("m", (1, 0))
MEND = {"effects": [effect("heal", 10)]}


@pytest.mark.parametrize(
    ("lines", "bolts"),
    [
        (["Attack Right * 2"], 0),
        (["Attack Up * 2", "Attack Right"], 1),
        (["Flurry 5 Right", "Flurry 4 Right"], 3),
    ],
)
def test_a_special_fires_on_every_nth_attack_counting_misses_flurries_and_earlier_turns(lines, bolts):
    sword = weapon(speed="fast", specials={"bolt": {"every": 3, "damage": 7, "range": 3}})
    assert run("...", hero("a", (0, 0), *lines, weapon=sword), monster("m", (2, 0))).m.hp == 100 - 7 * bolts


def test_a_special_adds_to_the_swing_and_a_fizzle_does_not_count():
    maul = weapon(speed="slow", specials={"bolt": {"every": 1, "damage": 7}})
    assert (
        run("..", hero("a", (0, 0), "Attack Right * 2", weapon=maul, start={"charges": 1}), POST).m.hp == 88
    )


def test_a_skill_costs_no_action_and_no_step():
    staff = weapon(skills={"mend": MEND})
    out = run(
        "..", hero("a", (0, 0), "Attack Right * 2, Use mend", weapon=staff, justice=10, start={"hp": 5}), POST
    )
    assert (out.a.hp, out.steps) == (15, [2])


@pytest.mark.parametrize(("when", "hp"), [("start", 100), ("end", 91)])
def test_a_skill_happens_at_the_start_or_the_end_of_the_turn(when, hp):
    nova = {"nova": {"shape": "burst", "damage": 9, "at": when}}
    assert run("...", hero("a", (0, 0), "Use nova, Move Right", skills=nova), monster("m", (2, 0))).m.hp == hp


def test_a_kill_by_an_opening_skill_drops_the_victims_queue():
    opener = hero("a", (0, 0), "Use jab Right", skills={"jab": {"damage": 100}})
    assert run("...", opener, monster("m", (1, 0), "Attack Left"), monster("n", (2, 0))).a.hp == 40


def test_the_dead_use_no_closing_skill():
    doomed = hero(
        "a",
        (0, 0),
        "Use nova",
        skills={"nova": {"shape": "burst", "damage": 9, "at": "end"}},
        start={"hp": 1},
    )
    assert run("...", doomed, hero("b", (2, 0)), monster("m", (1, 0), "Attack Left")).m.hp == 100


def test_a_periodic_skill_fires_by_itself_and_may_not_be_ordered():
    healer = hero(
        "a", (0, 0), *[""] * 5, skills={"mend": {**MEND, "every": 2, "on_demand": False}}, start={"hp": 5}
    )
    out = run("..", healer, POST)
    assert out.a.hp == 25
    assert "fires by itself" in refusal(asking("a", out.battle), "Use mend")


@pytest.mark.parametrize("grant", ["skills", "attacks", "moves"])
def test_a_cooldown_counts_turns_from_the_use(grant):
    battle = asking("a", start("... ...", hero("a", (0, 0), **{grant: {"trick": {"cooldown": 2}}}), POST))
    assert "once a turn" in refusal(battle, "Use trick Down * 2")
    battle.submit("Use trick Down")
    assert "ready again in 1 turn" in refusal(asking("a", battle), "Use trick Down")
    battle.submit("")
    assert asking("a", battle).why_not("Use trick Down") is None


@pytest.mark.parametrize(
    ("rows", "leap", "x"),
    [(".....", False, 3), ("..%..", False, 1), ("..%..", True, 3), ("..#..", True, 1), ("...%.", True, 2)],
)
def test_a_dash_stops_at_an_obstacle_and_a_leap_clears_all_but_structures(rows, leap, x):
    boots = {"slot": "left-leg", "moves": {"go": {"distance": 3, "leap": leap}}}
    out = run(rows, hero("a", (0, 0), "Use go Right", gifts=[boots]), monster("m", (4, 0)))
    assert (out.a.at, out.steps) == ((x, 0), [1])


def test_a_special_move_is_one_of_the_five_moves():
    battle = asking("a", start("..", hero("a", (0, 0), moves={"go": {}}), POST))
    assert "5 moves" in refusal(battle, "Move Up * 5, Use go Up")


def test_a_special_move_can_dodge_and_has_its_effects():
    dodger = hero("a", (1, 0), "Use go Down", moves={"go": MEND}, start={"hp": 5})
    out = run("... ... ...", monster("m", (0, 0), "Move Right"), dodger)
    assert (out.a.at, out.a.hp) == ((1, 2), 15)


def test_a_suit_may_have_abilities():
    suit = {"passives": {"knit": {"when": "turn-end", **MEND}}}
    assert run("..", hero("a", (0, 0), "", suit=suit, start={"hp": 5}), POST).a.hp == 15


def test_gifts_raise_and_lower_stats_and_all_that_follows_from_them():
    gifts = [
        {"slot": "Head 1", "fortitude": 70, "prudence": -99},
        {"slot": "eyes", "justice": 11, "temperance": 50},
    ]
    a = run("..", hero("a", (0, 0), gifts=gifts), POST).a
    assert (a.hp, a.sp, a.actions, a.level) == (110, 10, 11, 4)


def test_there_are_twelve_slots():
    paired = [f"{side} {part}" for side in ("left", "right") for part in ("back", "arm", "leg")]
    gifts = [
        {"slot": slot, "fortitude": 1}
        for slot in ("head 1", "head 2", "eyes", "mouth", "neck", "torso", *paired)
    ]
    assert run("..", hero("a", (0, 0), gifts=gifts), POST).a.hp == 52
