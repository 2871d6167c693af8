"""The grid on a slide: what the camera frames, the causes that are drawn, and where labels go."""

import pytest

from game.load.scenario import load_scenario
from game.ui.battle.zobo.board.captions import face_of
from game.ui.kit.palette import ENEMY, GOLD
from game.ui.slides.grid import picture
from game.ui.slides.grid.causes import Arrow
from game.ui.slides.grid.panels import lanes_for
from game.ui.slides.opening import open_presentable
from game.ui.slides.recorded import RecordedFight
from tests.support.demos import played
from tests.support.slides import HALF, WHOLE, paint

FAR_APART = """
title = "Far apart"
kind = "demo"
rules = "zobo"
map = '''
{rows}
'''
unit = [
    {{ id = "ann", side = "player", at = [1, 1], script = ["Move Right"] }},
    {{ id = "imp", side = "enemy", at = [18, 18], hp = 9, script = ["Move Up"] }},
]
caption = [
    {{ on = "start", text = "Everyone.", point = "none" }},
    {{ on = "start", text = "She waits.", point = "ann" }},
    {{ on = "moved", where = {{ unit = "imp" }}, text = "It walks." }},
]
""".format(rows="\n".join(["." * 20] * 20))


def at(window, name, number):
    demo = open_presentable(name)
    slides = demo.slides(window.app, demo.defaults)
    slides.jump_to(number)
    paint(slides)
    return slides


def labels(slides):
    return [text for text, _ in slides.picture.notes.placed]


def is_in_view(slides, name):
    lens, unit = slides.picture.lens, slides.view.mode.stage.observation.units[name]
    return lens.viewport.contains(lens.tile(unit.at, unit.sheet.size))


def assert_faces_are_clear(slides):
    notes = slides.picture.notes
    faces = [face_of(actor) for actor in notes.captions.actors.values()]
    for text, rect in notes.placed:
        assert rect.collidelist(faces) < 0, text
        assert slides.picture.lens.viewport.inflate(1, 1).contains(rect), text


@pytest.mark.parametrize("name", ["bob-and-the-monster", "wind-up", "sharing-a-square", "second-phase"])
@pytest.mark.parametrize("rect", [WHOLE, HALF], ids=["whole", "half"])
def test_whoever_is_pointed_at_is_in_view_and_no_label_is_on_a_face(small, name, rect):
    slides = at(small, name, 0)
    for number in range(len(slides.steps)):
        slides.jump_to(number)
        paint(slides, rect)
        assert labels(slides)
        assert all(is_in_view(slides, unit) for unit in slides.picture.subject.pointed)
        assert_faces_are_clear(slides)


def test_a_push_and_the_move_that_caused_it_have_arrows(small):
    assert set(at(small, "pushed-aside", 1).picture.arrows) == {
        Arrow("move", (2, 1), (1, 1), GOLD, True),
        Arrow("move", (3, 1), (2, 1), ENEMY, True),
    }


def test_a_blow_is_drawn_where_it_fell_and_not_where_its_push_ended(small):
    blow, push = sorted(at(small, "over-the-edge", 1).picture.arrows)
    assert (blow.kind, push.kind) == ("blow", "move") and blow.end == push.start != push.end


def test_a_hit_shows_its_number_and_only_the_bars_that_it_changed(small):
    assert labels(at(small, "four-colours", 3))[:2] == ["−10", "HP 100 → 90 · SP 50 → 40"]
    assert labels(at(small, "four-colours", 4))[:2] == ["−11", "HP 90 → 79"]


def test_what_befalls_one_unit_is_one_label(small):
    assert "−4 · Stunned" in labels(at(small, "stunned", 1))


def test_the_monsters_queue_is_face_down_only_at_the_start(small):
    def queue(number):
        slides = at(small, "bob-and-the-monster", number)
        assert [panel.name for panel in slides.picture.panels()] == ["queues"]
        (lane,) = lanes_for(slides.view, slides.picture.subject, ["monster"])
        return [chip.label for chip in lane.chips.values()]

    assert set(queue(0)) == {"?"}
    assert queue(1) == ["Up", "Attack ↑"]


def test_the_charges_fill_and_are_spent(small):
    panels = ({panel.name: panel.key for panel in at(small, "wind-up", n).picture.panels()} for n in range(4))
    assert [each["charges:brannoc"] for each in panels] == [0, 1, 3, 0]


@pytest.mark.parametrize("name", ["wind-up", "splitting-slime", "against-the-clock"])
def test_playing_keeps_the_panels_still_and_ends_on_the_picture_of_a_jump(small, name):
    slides = at(small, name, 0)
    for number in range(1, len(slides.steps)):
        slides.play_to_next()
        layouts = set()
        while slides.held is None:
            layouts.add(tuple((panel.name, panel.size) for panel in slides.picture.panels()))
            slides.update(0.3)
        assert len(layouts) == 1
        jumped = at(small, name, number)
        for each in (slides, jumped):
            each.update(5)
        assert paint(slides) == paint(jumped)


def test_the_camera_eases_across_a_users_large_room(small, tmp_path):
    (path := tmp_path / "far.toml").write_text(FAR_APART, "utf-8")
    slides = at(small, path, 0)
    assert is_in_view(slides, "ann") and is_in_view(slides, "imp")
    sizes = []
    slides.play_to_next()
    for _ in range(6):
        slides.update(0.1)
        paint(slides)
        sizes.append(slides.picture.lens.power * slides.picture.lens.zoom)
    assert sizes == sorted(sizes) and len(set(sizes)) > 3 and sizes[-1] == 3
    assert is_in_view(slides, "ann") and not is_in_view(slides, "imp")
    slides.jump_to(2)
    paint(slides)
    assert is_in_view(slides, "imp") and not is_in_view(slides, "ann")


def test_a_recorded_turn_shows_who_hurt_whom_with_its_captions_numbers(small):
    slides = RecordedFight(played(load_scenario("even-zobo"))).slides(small.app, ())
    slides.jump_to(2)
    paint(slides)
    assert {arrow.kind for arrow in slides.picture.arrows} == {"blow"}
    losses = [" ".join(text.split()) for text in labels(slides) if "−" in text]
    assert losses and all(text in " ".join(slides.step.text.split()) for text in losses)
    assert_faces_are_clear(slides)


def test_a_number_with_no_room_by_its_unit_says_whose_it_is(small):
    slides = at(small, "bob-and-the-monster", 4)
    assert "−5" in labels(slides)
    paint(slides, HALF)
    assert "Monster  −5" in labels(slides)


def test_an_order_that_the_turn_never_reaches_is_marked_as_lost(small):
    demo = open_presentable("wait-for-it")
    slides = demo.slides(small.app, (len(demo.knobs[0].values) - 1,))
    slides.jump_to(len(slides.steps) - 1)
    (lane,) = lanes_for(slides.view, slides.picture.subject, ["tamsin"])
    assert [chip.label for chip in lane.chips.values() if chip.fails] == ["Attack →"]


def test_a_held_slide_has_no_figure_in_mid_move(small, monkeypatch):
    slides, drawn, cast = at(small, "fear", 0), [], picture.cast
    monkeypatch.setattr(picture, "cast", lambda *given: drawn.extend(actors := cast(*given)) or actors)
    for number in range(len(slides.steps)):
        slides.jump_to(number)
        paint(slides)
    assert drawn and {(actor.pose.clip, actor.opacity) for actor in drawn} <= {("", 1), ("madness", 1)}
