from hypothesis import assume, given, settings
from hypothesis import strategies as st

from systems.zobo.events import Attacked, Moved, StepBegan
from systems.zobo.tells import whereabouts
from tests.support.fights import hero, monster, start, weapon

ATTACKS = {"sweep": {"shape": "cleave", "damage": 9}, "sly": {"tell": False}, "slam": {"wind_up": 1}}


def told(line, **keys):
    battle = start("..... ..... .....", hero("a", (0, 0)), monster("m", (4, 1), attacks=ATTACKS, **keys))
    battle.submit(line)
    return battle.view("player").state["tells"]


def test_a_tell_gives_an_attacks_step_and_the_squares_where_it_will_fall():
    (tell,) = told("Move Left, Delay, Use sweep Left, Move Up")
    assert (tell["step"], tell["damage"], sorted(tell["squares"])) == (3, 9, [[2, 0], [2, 1], [2, 2]])


def test_plain_attacks_sly_ones_and_fizzles_have_none():
    assert told("Attack Left, Use sly Left, Use slam Left") == []


def test_a_weapon_may_be_told_with_the_damage_of_its_charges():
    maul = weapon(speed="slow", wind_up=[1, 3], per_charge=4, tell=True)
    assert [tell["damage"] for tell in told("Wind Up 2, Attack Left", weapon=maul)] == [9]


def test_a_blocked_monster_strikes_from_where_it_stands():
    battle = start(
        "...", hero("a", (1, 0)), monster("m", (2, 0), attacks={"jab": {"damage": 9}}, yields=True)
    )
    battle.submit("Move Left, Use jab Left")
    assert battle.view("player").state["tells"][0]["squares"] == [[0, 0]]
    battle.submit("")
    assert battle.result()["units"]["a"]["hp"] == 31
    assert battle.view("player").state["tells"] == []


WAYS = ("Up", "Down", "Left", "Right")
ORDERS = [f"{verb} {way}" for verb in ("Move", "Move", "Attack", "Use sweep", "Use slam") for way in WAYS]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*ORDERS, "Delay", "Wind Up"]), max_size=9),
    st.integers(1, 2),
    st.integers(4, 10),
)
def test_tells_are_true_and_the_monster_is_always_within_its_whereabouts(orders, side, actions):
    rows = ".#.......# .#.#....#. .#........ .#......#. .#..#..... .#........"
    walker = monster("m", (5, 2), attacks=ATTACKS, size=[side, side], actions=actions)
    battle = start(rows, hero("a", (0, 0)), walker)
    assume(battle.why_not(", ".join(orders)) is None)
    battle.submit(", ".join(orders))
    seen = battle.observe("player")
    piece = seen.units["m"]
    battle.submit("Move Up * 5, Attack Up * 5")
    step, stood, fell = 0, {0: piece.at}, {}
    for event in battle.events:
        if isinstance(event, StepBegan):
            step, stood[event.step] = event.step, stood[step]
        elif isinstance(event, Moved):
            stood[step] = event.to
        elif isinstance(event, Attacked) and event.unit == "m" and event.name != "Attack":
            fell[step] = event.squares
    assert fell == {tell.step: tell.squares for tell in piece.tells}
    for step, square in stood.items():
        assert square in whereabouts(seen.rows, piece.at, piece.sheet, piece.tells, step)
