"""On a machine so slow that all work takes many frames, a fight shows and does the same in the end."""

import gc
import itertools

import pygame
import pytest

from game.ui.battle.zobo.planning.outlook import WORKING
from game.ui.bench import frame_times
from game.ui.kit import tasks
from game.ui.kit.canvas import Canvas
from game.ui.window.collector import WORTHWHILE, Collector
from tests.support.fights import hero, monster, scenario, weapon
from tests.support.slow_machine import hurry, slow_clock

HALL = " ".join(["." * 24] * 12)


@pytest.fixture
def slow(small):
    with slow_clock():
        yield small


def burst(*keys):
    for key, kind in itertools.product(keys, (pygame.KEYDOWN, pygame.KEYUP)):
        pygame.event.post(pygame.Event(kind, key=pygame.key.key_code(key), mod=0, unicode=""))


def settle(window, check=lambda: None):
    """Returns the frames that it took."""
    for frame in range(5000):
        window.frames()
        check()
        if not (window.app._inputs._queue or tasks.are_pending("holding") or window.app.canvas.lags):
            window.frames(2)
            check()
            if not tasks.are_pending("holding"):
                return frame
    raise AssertionError("the work never ended")


def ambush():
    """A step to the right is the end of Ann."""
    brute = monster("brute", (2, 0), "Delay, Attack Left", weapon=weapon(damage=500))
    return scenario("..... .....", hero("ann", (0, 0)), brute, options={"tells": "all"})


def test_execute_straight_after_an_edit_is_judged_on_that_edit(slow):
    hurry(slow.fight(ambush()))
    burst("s", "z", "d", "return")
    settle(slow)
    assert slow.orders() == "Move Right"
    assert slow.has("anyway") and slow.battle_scene.asking


def test_the_plan_on_show_is_always_the_one_that_the_forecast_is_of(slow):
    mode, shown = hurry(slow.fight(ambush())).view.mode, set()

    def check():
        lane = next(lane for lane in mode.lanes() if lane.unit.id == "ann")
        shown.add((bool(mode.plan_of(lane.unit).steps), "ann" in mode.emphasis().losses, repr(lane)))

    burst("d")
    settle(slow, check)
    assert sorted(each[:2] for each in shown) == [(False, False), (True, True)]


def test_a_forecast_that_keeps_the_player_waiting_says_so(slow):
    mode = hurry(slow.fight(ambush())).view.mode
    burst("d")
    slow.frames(2, seconds=0.2)
    assert mode.note is WORKING
    settle(slow)
    assert mode.note is not WORKING


def test_plans_and_answers_do_not_depend_on_the_pace(slow):
    answers, units = [], (hero("ann", (0, 0)), hero("bo", (0, 1)), monster("brute", (3, 0), hp=900))
    for is_paced in (False, True):
        slow.app._paced = False
        scene = slow.fight(scenario("..... .....", *units), kept=False).battle_scene
        slow.app._paced = is_paced
        burst("g", "e", "g", "return")
        settle(slow)
        slow.wait()
        answers.append(scene.battle.answers)
    assert answers[0] == answers[1] and len(answers[0]) == 4


def board_pixels(window):
    return pygame.image.tobytes(window.view.board._layers["floor"].surface, "RGB")


def test_a_zoom_is_shown_scaled_and_then_sharp_and_a_pan_leaves_no_seam(slow):
    hall = scenario(HALL, hero("ann", (11, 5)), monster("brute", (13, 5)))
    board, stood_in = hurry(slow.fight(hall)).view.board, []
    burst("=", "=", "=")
    settle(slow, lambda: stood_in.append(board._zooming is not None))
    assert any(stood_in) and board._zooming is None
    for by in ((37, 0), (-90, -23), (5, 61)):
        board.camera.pan(*by)
        slow.frames()
    panned, slow.app._paced = board_pixels(slow), False
    board._layers.clear()
    slow.frames()
    assert panned == board_pixels(slow)


def test_a_pan_that_outruns_a_battle_map_is_rough_at_first_and_then_sharp(slow, tmp_path, monkeypatch):
    monkeypatch.setattr(frame_times, "PICTURE", (840, 560))
    board = slow.fight(frame_times.with_picture("long-stacks", tmp_path)).view.board
    board.camera.zoom_by(9)
    slow.frames()
    board.camera.pan(2000 if board.camera.visible()[0][0] < 2 else -2000, 0)
    hurry(slow).frames()
    rough = board_pixels(slow)
    while board._room._is_rough:
        slow.frames()
    sharp, slow.app._paced = board_pixels(slow), False
    board._layers.clear()
    slow.frames()
    assert rough != sharp == board_pixels(slow)


def test_a_panel_with_much_that_is_new_comes_whole_or_not_at_all(slow):
    canvas, regions, rect = Canvas(pygame.Surface((1280, 720))), {}, pygame.FRect(0, 0, 300, 300)

    def frame(key):
        def paint(inner):
            for line in range(12):
                inner.text(f"{key} of a slow panel", 0, line * 20, 9 + line)

        canvas.begin_frame(afresh=True)
        canvas.baked(regions, "panel", rect, key, paint)
        return pygame.image.tobytes(canvas.surface.subsurface(rect), "RGB")

    old, canvas.deadline = frame("old"), 1e9
    seen = [frame("new") for _ in range(5)]
    assert seen[0] == old != seen[-1] and len(set(seen)) == 2


def test_a_full_collection_waits_until_the_window_rests(monkeypatch):
    collected, usual = [], gc.get_threshold()
    monkeypatch.setattr(gc, "collect", lambda: collected.append(True))
    monkeypatch.setattr(gc, "get_count", lambda: (0, 0, WORTHWHILE))
    collector = Collector()
    collector.update(5, is_resting=False)
    assert not collected and gc.get_threshold()[2] > WORTHWHILE
    collector.update(5, is_resting=True)
    collector.stop()
    assert collected and gc.get_threshold() == usual
