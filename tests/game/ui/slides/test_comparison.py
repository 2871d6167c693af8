"""Two runs on one page, and a knob's outcomes as a table."""

from pathlib import Path

import pygame
import pytest
from pygame import FRect

from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import pill
from game.ui.kit.writing import noting
from game.ui.slides.choosing import compared, set_fields, turned
from game.ui.slides.comparison import ComparisonPage
from game.ui.slides.halves import READABLE, HalfContents, share_out
from game.ui.slides.opening import open_presentable
from game.ui.slides.outcome_page import OutcomePage
from game.ui.slides.rings import Region, rings_of
from game.ui.slides.sums import differing_rows, rows_of

ASSETS = Path(__file__).parents[4] / "assets"


def page_of(window, name, text):
    return ComparisonPage(window.app, *compared(set_fields(open_presentable(name), []), text))


def test_the_numbers_and_terms_that_differ_are_marked(small):
    slides = page_of(small, "bob-and-the-monster", "bob.suit.resist.red=0.5,1.5").slides
    marked = [
        {text[a:b] for text, spans in (each[side] for each in slides.captions if each[1:]) for a, b in spans}
        for side in (0, 1)
    ]
    assert "4" in marked[0] - marked[1] and "12" in marked[1] - marked[0]
    left, right = next(pair for pair in map(slides.steps_at, range(len(slides.steps))) if rows_of(pair[0]))
    assert [rows_of(left)[n].term for n in differing_rows(left, right)[0]][-1] == "4"
    assert 0 not in differing_rows(left, right)[0]
    assert slides.steps[-1].text == "Damage to Bob: 4 against 12."


@pytest.mark.parametrize(
    "name", ["wind-up", "quicken-and-slow", "two-dice", "reactions", "damage-step-by-step"]
)
def test_playing_through_keeps_both_runs_where_a_jump_puts_them(small, name):
    page, other = page_of(small, name, "1"), page_of(small, name, "1").slides
    slides, canvas = page.slides, small.app.canvas
    slides.jump_to(0)
    for number in range(1, len(slides.steps)):
        slides.play_to_next()
        for _ in range(400):
            if slides.held is None:
                slides.update(0.25)
        other.jump_to(number)
        assert slides.held is not None
        assert [(side.at, side.log()) for side in slides.sides] == [(s.at, s.log()) for s in other.sides]
        if number >= len(slides.steps) - 2:
            page.paint(canvas, canvas.rect)
    assert [side.at for side in slides.sides] == [len(side.steps) - 1 for side in slides.sides]


@pytest.mark.parametrize(
    ("name", "ringed", "alike"),
    [
        ("four-base-avs", {"9", "10", "67", "61"}, {"38", "16"}),
        ("wind-up", {"3 CHARGES", "4 CHARGES"}, {"deals 14"}),
        ("xeshs-sword", {"5", "10", "83", "65"}, {"33"}),
        ("bob-and-the-monster", {"−8", "−12"}, set()),
    ],
)
def test_numbers_that_differ_are_ringed_in_panels_and_fields(small, name, ringed, alike):
    page, canvas = page_of(small, name, "1"), small.app.canvas
    page.slides.jump_to(page.slides.first_difference)
    # The second painting comes from kept pictures.
    for _ in range(2):
        page.paint(canvas, canvas.rect)
        found = {ring.text for ring in page.rings}
        assert ringed <= found and not alike & found


@pytest.mark.parametrize(
    ("sizes", "is_stacked"), [([(1100, 234)], True), ([(740, 120), (410, 160)], False), ([], False)]
)
def test_each_half_keeps_its_panels_readable_and_apart(sizes, is_stacked):
    stacked, halves = share_out(FRect(0, 0, 1280, 526), [HalfContents(sizes, True)] * 2)
    assert stacked == is_stacked
    for half in halves:
        parts = [half.field, *half.places]
        assert half.scale >= READABLE - 0.01 and all(half.picture.inflate(1, 1).contains(p) for p in parts)
        assert all(len(part.collidelistall(parts)) == 1 for part in parts)


def test_every_value_of_a_shipped_knob_changes_what_the_captions_say():
    files = [*ASSETS.glob("demos/*.toml"), *ASSETS.glob("between/*.toml")]
    assert files
    for demo in map(open_presentable, files):
        usual = [step.text for step in demo.steps(demo.defaults)]
        for number, knob in enumerate(demo.knobs):
            for place in set(range(len(knob.values))) - {demo.defaults[number]}:
                run = turned(demo, demo.defaults, number, place)
                assert [step.text for step in demo.steps(run.setting)] != usual, (demo.name, run.label)


def test_a_knob_shows_its_outcome_at_every_value(small):
    demo = open_presentable("bob-and-the-monster")
    page = OutcomePage(demo, demo.defaults, 0)
    page.paint(small.app.canvas, small.app.canvas.rect)
    assert page.slides.log()[:2] == ["Bob's Red resistance: 0.5 | 1 | 1.5", "Damage to Bob: 4 | 8 | 12"]
    # The other knob stays where it is: here, where the swing misses.
    assert not any(
        row.label == "Damage to Bob" and row.differs for row in OutcomePage(demo, (1, 1), 0).table.rows
    )


def test_a_knob_that_changes_no_number_shows_what_it_does_change():
    demo = open_presentable("house-secrets")
    row = OutcomePage(demo, demo.defaults, 0).table.rows[0]
    assert row.label == "What happens" and len(set(row.texts)) == 3


def test_a_ring_on_a_pill_follows_its_outline():
    canvas, sides = Canvas(pygame.Surface((1280, 720))), []
    for text in "23":
        with noting(canvas.surface) as writing:
            pill(canvas, text, 100, 100, "#000000", "#ffffff", 20, "wind-up")
        sides.append({"field": Region(canvas.rect, writing)})
    rings = rings_of(canvas, sides)
    assert [ring.text for ring in rings] == ["2", "3"]
    for ring in rings:
        assert ring.rect.center == pytest.approx((100, 100), abs=1) and ring.radius == ring.rect.height / 2


def test_a_swing_keeps_its_charges_on_show_until_it_lands(small):
    demo = open_presentable("wind-up")
    slides, shown = demo.slides(small.app, demo.defaults), []
    slides.jump_to(len(slides.steps) - 2)
    slides.play_to_next()
    for _ in range(200):
        slides.update(0.05)
        shown += [panel.key for panel in slides.picture.panels() if panel.name == "charges:brannoc"]
        if slides.held is not None:
            break
    slides.close()
    assert set(shown[:-1]) == {3} and shown[-1] == 0
