"""Two branches or versions side by side in the lab, worked through posted events."""

import pytest

from game.api import load_scenario
from game.ui.screens.lab.side_by_side import SideBySide
from tests.support.files import save

DUEL = """rules = "highroll"
initiative = "listed"
rolls = { hit = [1, 1, 1, 1, 1, 1, 1, 1], damage = [5, 5, 5, 5, 5, 5, 5, 5] }
unit = [
    { id = "ann", side = "player", hp = 300, pa = 31, ma = 40, spells = ["fire"] },
    { id = "bob", side = "enemy", hp = 200, pa = 10 },
]
"""


@pytest.fixture
def window(small, tmp_path):
    return small.fight(load_scenario(save(tmp_path, DUEL)), in_lab=True)


def order(window, *orders):
    for each in orders:
        window.battle_scene.commit({"ann": each})
        window.wait()


def marks(window):
    slides = window.scene.page.slides
    return [[text[a:b] for a, b in spans] for text, spans in slides.captions[slides.at]]


def branch_at_round_2(window):
    window.press("shift+f7", "f9")
    window.wait()


def labels(window):
    return [run.label for run in window.scene.page.runs]


def rewrite(window, tmp_path, pa):
    save(tmp_path, DUEL.replace("pa = 31", f"pa = {pa}"))
    window.frames(3, seconds=0.3)


def test_it_says_why_there_is_nothing_to_compare(window):
    window.press("f10")
    assert window.scene is window.battle_scene and "only one branch" in window.scene.toast_text
    window.press("f9", "f10")
    assert window.scene is window.battle_scene and "Neither has a turn" in window.scene.toast_text


def test_one_key_shows_two_branches_from_where_they_part_and_leaves_the_fight_alone(window):
    order(window, "attack bob", "attack bob")
    branch_at_round_2(window)
    order(window, "cast fire bob")
    fight = window.battle_scene
    before = fight.position, [(len(each.events), len(each.answers)) for each in fight.tree.branches]
    window.press("f10")
    slides = window.scene.page.slides
    assert window.app.canvas.surface.size == window.app.window_canvas.surface.size
    assert slides.at == 2 and marks(window) == [["−15", "170"], ["−20", "165"]]
    window.press("f7", "left")
    assert slides.at == 0 and fight.position == before[0]
    window.press("right")
    assert (slides.at, slides.held) == (1, None)
    window.press("right", "end", "right")
    assert slides.steps[slides.at].text == "Enemy side's HP at the end: 170 against 165."
    window.press("f10")
    assert window.scene is fight and fight.asking
    assert before == (fight.position, [(len(each.events), len(each.answers)) for each in fight.tree.branches])


def test_either_side_can_be_any_branch(window):
    order(window, "attack bob", "attack bob")
    for _ in range(2):
        branch_at_round_2(window)
        order(window, "cast fire bob")
    first, second, third = window.battle_scene.tree.branches
    window.press("f10")
    assert window.scene.pair == (second, third)
    window.press("escape")
    window.click("tab:Branch", "compare:0")
    window.frames()
    assert window.scene.pair == (first, third)
    window.press("2")
    window.click("branch:1")
    assert window.scene.pair == (first, second)
    window.press("1")
    window.click("branch:1")
    assert window.scene.pair == (second, first)


def test_a_reload_is_set_beside_the_version_before_it(window, tmp_path):
    order(window, "attack bob")
    rewrite(window, tmp_path, 50)
    window.press("f10")
    assert [label[-11:] for label in labels(window)] == ["(version 1)", "(version 2)"]
    assert window.scene.page.note == "Ann: PA 31 → 50"
    assert marks(window) == [["−15", "185"], ["−25", "175"]]
    rewrite(window, tmp_path, 135)
    assert isinstance(window.scene, SideBySide) and window.scene.page.note == "Ann: PA 31 → 135"
    assert marks(window) == [["−15", "185"], ["−67", "133"]]
    window.press("f10")
    assert window.scene is window.battle_scene
    window.press("f10")
    assert window.scene.page.note == "Ann: PA 50 → 135"


def test_an_edit_that_has_not_been_played_is_given_the_same_orders(window):
    order(window, "attack bob")
    window.press("f5")
    window.click("unit:0", "more:pa")
    window.press("f5")
    window.wait()
    window.press(*([] if window.battle_scene.frame_scene else ["f3"]), "f10")
    assert labels(window)[1] == "The same orders (version 2)"
    assert marks(window) == [["−15", "185"], ["−16", "184"]]
    assert not window.battle_scene.tree.branch.answers
