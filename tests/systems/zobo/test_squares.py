import pytest

from systems.core.orders import OrderRefused
from systems.zobo.squares import read_square, square_name
from tests.support.fights import asking, hero, monster, refusal, run, start


@pytest.mark.parametrize(
    ("at", "name"),
    [((2, 0), "C1"), ((25, 9), "Z10"), ((26, 0), "AA1"), ((52, 3), "BA4"), ((99, 99), "CV100")],
)
def test_a_square_has_one_name(at, name):
    assert (square_name(at), read_square(name), read_square(f" {name.lower()}. ")) == (name, at, at)


@pytest.mark.parametrize("text", ["", "C", "4", "C0", "4C", "C4D", "é4"])
def test_what_is_no_square_is_refused(text):
    with pytest.raises(OrderRefused, match="is not a square"):
        read_square(text)


def room(rows="..... .#... ..... .....", name="m"):
    return asking("a", start(rows, hero("a", (0, 1)), monster(name, (4, 0))))


@pytest.mark.parametrize(
    "order", ["Move to C4", "move to c4.", "MOVE TO C 4", "move c4", "- Move to **C4**", "mv to Ｃ４"]
)
def test_a_move_to_a_square_is_recorded_as_directions_even_beside_a_unit_of_that_name(order):
    (battle := room(name="c4")).submit(order)
    assert battle.answers[-1].order == "Move Down * 2, Move Right * 2"
    assert "A moves right to C4" in [line.text for line in battle.lines()]


def test_a_route_goes_on_from_the_orders_before_it_and_round_walls():
    (battle := room()).submit("Move Up, move to C2 then attack right")
    assert battle.answers[-1].order == "Move Up, Move Right * 2, Move Down, Attack Right"


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("Move to E4", "E4 is too far: 6 moves from A2, with 5 left"),
        ("Move to B2", "B2 is blocked by the structure"),
        ("Move to E1", "E1 is blocked by M"),
        ("Move to F1", "F1 is off the map, which runs from A1 to E4"),
    ],
)
def test_a_square_out_of_reach_is_refused(order, reason):
    assert refusal(room(), order) == reason


def test_a_square_that_is_walled_off_is_refused():
    assert refusal(room("..#.. ..#.."), "Move to D2") == "every way from A2 to D2 is blocked"


@pytest.mark.parametrize(
    ("goal", "order"), [("C2", "Move Up, Move Right * 2, Move Down"), ("E2", "Move Right * 4")]
)
def test_a_route_shuns_a_hazard_if_it_has_the_moves(goal, order):
    battle = room("..... .....")
    battle.edit("", "Paint fire at B2")
    battle.submit(f"Move to {goal}")
    assert battle.answers[-1].order == order


def test_a_count_or_an_ability_is_never_taken_for_a_square():
    bomb = {"c4": {"color": "red", "damage": 3}}
    out = run(
        "....", hero("a", (0, 0), "move right x2, use c4 right", attacks=bomb), monster("m", (3, 0), "")
    )
    assert (out.a.at, out.m.hp) == ((2, 0), 97)


def test_a_script_and_a_placement_may_name_squares():
    assert run("....", hero("a", (0, 0), "Move to C1"), monster("m", (3, 0), "")).a.at == (2, 0)
    battle = start("....", hero("a", None), monster("m", (3, 0)), placement=[{"at": [0, 0], "size": [2, 1]}])
    assert refusal(battle, "Place C1") == "C1 is not one of this fight's starting squares"
    battle.submit("place at b 1.")
    assert battle.answers[-1].order == "Place 1 0"
