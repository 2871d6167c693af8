"""Words over a fight keep off one another."""

from itertools import combinations

import pytest
from pygame import FRect

from game.load.scenario import load_scenario
from game.ui.battle.stage import moments, overlays
from game.ui.battle.zobo.board import flourishes
from game.ui.battle.zobo.planning import pointer
from game.ui.battle.zobo.playback.floaters import Floater, joined
from tests.support.lettering import faults, lay_out, opened, without_pixels


def calls(monkeypatch, module, name):
    made, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args, **more: (made.append(args), real(*args, **more)))
    return made


def ink(canvas, text, color, icon, x, y, size, *_):
    return FRect(0, 0, canvas.measure(text, size, "display"), size * 0.78).move_to(center=(x, y))


@pytest.mark.parametrize("later", [0.55, 0.74, 0.9])
def test_a_number_is_clear_of_the_reaction_that_is_fading(small, monkeypatch, later):
    view = small.fight(load_scenario("curtain-up")).view
    stage, cast = view.stage, view.screen.cast
    hero = next(name for name, actor in cast.items() if actor.who.side == "player")
    stage.say(100, hero, "COVER", "#ffffff", big=True)
    stage.say(100 + later, hero, "−37", "#ffffff", big=True, size=1.35)
    drawn = calls(monkeypatch, moments, "paint_floater")
    moments.paint_blows(small.app.canvas, stage, cast, view.screen.layout.stage, 100 + later)
    word, number = (ink(*each).inflate(0, 4) for each in drawn)
    assert not word.colliderect(number)


def test_a_hit_chance_drops_below_a_tag_in_its_way(small, monkeypatch):
    drawn, tag = calls(monkeypatch, moments, "pill"), FRect((250, 180), overlays.TAG)
    for at in ((300, 200), (500, 200)):
        moments.paint_chance(small.app.canvas, "85%", at, "#ffffff", [tag])
    moved, kept = (each[2:4] for each in drawn)
    assert moved[0] == 300 and tag.bottom + 12 < moved[1] < tag.bottom + 20
    assert kept == (500, 200)


def test_the_numbers_of_threat_leave_a_tells_step_in_sight():
    def threat(window):
        window.fight(load_scenario("drowned-belfry")).battle_scene.overlays = frozenset({"threat"})

    with without_pixels():
        window = opened(threat)
        marks = lay_out(window, (1280, 720))
        window.app.shut()
    assert any(mark.text == "STEP 5" and "tells.py" in mark.origin for mark in marks)
    assert not [fault for fault in faults(marks, 1) if "tells.py" in fault[1] and "layers.py" in fault[2]]


def test_what_rises_from_the_board_keeps_off_a_label_and_the_rest_and_holds_its_place(small, monkeypatch):
    view = small.fight(load_scenario("drowned-belfry")).view
    stage, camera, canvas = view.mode.stage, view.board.camera, small.app.canvas
    drawn = calls(monkeypatch, flourishes, "paint_floater")
    stage.floaters = [Floater(0, (5, 2), "−12", "#ffffff", big=True)]
    flourishes.paint_floaters(canvas, camera, stage, 0.9)
    label = ink(*drawn.pop())
    stage.floaters = []
    for time, text in ((5, "Clapper Sweep"), (5.8, "Charge 1"), (5.8, "Spit"), (5.8, "−12")):
        stage.floaters = joined(stage.floaters, Floater(time, (5, 2), text, "#ffffff", big=text == "−12"))
    flourishes.paint_floaters(canvas, camera, stage, 5.9, [label])
    places = {each[1]: ink(*each) for each in drawn}
    assert len(places) == 4 and not any(
        a.colliderect(b) for a, b in combinations([label, *places.values()], 2)
    )
    flourishes.paint_floaters(canvas, camera, stage, 6.7, [label])
    then = {each[1]: ink(*each) for each in drawn[4:]}
    assert then["Charge 1"] == places["Charge 1"] and not then["−12"].colliderect(label)


def test_a_foe_that_walks_from_under_the_click_leaves_no_offer_until_the_pointer_moves(small, monkeypatch):
    camera = small.fight(load_scenario("drowned-belfry")).view.board.camera
    small.click_square((7, 3))
    drawn = calls(monkeypatch, pointer, "pill")
    small.frames(4, 0.2)
    assert (
        small.drafts.plan.steps and small.view.board.under(camera.middle((7, 3)), small.view.mode)[1] is None
    )
    assert not drawn
    for square in ((8, 3), (7, 3)):
        small.point_at(camera.middle(square))
    assert [each[1] for each in drawn[-1:]] == ["TOO FAR"]
