"""Pictures are kept within a budget of bytes, and a closed screen's regions do not pile up."""

import gc

import pygame

from game.ui.kit import raster
from game.ui.kit.store import Sheets, Store

# A square of this side takes 40,000 bytes.
SIDE = 100


def squares(budget):
    store, drawn = Store(budget), []

    @store.kept
    def square(name, side=SIDE):
        drawn.append(name)
        return pygame.Surface((side, side), pygame.SRCALPHA)

    return store, square, drawn


def test_the_picture_that_has_gone_unused_longest_makes_room():
    store, square, drawn = squares(130_000)
    for name in "abcadab":
        square(name)
    assert drawn == list("abcdb") and 120_000 <= store.bytes <= 130_000


def test_a_picture_larger_than_the_budget_is_still_drawn_only_once():
    _, square, drawn = squares(1000)
    assert square("a") is square("a") and drawn == ["a"]


def test_tiny_pictures_cannot_pile_up():
    _, square, drawn = squares(100_000)
    for name in (*range(100), 0):
        square(name, side=0)
    assert drawn.count(0) == 2


def test_making_room_keeps_the_latest():
    store, square, drawn = squares(180_000)
    for name in "abcd":
        square(name)
    store.make_room(0.5)
    for name in "cdb":
        square(name)
    assert drawn == list("abcdb")


def test_a_cleared_store_draws_again():
    store, square, _ = squares(100_000)
    first = square("a")
    store.clear()
    assert store.bytes == 0 and square("a") is not first


def test_the_regions_of_screens_that_only_cycles_hold_are_freed():
    sheets, held = Sheets(100_000), []
    # So that a collection does not search all that the other tests have left.
    gc.freeze()
    for _ in range(12):
        screen = [sheets.blank((SIDE, SIDE))]
        screen.append(screen)
        held.append(sheets.bytes)
    gc.unfreeze()
    assert max(held) <= 2 * 40_000 + 100_000


def test_a_large_sheet_is_used_again_but_never_while_it_is_held():
    sheets, size = Sheets(10**9), (1000, 1000)
    first, second = sheets.blank(size), sheets.blank(size)
    first.fill("red")
    second.fill("blue")
    copy = sheets.copy(first)
    copy.set_alpha(9)
    first.fill("green")
    assert (copy.get_at((5, 5)), second.get_at((5, 5))) == (pygame.Color("red"), pygame.Color("blue"))
    pixels = copy.get_parent()
    del copy
    again = sheets.blank(size)
    assert again.get_parent() is pixels and again.get_alpha() is None


def test_a_widened_shape_is_the_same_as_one_drawn_wide(small):
    def body(width):
        outline = f"M9 1H{width - 1}V21L{width - 9} 29H1V9Z"
        return raster.gradient("#ff0000", "#0000ff", 30) + raster.filled(outline, "url(#g)", "#ffffff")

    drawn, widened = raster.shape(body(200), 200, 30, 2), raster.widened(body(40), 40, 30, 2, 400)
    assert pygame.image.tobytes(widened, "RGBA") == pygame.image.tobytes(drawn, "RGBA")
