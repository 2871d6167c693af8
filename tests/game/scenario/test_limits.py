import pytest

from game.api import Battle, load_scenario
from game.load import allowance
from game.load.library import Library
from game.load.scenario import load_document
from game.scenario.read.source import read_table
from systems.core.text import closest, fold
from tests.support.files import duel, mistakes, save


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
        (duel(top="x = {a" + ".a" * 30 + " = 1}"), "24 deep"),
        (duel(top="a" + '."="' * 30 + " = 1"), "24 deep"),
        (duel(top="x = [" + "1," * 20_000 + "]"), "20,000 keys and values"),
        (duel(end="\n" * 30_000), "30,000 lines"),
        (duel(top=f'text = "{"," * 50_000}"'), "50,000 values"),
        (duel(end="".join(f"[hero.h{n}]\n" for n in range(1300))), "50,000 values"),
    ],
    ids=lambda value: value[-12:],
)
def test_past_a_limit_the_message_names_it(text, limit, tmp_path):
    (message,) = mistakes(save(tmp_path, text))
    assert limit in message


def test_checking_stops_after_two_hundred_mistakes(tmp_path):
    assert len(mistakes(save(tmp_path, duel("\n".join(f"key{n} = 1" for n in range(2000)))))) == 201


def test_dots_and_brackets_in_text_and_comments_are_not_keys(tmp_path):
    dots = "a." * 30
    text = duel(top=f'text = "{dots}" # {dots} {"[" * 30_000}', hero=f"text = '''\n{dots} = 1'''")
    assert load_scenario(save(tmp_path, text)).header.text == dots


def test_an_entry_counts_each_time_that_it_is_used(tmp_path):
    entry = f"[monster.long]\npattern = {[',' * 300] * 10}\n"

    def used(times):
        return save(
            tmp_path, with_map(100, 2, end=crowd(times + 2).replace("at =", 'from = "long"\nat =') + entry)
        )

    assert len(load_scenario(used(10)).units) == 12
    assert "50,000 values" in mistakes(used(20))[0]


def test_the_recording_of_the_largest_scenario_loads(tmp_path, monkeypatch):
    """It spells out more than the file does."""
    path = save(tmp_path, duel())
    left = Library(read_table(path, "a"), path)._allowance._left
    monkeypatch.setattr(allowance, "MAX_VALUES", allowance.MAX_VALUES - left)
    assert load_document(load_scenario(path).portable(), "a", "a").names.keys() == {"bob", "abno"}


def test_catalogs_share_the_limit_even_if_they_are_all_comments(tmp_path):
    save(tmp_path, "#" * 900_000, "c.toml")
    assert "50,000 values" in mistakes(save(tmp_path, duel(top=f"catalogs = {['c.toml'] * 3}")))[0]


def test_a_slip_among_many_long_ids_is_still_recognised():
    ids = [f"keeper-of-the-bell-number-{n}" for n in range(300)]
    assert closest("keper-of-the-bell-number-217", ids) == ids[217]


def test_accents_fold_alike_anywhere_in_a_long_line():
    assert fold("E\u0301te\u0301  " * 200) == " ".join(["été"] * 200)


def test_large_bodies_fill_the_map_from_its_far_end(tmp_path):
    giants = "".join(f'[[unit]]\nid = "g{n}"\nside = "enemy"\nsize = [2, 2]\n' for n in range(3))
    units = Battle(load_scenario(save(tmp_path, with_map(8, 2, end=giants)))).result()["units"]
    assert [units[f"g{n}"]["at"] for n in range(3)] == [[6, 0], [4, 0], [2, 0]]
    assert "no room" in mistakes(save(tmp_path, with_map(7, 2, end=giants)))[0]
