"""The side views on a slide: what the camera frames, the causes that are drawn, and where numbers go."""

import random
from itertools import combinations

import pygame
import pytest
from pygame import FRect

from components.units import Health, Identity
from game.load.scenario import load_scenario
from game.ui.battle.stage.actors import Actor
from game.ui.battle.stage.layout import BOSS, FIGURE
from game.ui.kit import figures
from game.ui.kit.canvas import Canvas
from game.ui.slides.opening import open_presentable
from game.ui.slides.recorded import RecordedFight
from game.ui.slides.stage.camera import frame
from game.ui.slides.stage.field import spots_of
from game.ui.slides.stage.floor import rows_shown
from game.ui.slides.stage.order import order_before
from game.ui.slides.stage.plates import callouts
from game.ui.slides.stage.rows import facts_shown
from tests.support.demos import played
from tests.support.files import save
from tests.support.slides import HALF, WHOLE, paint

OWN = """
kind = "demo"
rules = "rows"
initiative = "listed"
unit = [
    { id = "ann", side = "player", script = ["Attack at imp"] },
    { id = "bo", side = "player", row = "back", script = ["Defend"] },
    { id = "imp", side = "enemy", hp = 40, script = ["Attack at ann"] },
]
rolls = { hit = [50, 50], damage = [3, 3] }
caption = [
    { on = "start", text = "Everyone.", point = "none" },
    { on = "damaged", text = "A blow." },
    { on = "ward-changed", text = "He waits." },
    { on = "end", text = "Both.", point = ["bo", "imp", "momentum", "order", "phases", "signature"] },
]
"""


def at(window, name, number, setting=None):
    demo = open_presentable(name)
    slides = demo.slides(window.app, setting or demo.defaults)
    slides.jump_to(number)
    slides.update(2)
    return slides


def facts(slides, name):
    """What a panel is painted from."""
    return next(panel.key for panel in slides.picture.panels() if panel.name == name)


def in_view(slides):
    paint(slides)
    return set(slides.picture.shot.places)


def test_the_camera_frames_the_subjects_of_a_users_own_captions(small, tmp_path):
    path = save(tmp_path, OWN, "own.toml")
    seen = [in_view(at(small, path, number)) for number in range(4)]
    assert seen == [{"ann", "bo", "imp"}, {"ann", "imp"}, {"bo"}, {"bo", "imp"}]


def test_the_camera_eases_to_the_picture_that_a_jump_gives(small, tmp_path):
    path = save(tmp_path, OWN, "own.toml")
    slides, places = at(small, path, 1), []
    paint(slides)
    slides.play_to_next()
    while (slides.held or 0) < 0.6:
        slides.update(0.1)
        paint(slides)
        places.append(slides.picture.shot.places["bo"].opacity)
    assert places == sorted(places) and len(set(places)) > 3
    assert paint(slides) == paint(at(small, path, 2))


def test_a_figure_is_drawn_afresh_at_its_large_size(small, monkeypatch):
    heights, sprite = [], figures.sprite
    monkeypatch.setattr(figures, "sprite", lambda *values: heights.append(values[1]) or sprite(*values))
    slides = at(small, "dazed", 2)
    canvas = Canvas(pygame.Surface((1280, 720)))
    slides.picture.paint_field(canvas, WHOLE)
    assert min(heights) > 2 * FIGURE


def test_writing_stays_in_the_field_and_off_every_figure():
    dice = random.Random(20)
    for _ in range(300):
        rect, chips = FRect(7, 40, dice.randint(370, 1280), dice.randint(230, 680)), dice.randint(0, 4)
        who = [
            Identity(id=str(n), name="A", side="player", figure="iko", level=1)
            for n in range(dice.randint(1, 14))
        ]
        cast = [Actor(each, Health(1, 1), (0, 0), dice.random() < 0.2, "up") for each in who]
        tallest = BOSS if any(actor.boss for actor in cast) else FIGURE
        shot = frame([each.id for each in who], rect, tallest, chips, 0.5, dice.random() < 0.3)
        spots = [spots_of(shot, rect, actor, chips) for actor in cast]
        writing = [area.inflate(-1, -1) for spot in spots for area in (spot.plate, spot.callouts)]
        assert all(rect.inflate(2, 2).contains(area) for area in writing)
        assert not any(area.colliderect(spot.figure) for area in writing for spot in spots)
        assert not any(one.colliderect(other) for one, other in combinations(writing, 2))


