"""A battle map in the editor and on the board, through posted events."""

import pygame
import pytest
from PIL import Image

from game.battle import Battle
from game.edit import grid
from game.load.scenario import load_scenario
from game.ui.app import SMALLEST
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.scenery import paint_room, stands
from game.ui.kit.canvas import Canvas
from game.ui.screens.editor.aligning import LiningUp
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.editor.workfile import Workfile
from systems.zobo.terrain import set_tiles, tile_named
from tests.support.files import duel, save
from tests.support.window import Window

GREEN, BLUE = (20, 140, 40), (30, 60, 200)


class Mapper(Window):
    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frames()

    def edit(self, path):
        return self.show(EditorScene(self.app, Workfile.read(path)))

    @property
    def now(self):
        return self.app.scenes[0].now

    @property
    def size(self):
        return len(grid.rows_of(self.now)[0]), len(grid.rows_of(self.now))


@pytest.fixture(scope="module")
def opened():
    window = Mapper(SMALLEST)
    yield window
    window.app.shut()


@pytest.fixture
def window(opened):
    opened.app.guard = None
    opened.app.router.title()
    opened.frames()
    return opened


def picture(path, size=(420, 300)):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", size, GREEN).save(path)
    return path


def test_a_picture_dropped_on_the_title_becomes_a_fight_with_no_typing(window, tmp_path):
    window.drop(file := picture(tmp_path / "far" / "old_yard.png"))
    screen = window.scene
    assert isinstance(screen, LiningUp)
    window.drag(screen.on_screen((60, 60)), screen.on_screen((210, 210)))
    assert screen.lining.size == (8, 6)
    window.press("5")
    assert screen.lining == ((30, 30), (0, 0), (14, 10), (0, 0))
    window.press("z", "right", "return")
    assert window.size == (8, 6)
    assert window.now.written["background_square"] == pytest.approx(50, abs=0.5)
    assert window.now.written["background_offset"] == pytest.approx([11, 10], abs=1.5)
    window.click("tool:structure")
    window.click_at(window.scene.floor.board.camera.middle((2, 1)))
    window.press("ctrl+s")
    file.unlink()
    saved = Workfile.read(window.now.path).now
    assert (saved.title, saved.background.size, grid.rows_of(saved)[1]) == (
        "Old yard",
        (420, 300),
        "..#.....",
    )
    window.press("z", "z", "z")
    assert window.now.background is None


def test_columns_and_rows_stretch_it_and_only_done_changes_the_fight(window, tmp_path):
    window.edit(save(tmp_path, duel())).drop(picture(tmp_path / "yard.png"))
    for leave, size in (("escape", (4, 1)), ("return", (7, 5))):
        window.press("t")
        window.type("7 x 5")
        window.press("return", leave)
        assert window.size == size
        window.press("9")
    assert window.now.written["background"] == "yard.png"
    assert "background_square" not in window.now.written
    window.click("remove")
    assert "background" not in window.now.text


def test_a_picture_is_chosen_from_a_list_and_a_bad_one_changes_nothing(window, tmp_path):
    picture(tmp_path / "yard.png")
    window.edit(save(tmp_path, duel()))
    for name, words in (("a.psd", "Photoshop document"), ("b.png", "not a PNG")):
        window.drop(save(tmp_path / "far", "nothing", name))
        assert words in window.scene.toast_text
    assert not window.scene.work.can_undo
    assert not (tmp_path / "b.png").exists()
    window.click("tool:picture", "picture:1", "done")
    assert window.now.scenario.header.background == window.now.background.name


def test_walls_stay_over_their_art_when_the_map_grows_and_when_it_is_saved_elsewhere(tmp_path):
    picture(tmp_path / "mine" / "yard.png", (400, 100))
    work = Workfile.read(save(tmp_path / "mine", duel('background = "yard.png"')))
    work.take(grid.moving_edge(work.now, "left", 1))
    copy = work.save_copy()
    (tmp_path / "mine" / "yard.png").unlink()
    header = load_scenario(copy).header
    assert (header.background_square, header.background_offset) == ([100, 100], [-100, 0])


def test_the_board_shows_the_art_under_a_wall_until_the_wall_falls(window, tmp_path):
    art = Image.new("RGB", (420, 120), GREEN)
    art.paste(BLUE, (220, 20, 420, 120))
    art.save(tmp_path / "a.png")
    keys = 'background = "a.png"\nbackground_square = 100\nbackground_offset = [20, 20]'
    scenario = load_scenario(save(tmp_path, duel(keys).replace('"...."', '"...#"')))
    with Battle(scenario, advance=False) as battle:
        terrain = battle.observe(None).terrain

    def colors():
        canvas = Canvas(pygame.Surface((400, 300)), 1)
        camera = Camera(canvas.rect, 1, 4, 1)
        paint_room(canvas, camera, "belfry", terrain)
        return [canvas.surface.get_at(camera.point(x, 0.25))[:3] for x in (1.95, 2.05, 3.2)]

    left, right, wall = colors()
    assert (left, right) == (GREEN, BLUE)
    assert 120 < wall[2] < 180
    assert not stands(terrain, (3, 0))
    set_tiles(terrain, [(3, 0)], tile_named(terrain, "floor"))
    assert colors()[2][2] < 120
