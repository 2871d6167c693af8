from random import Random

import pytest

from systems.core.orders import OrderRefused
from systems.zobo.notation import parse, write


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("Move Down, Move Down, Move Down, Attack Down * 5", "Move Down * 3, Attack Down * 5"),
        ("  mOVE   down*3 ,attack LEFT, ", "Move Down * 3, Attack Left"),
        ("Move Up x2, Move Left × 2", "Move Up * 2, Move Left * 2"),
        ("Flurry x3 Up", "Flurry 3 Up"),
        ("flurry 2 up * 2", "Flurry 2 Up * 2"),
        ("Delay, Delay 2", "Delay 3"),
        ("WindUp, wind-up 2, Wind Up * 2", "Wind Up 5"),
        ("use Big Swing left, ESCAPE", "Use big swing Left, Escape"),
        ("", ""),
    ],
)
def test_orders_are_read_as_people_type_them(typed, standard):
    assert write(parse(typed)) == standard
    assert parse(standard) == parse(typed)


@pytest.mark.parametrize(("line", "steps"), [("Delay 3", 3), ("Wind Up 3", 3), ("Flurry 3 Up", 1)])
def test_delay_and_wind_up_take_a_step_each_but_a_flurry_takes_one(line, steps):
    assert len(parse(line).steps) == steps


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Atack Up", "did you mean 'attack'"),
        ("Move Dwon", "did you mean 'down'"),
        ("Move", "needs a direction"),
        ("Flurry Up", "Flurry 3 Up"),
        ("Use", "id of an ability"),
        ("Escape, Move Up", "goes last"),
        ("Move Up * 0", "from 1 to 200"),
        ("Move Up * -1", "from 1 to 200"),
        ("Delay 1.5", "from 1 to 200"),
        ("Delay 99999999999999", "from 1 to 200"),
        ("Delay 200, Move Up", "at most 200 steps"),
        pytest.param("Delay, " * 1000, "at most 4000 characters", id="long"),
    ],
)
def test_a_bad_order_says_what_to_type(line, reason):
    with pytest.raises(OrderRefused, match=reason):
        parse(line)


def test_a_line_as_it_is_written_reads_as_it_does_in_any_other_case():
    rng = Random(0)
    verbs = (
        "Move",
        "Attack",
        "Flurry",
        "Delay",
        "Wind",
        "Escape",
        "Use and",
        "Use then",
        "Use a-1",
        "Use x2",
    )
    words = ("Up", "Left", "2", "* 3", "0")

    def read(line):
        try:
            return parse(line)
        except OrderRefused as refused:
            return str(refused)

    for _ in range(2000):
        orders = [[rng.choice(verbs), *rng.sample(words, rng.randrange(3))] for _ in range(rng.randint(1, 3))]
        line = ", ".join(map(" ".join, orders))
        assert read(line) == read(line.lower()), line
