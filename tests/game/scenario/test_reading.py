import re
import unicodedata

import pytest

from game.api import Battle, load_scenario, play
from game.platform.reading import decode
from game.scenario.expectations import unmet
from tests.support.files import EXAMPLES, ROOT, duel, mistakes, save

CLEAN = (EXAMPLES / "zobo-push.toml").read_text("utf-8").replace("pell", "zoë")
CLEAN = CLEAN.replace("units.zoë", 'units."zoë"')
VARIANTS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "utf-16-le, unmarked": CLEAN.encode("utf-16-le"),
    "utf-16-be, unmarked": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("zoë", unicodedata.normalize("NFD", "zoë"), 1),
    "indented": CLEAN.replace("\n", "\n \t "),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "full-width letters": CLEAN.replace("zobo", "ｚｏｂｏ"),
    "capitals": CLEAN.upper(),
    "mixed headers": CLEAN.replace("[[unit]]", "[[Unit]]", 1),
    "spaces in quotes": re.sub(r'= "([^"\n]+)"', r'= " \1 "', CLEAN).replace("Move ", "Move   "),
    "spaced map": CLEAN.replace("....#", ". . . . #"),
    "map as a list": CLEAN.replace('"""\n.....\n....#\n....#\n"""', '[".....", "....#", "....#"]'),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_reads_the_same_however_it_was_saved_or_typed(variant, tmp_path):
    assert VARIANTS[variant] != CLEAN
    clean, other = (load_scenario(save(tmp_path, text)) for text in (CLEAN, VARIANTS[variant]))
    result = play(Battle(other)).result()
    assert (result, unmet(other, result)) == (play(Battle(clean)).result(), [])


def test_lines_are_counted_the_same_in_a_windows_file(tmp_path):
    text = duel(monster="hpp = 1").replace("\n", "\r\n").encode("utf-16")
    assert mistakes(save(tmp_path, text))[0].startswith("fight.toml:15: ")


def test_only_rules_id_and_side_are_required(tmp_path):
    text = 'rules = "zobo"\nunit = [{ id = "a", side = "player" }, { id = "b", side = "enemy" }]'
    assert play(Battle(load_scenario(save(tmp_path, text))), "random", "random").winner


def test_a_shipped_fight_loads_by_name_in_any_case():
    assert load_scenario(" Drowned-Belfry").name == "drowned-belfry"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("line", ["", "# coding: cp1252, Zoë", "# " + "─→■" * 30, 'title = "勇者 Жук 😀 ½"'])
def test_text_is_not_taken_for_noise_or_for_another_encoding(line, encoding):
    assert decode(duel(line).encode(encoding), "") == duel(line)


def test_toml_1_1_is_read():
    weapon = load_scenario(ROOT / "tests/faults/files/toml-1-1.toml").document["unit"][0]["weapon"]
    assert (weapon["color"], weapon["damage"]) == ("red", 6)


@pytest.mark.parametrize(
    ("table", "start", "words"),
    [
        ('{ # a } here\n  color = "r\\x65d",\n\n  damag = 6, # , {\n}', "fight.toml:12: ", "'damage'"),
        ('{\n  color = "red"\n  damage = 6\n}', "fight.toml:11: ", "put a comma after each value"),
        ('{ color = "red", damage = 6', "fight.toml:11: ", "a } after the last"),
        ('{ color = "red", damage = 6,', "fight.toml:11: ", "a } after the last"),
    ],
)
def test_a_mistake_in_a_table_of_several_lines_is_found_at_its_line(table, start, words, tmp_path):
    (found,) = mistakes(save(tmp_path, duel(hero=f"weapon = {table}")))
    assert found.startswith(start) and words in found


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("rows", [1, 40])
def test_a_map_does_not_spoil_the_accents_beside_it(rows, encoding):
    text = 'map = """\n' + ".#.#.#.#.#.#\n" * rows + '"""\nname = "½ œuf"\n'
    assert decode(text.encode(encoding), "") == text
