import pytest

from game.api import Battle, load_scenario
from tests.files import duel, mistakes, save


def crowd(count):
    return "".join(
        f'[[unit]]\nid = "u{n}"\nside = "enemy"\nat = [{n % 100}, {1 + n // 100}]\n' for n in range(count - 2)
    )


def with_map(width, height, **keys):
    return duel(**keys).replace('"...."', '"""\n' + ("." * width + "\n") * height + '"""')


def test_a_fight_at_the_limits_loads(tmp_path):
    result = Battle(load_scenario(save(tmp_path, with_map(100, 100, end=crowd(200))))).result()
    assert (len(result["units"]), len(result["map"])) == (200, 100)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (duel(end="#" * 1_000_000), "1 MB"),
        (with_map(101, 1), "100×100"),
        (with_map(4, 101), "100×100"),
        (duel(end=crowd(201)), "limit of 200"),
        (duel(hero='script = ["Delay 1000000000000"]'), "1 to 200"),
        (duel(monster="hp = 1000001"), "1000000 or less"),
        (duel(monster="hp = " + "9" * 5000), "digits"),
        (duel(monster='attacks.x = { shape = "burst", range = 100 }'), "20 or less"),
        (duel(top="max_rounds = 10001"), "10000 or less"),
        (duel(top="x = " + "[" * 5000 + "]" * 5000), "24 deep"),
        (duel(top="a." * 5000 + "a = 1"), "24 deep"),
    ],
    ids=lambda value: value[-12:],
)
def test_past_a_limit_the_message_names_it(text, limit, tmp_path):
    (message,) = mistakes(save(tmp_path, text))
    assert limit in message


def test_checking_stops_after_two_hundred_mistakes(tmp_path):
    assert len(mistakes(save(tmp_path, duel("\n".join(f"key{n} = 1" for n in range(2000)))))) == 201
