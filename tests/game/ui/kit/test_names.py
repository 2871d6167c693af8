"""Names in any script, and units that can be told apart without colour."""

import pygame
import pytest
from pygame import FRect

from components.units import Identity
from game.ui.kit import fonts, typefaces, units
from game.ui.kit.canvas import Canvas
from game.ui.kit.typefaces import has_letter, runs

pytestmark = pytest.mark.usefixtures("small")


@pytest.mark.parametrize("face", ["body", "medium", "display"])
@pytest.mark.parametrize("name", ["Éloïse", "E\u0301loi\u0308se", "Nguyễn", "Ярослава 2", "ΘΕΟΔΏΡΑ", "Łódź"])
def test_the_games_own_fonts_draw_a_european_name_in_one_piece(name, face):
    (run,) = runs(name, face)
    assert run.file in typefaces.OWN[face] and all(has_letter(run.file, letter) for letter in run.text)


def test_a_system_font_draws_only_the_letters_that_ours_lack():
    before, name, after = _runs_or_skip("Hits 龍之介 for 12")
    assert (before.text, name.text, after.text) == ("Hits ", "龍之介", " for 12")
    assert before.file == after.file == typefaces.OWN["body"][0] != name.file
    line, plain = (fonts.lettering(text, "body", 20, "#ffffff") for text in ("Hits 龍之介 for 12", "Hits"))
    assert line.size == (fonts.width("Hits 龍之介 for 12", "body", 20), plain.height)
    assert _pixels(fonts.lettering("龍", "body", 20, "#ffffff")) != _pixels(
        fonts.lettering("介", "body", 20, "#ffffff")
    )


def test_a_right_to_left_name_keeps_its_words_together():
    assert [(run.text, run.script) for run in _runs_or_skip("שרה לוי 2")] == [("שרה לוי", "Hebr"), (" 2", "")]


def _runs_or_skip(text):
    found = runs(text, "body")
    if any(typefaces.MISSING in run.text for run in found):
        pytest.skip("this system has no font for the script")
    return found


@pytest.mark.parametrize("text", ["\0", "\ud800", "\u200b", "\u0301", "😀 \U0010ffff", "a\tb"])
def test_what_no_font_has_is_still_drawn(text):
    assert fonts.lettering(f"[{text}]", "display", 17, "#ffffff", True).width > 4


@pytest.mark.parametrize(
    "text", ["東方不敗の伝説の剣豪" * 3, "i" * 40 + "W" * 40, "Featherstone-Cholmondeley"]
)
def test_a_word_longer_than_a_line_is_broken_and_loses_nothing(text):
    lines = fonts.wrapped(text, "body", 14, 100)
    assert "".join(lines) == text and all(fonts.width(line, "body", 14) <= 100 for line in lines)


def test_a_shortened_copy_keeps_its_number():
    assert fonts.fitted("Bartholomew the Unready 12", "medium", 14, 80)[0].endswith("… 12")


@pytest.mark.parametrize(
    ("key", "name", "number"),
    [("b", "Kiln Hound 2", "2"), ("hound-3", "Kiln Hound", "3"), ("hero1", "Ann", ""), ("r", "Room 101", "")],
)
def test_only_a_copy_has_a_number(key, name, number):
    assert units.copy_number(Identity(key, name, "enemy", "hound", 1)) == number


def _pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def _grey(paint, *values):
    canvas = Canvas(pygame.Surface((44, 44)), 1)
    paint(canvas, *values)
    return _pixels(pygame.transform.grayscale(canvas.surface))[::4]


def _face(canvas, name, side):
    units.paint_face(canvas, Identity("x", name, side, "hound", 1), FRect(2, 2, 40, 40))


@pytest.mark.parametrize(
    ("paint", "one", "other"),
    [
        (_face, ("Hound", "player"), ("Hound", "enemy")),
        (_face, ("Hound", "enemy"), ("Hound 2", "enemy")),
        (units.paint_status, ("star", True, 22, 22), ("star", False, 22, 22)),
    ],
)
def test_sides_copies_and_harm_differ_in_grey(paint, one, other):
    pairs = zip(_grey(paint, *one), _grey(paint, *other), strict=True)
    assert sum(abs(a - b) > 80 for a, b in pairs) > 50
