from random import Random

import pygame
import pytest

from game.load.scenario import load_scenario
from game.load.shipped import shipped_files
from game.ui.kit import fonts
from game.ui.kit.canvas import Canvas
from game.ui.screens.title.screen import TitleScene
from tests.support.fights import hero, monster, scenario

KEYS = [*"wasdfxzcrgmtvnibeq1230-=[]lhp", "shift+g", "shift+a", "space", "tab", "shift+tab", "backspace"]
KEYS += ["return", "escape", "up", "down", "left", "right"] * 3


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080), (2560, 1080), (1024, 900), (3840, 2160)])
def test_a_resized_window_is_drawn_at_its_own_resolution_and_clicks_still_land(window, size):
    window.fight(scenario("..... .....", hero("ann", (0, 0)), monster("ogre", (4, 1), "")))
    window.resize(size)
    canvas = window.app.canvas
    assert (canvas.surface.size, canvas.scale) == (size, min(size[0] / 1280, size[1] / 720))
    assert all(canvas.rect.contains(target.rect) for target in window.scene.targets)
    window.click_square((2, 0))
    assert window.orders() == "Move Right * 2"


def test_a_crowd_keeps_every_hero_within_reach(window):
    heroes = [hero(f"h{n}", (n // 4, 0)) | {"name": f"Éloïse Дубровская the {n}th"} for n in range(14)]
    monsters = [monster(f"m{n}", (n, 3), "") for n in range(20)]
    window.fight(scenario(" ".join(["." * 20] * 4), *heroes, *monsters))
    window.press("q")
    assert window.has("unit:h13") and window.has("step:h13:1")
    window.wheel(window.view.layout.enemies.center, 20)
    assert window.has("unit:m19")


def test_long_text_is_cut_to_its_room(window):
    text, size = fonts.fitted("A name that goes on and on and on", "display", 17, 90)
    assert text.endswith("…")
    assert fonts.width(text, "display", size) <= 90


def test_tab_reaches_every_button_of_the_battle(window):
    window.fight(load_scenario("drowned-belfry"))
    wanted, reached = {target.id for target in window.scene.targets if target.focusable}, set()
    for _ in wanted:
        window.press("tab")
        reached.add(window.scene.focus)
    assert reached == wanted >= {"execute", "menu", "log", "unit:sexton", "more"}


def test_a_held_enter_answers_only_one_screen(window):
    window.fight(scenario("...", hero("ann", (0, 0)), monster("ogre", (2, 0), "")))
    for _ in range(3):
        window.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
    assert window.has("anyway")


@pytest.mark.parametrize("name", [None, *list(shipped_files())[::9]])
def test_random_input_leaves_no_stale_pixels(small, name, monkeypatch):
    window = small
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)
    rng = Random(name or "title")
    if name:
        window.fight(load_scenario(name))
    else:
        window.show(TitleScene(window.app))
    for number in range(40):
        point = rng.uniform(0, 1280), rng.uniform(0, 720)
        match rng.randrange(8):
            case 0 | 1:
                window.click_at(point, rng.choice((1, 1, 3)))
            case 2 if window.scene.targets:
                window.click_at(rng.choice(window.scene.targets).rect.center)
            case 3:
                window.wheel(point, rng.choice((-1, 1)))
            case _:
                window.press(rng.choice(KEYS))
        window.frames(seconds=0.4)
        if number % 4 == 0:
            window.battle_scene.update = lambda seconds: None
            window.frames(2, seconds=0)
            patched = window.pixels()
            window.app.on_screen = None
            window.frames(seconds=0)
            assert patched == window.pixels(), f"after input {number}"
            del window.battle_scene.update


@pytest.mark.parametrize("scale", [0.775, 1, 2])
def test_a_dashed_box_is_never_flooded(scale):
    for width in range(20, 130, 3):
        canvas = Canvas(pygame.Surface((300, 100), pygame.SRCALPHA), scale)
        canvas.box(pygame.FRect(0, 0, width, 40), "#000000", "#ffffff", 6, 1.5, dashed=True)
        inside = canvas.surface.subsurface(canvas.pixels(pygame.FRect(4, 4, width - 8, 32)))
        assert pygame.transform.average_color(inside)[0] == 0
        assert pygame.mask.from_threshold(canvas.surface, "#ffffff", (120, 120, 120)).count() > 10


def test_a_press_never_meets_the_button_of_a_panel_that_is_out_of_date(small, monkeypatch):
    small.fight(load_scenario("stopped-clock"))
    begin, scene = small.target("begin").rect.center, small.battle_scene
    monkeypatch.setattr(Canvas, "has_time", False)
    monkeypatch.setattr("game.ui.kit.canvas.MOST_STALE", 10_000)
    small.click_at(begin)
    assert small.wait().has("begin") and small.phase != "PLACING"
    small.click_at(begin)
    assert not small.has("begin")
    assert {answer.kind for answer in scene.battle.answers if answer.side == "player"} == {"place"}
