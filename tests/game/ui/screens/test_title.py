import esper
import pytest

from game import settings
from game.ui import sound
from game.ui.screens.codex.screen import CodexScene
from game.ui.screens.title import attract_fights
from game.ui.screens.title.attract_mode import AttractMode
from game.ui.screens.title.screen import IDLE_LIMIT, INPUT_PAUSE, LOAD_DELAY, TitleScene


@pytest.fixture
def title(small):
    scene = small.show(TitleScene(small.app)).scene
    scene.attract = AttractMode(small.app.router, 2)
    return scene


def until_a_fight(title):
    for _ in range(2000):
        title.update(0.5)
        if title.attract.exhibit:
            return
    raise AssertionError("no fight began")


def test_the_menu_goes_down_in_order_from_learn_to_fight(small, title):
    visited = []
    for _ in range(13):
        visited.append(title.focus)
        small.press("down")
    assert (
        " ".join(visited)
        == "first campaign skirmish choose puzzles setup demos editor recordings codex settings controls quit"
    )
    small.point_at(small.target("demos").rect.center)
    assert title.focus == "demos"


def test_k_opens_the_codex(small, title):
    small.press("k")
    assert isinstance(small.scene, CodexScene)


def test_nothing_loads_as_the_title_opens_or_while_the_menu_is_in_use(small, title):
    pieces = []
    title.attract.update = pieces.append
    title.update(LOAD_DELAY * 0.9)
    for key in ("down", "up") * 3:
        small.press(key)
        title.update(INPUT_PAUSE * 0.8)
    assert not pieces
    title.update(INPUT_PAUSE)
    assert pieces


def test_every_rule_set_takes_a_turn_in_silence_and_leaves_no_world_behind(small, title, monkeypatch):
    heard, shown, worlds = [], [], set(esper.list_worlds())
    monkeypatch.setattr(sound, "play", heard.append)
    monkeypatch.setattr(sound, "hear", heard.append)
    monkeypatch.setattr(attract_fights, "LONGEST", 8)
    until_a_fight(title)
    for frame in range(2000):
        title.update(0.5)
        if frame % 8 == 0:
            small.frames(seconds=0)
        if shown[-1:] != [title.attract.caption]:
            shown.append(title.attract.caption)
        if len(shown) == 6:
            break
    assert shown == ["SEED", "High Roll", "Finisher", "Tempo", "Season Zobo", "SEED"]
    assert len(set(esper.list_worlds()) - worlds) == 1
    title.leave()
    assert not heard and set(esper.list_worlds()) <= worlds


def test_reduced_motion_stops_the_fight_and_leaves_a_still_title(small, title, monkeypatch):
    with monkeypatch.context() as calm:
        calm.setattr(settings.current, "reduced_motion", True)
        small.frames()
        opening = small.pixels()
    until_a_fight(title)
    small.frames(3, seconds=0.5)
    assert small.pixels() != opening and title.frame_rate
    monkeypatch.setattr(settings.current, "reduced_motion", True)
    small.frames(20, seconds=0.5)
    assert small.pixels() == opening and not title.frame_rate


def test_a_deserted_title_comes_to_rest_and_a_key_wakes_it(small, title, monkeypatch):
    monkeypatch.setattr(attract_fights, "LONGEST", 0)
    until_a_fight(title)
    title.age += IDLE_LIMIT
    for _ in range(20):
        title.update(0.5)
    assert (title.attract.exhibit, title.frame_rate) == (None, 0)
    small.press("down")
    until_a_fight(title)
    assert title.frame_rate
