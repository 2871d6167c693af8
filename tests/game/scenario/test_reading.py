import re
import unicodedata

import pytest

from game.api import Battle, load_scenario, play
from game.scenario.expectations import unmet
from tests.files import EXAMPLES, duel, mistakes, save

CLEAN = (EXAMPLES / "zobo-push.toml").read_text("utf-8").replace("pell", "zoë")
CLEAN = CLEAN.replace("units.zoë", 'units."zoë"')
VARIANTS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be without a bom": CLEAN.encode("utf-16-be"),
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
