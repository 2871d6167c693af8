"""A designer's whole afternoon, through posted events alone."""

import time

from PIL import Image

from game.ui.app import SMALLEST
from game.ui.screens.title.screen import TitleScene
from tests.support.window import Window


def build(window):
    def square(at):
        return window.scene.floor.board.camera.middle(at)

    window.click("editor", "tool:structure")
    window.drag(square((4, 0)), square((4, 1)))
    for side, who, at in (("player", "tamsin", (0, 3)), ("enemy", "hound", (9, 3))):
        window.click(f"add:{side}", f"pick:{who}")
        window.click_at(square(at))
    window.click("more:actions", "fight", "field:title")
    window.type("One dog")
    window.press("return", "ctrl+s")


def test_a_fight_is_built_played_rewound_branched_saved_reopened_and_exported(own_user_folder):
    window = Window(SMALLEST)
    build(window.show(TitleScene(window.app)))
    assert (own_user_folder / "scenarios" / "one-dog.toml").is_file()

    window.press("f5")
    for _ in range(2):
        window.wait().press("g", "return")
    first = window.wait().battle_scene.tree.branch

    window.press("shift+f7", "shift+f7")
    assert first.label_at(window.battle_scene.position) == "Turn 1"
    window.click("same-dice")
    window.wait().press("w", "return")
    second = window.wait().battle_scene.tree.branch
    assert second is not first and second.answers[-1].order != first.answers[1].order

    window.click("tab:Share", "save")
    window.press("escape")
    window.click("title", "recordings", "watch:saves:0")
    reopened = window.battle_scene.tree
    assert [branch.events for branch in reopened.branches] == [second.events, first.events]

    window.click("tab:Share", "gif")
    share = window.battle_scene.frame_scene.tab
    for _ in range(3000):
        if share.made:
            break
        window.frames(seconds=0)
        time.sleep(0.02)
    window.app.shut()
    assert Image.open(share.made).n_frames > 5
    assert list((own_user_folder / "exports").iterdir()) == [share.made]