@pytest.mark.parametrize(("setting", "after"), [((1, 0), 1), ((0, 0), 2)])
def test_a_moved_marker_is_shown_before_and_after(small, setting, after):
    slides = at(small, "quicken-and-slow", 1, setting)
    markers, _, moved, share = facts(slides, "order")
    assert order_before(moved) == ["marit", "hound", "moth", "brannoc"]
    assert (markers[after].who.id, share, slides.picture.has_field) == ("brannoc", 1, False)


@pytest.mark.parametrize(("setting", "left"), [((0,), "Long Burning"), ((1,), "Short Burning II")])
def test_protection_shows_what_was_offered_and_what_landed(small, setting, left):
    change, _ = facts(at(small, "protect-and-cleanse", 1, setting), "statuses")
    assert (change.start.text, change.cause, change.end.text) == ("Long Burning II", "Protection", left)
    change, _ = facts(at(small, "protect-and-cleanse", 3, setting), "statuses")
    assert (change.start.text, change.cause, change.is_lifted) == (left, "Douse", True)


@pytest.mark.parametrize(
    ("name", "face", "meaning"),
    [
        ("scratch-on-an-83", 83, "Miss"),
        ("luck-and-criticals", -3, "Critical"),
        ("spells-and-bursts", 25, "Burst"),
    ],
)
def test_the_d100_lands_in_the_band_of_its_outcome(small, name, face, meaning):
    throw, _ = facts(at(small, name, 1), "die")
    assert throw.face == face
    assert [band.meaning for band in throw.bands if band.low <= face <= band.high] == [meaning]


@pytest.mark.parametrize(
    ("name", "number", "line"),
    [
        ("luck-and-criticals", 1, ("tamsin", "LP", "8", -2)),
        ("a-saved-overdrive", 1, ("quill", "Overdrive", "8", 0)),
        ("heat", 1, ("tamsin", "Heat", "1", 1)),
    ],
)
def test_only_the_bar_that_a_caption_is_about_is_shown(small, name, number, line):
    lines = facts(at(small, name, number), "bars")
    assert [(who.id, meter.label, meter.value, change) for who, meter, change in lines] == [line]


def test_momentum_is_shown_as_it_is_spent_and_lost(small):
    (token,), spender, _ = facts(at(small, "momentum-and-combos", 1), "momentum")
    assert (token.kind, token.bonus, spender.id) == ("pin", 2, "brannoc")
    (token,), _, is_lost = facts(at(small, "momentum-and-combos", 4), "momentum")
    assert (token.kind, is_lost) == ("launch", True)


def test_a_row_looks_empty_only_if_it_is(small):
    shot, reach = (at(small, "front-and-back", number).picture.subject for number in (1, 5))
    assert rows_shown(shot, shot.units())["enemy", "front"] == ["hound"]
    assert rows_shown(reach, reach.units())["enemy", "front"] == [None]


@pytest.mark.parametrize("name", ["even-rows", "even-highroll", "even-finisher", "even-tempo"])
def test_a_recorded_round_shows_its_captions_numbers_at_half_width(small, name):
    slides = RecordedFight(played(load_scenario(name))).slides(small.app, ())
    slides.jump_to(1)
    paint(slides, HALF)
    subject = slides.picture.subject
    numbers = {unit: callouts(subject, unit, ())[0] for unit in slides.picture.shot.places}
    told = [f"{slides.battle.names[unit]}\xa0{chip.text}" for unit, chip in numbers.items() if chip]
    assert told and sum(words in slides.step.text for words in told) == min(6, len(told))
    assert not slides.picture.panels()


def test_bars_and_defences_follow_the_point_and_not_the_words(small, tmp_path):
    path = tmp_path / "told.toml"
    path.write_text("""rules = "rows"
kind = "demo"
unit = [{ id = "bo", side = "player", armor = 2, mp = 5 }, { id = "imp", side = "enemy" }]
caption = [
    { on = "start", text = "Armor and MP.", point = "bo" },
    { on = "start", text = "Voici.", point = ["bo", "armor", "mp"] },
]
""")
    shown = []
    for number in 0, 1:
        picture = at(small, path, number).picture
        facts = facts_shown(picture.subject, picture.subject.stage.units["bo"])
        shown.append([*(panel.name for panel in picture.panels()), *(chip.text for chip in facts)])
    assert shown == [[], ["bars", "Armor 2"]]


def test_a_change_of_morale_is_in_its_panel_and_not_over_the_figure(small):
    slides = at(small, "morale", 1)
    subject = slides.picture.subject
    swing = subject.step.event
    assert swing.change and facts(slides, "bars")
    assert "morale" not in [chip.icon for chip in callouts(subject, swing.unit, ()) if chip]
