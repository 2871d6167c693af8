"""Tiles, zones and every kind of unit on the editor's board, through posted events."""

import pytest

from game.edit import grid
from game.ui.app import SMALLEST
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.editor.workfile import Workfile
from tests.support.window import Window

FILE = """\
rules = "zobo"
map = [".#....", ".#....", "~#....", "......"]
options.stack = 1

[[unit]]
id = "ada"
side = "player"
at = [0, 0]

[[unit]]
id = "ogre"
side = "enemy"
at = [4, 0]
passives.guarded = { taken = 0.5, if = { standing = ["arm"] } }
"""
ARM = '\n[[unit]]\nid = "arm"\nside = "enemy"\npart_of = "ogre"\nat = [3, 0]\n'


class Mapper(Window):
    def start(self, text=FILE + ARM):
        self.app.guard = None
        self.editor = EditorScene(self.app, Workfile(text, "mine"))
        return self.show(self.editor)

    def at(self, square):
        return self.editor.floor.board.camera.middle(square)

    def stroke(self, start, end=None, button=1):
        self.drag(self.at(start), self.at(end or start), button)

    @property
    def file(self):
        assert self.editor.now.problems == []
        return self.editor.now.written

    @property
    def spots(self):
        return {unit["id"]: tuple(unit["at"]) for unit in self.file["unit"]}


@pytest.fixture(scope="module")
def opened():
    window = Mapper(SMALLEST)
    yield window
    window.app.shut()


@pytest.fixture
def ui(opened):
    return opened.start()


def test_any_tile_is_painted_with_each_brush_and_taken_up_again(ui):
    ui.click("tool:tiles", "pick:spikes")
    ui.stroke((2, 1), (4, 1))
    ui.click("tool:tiles", "pick:ice", "brush:box")
    ui.stroke((5, 3), (4, 2))
    ui.stroke((0, 2), button=3)
    ui.click("brush:fill")
    ui.stroke((1, 0))
    assert ui.file["map"] == [".~....", ".~!!!.", "~~..//", "....//"]


def test_a_tile_is_chosen_and_a_box_drawn_by_keys_alone(ui):
    ui.press("7", "down", "return", "x", "b", "right", "right", "down", "return", "down", "right", "return")
    assert ui.file["map"] == [".#....", ".#^^..", "~#^^..", "......"]
    ui.press("return", "escape", "right", "ctrl+z")
    assert ui.editor.now.text == FILE + ARM


def test_a_new_tile_leads_to_its_form_and_a_shipped_one_can_be_changed(ui):
    ui.click("tool:tiles", "new")
    ui.enter("Lava")
    assert ui.has("field:tile.lava.blocks")
    ui.stroke((2, 3))
    assert ui.file["map"][3][2] == ui.file["tile"]["lava"]["sign"]
    ui.press("ctrl+z", "ctrl+z")
    ui.stroke((2, 3))
    assert ui.editor.now.text == FILE + ARM
    ui.click("tool:debris", "edit-tile", "more:tile.debris.hp")
    assert ui.file["tile"] == {"debris": {"from": "debris", "hp": 11}}


def test_a_tile_whose_sign_the_file_has_taken_is_still_itself_when_painted(ui):
    ui.start('tile.lava = { sign = "~" }\n' + FILE + ARM)
    ui.click("tool:tiles", "pick:water")
    ui.stroke((2, 3))
    terrain = grid.terrain_of(ui.editor.now)
    ids = {tile.mark: tile.id for tile in terrain.tiles}
    assert (ids[ui.file["map"][2][0]], ids[ui.file["map"][3][2]]) == ("lava", "water")


def test_a_zone_is_made_rubbed_out_picked_renamed_and_deleted(ui):
    ui.click("tool:zones")
    ui.enter("Altar")
    ui.stroke((2, 2), (4, 2))
    assert ui.file["zone"] == {"altar": {"at": [2, 2], "size": [3, 1]}}
    ui.stroke((3, 2))
    ui.click("tool:zones", "new", "ok")
    ui.stroke((5, 3))
    ui.stroke((5, 3))
    assert "needs a square" in ui.scene.toast_text
    ui.click("page:rules", "add:win", "pick:inside", "pick:altar")
    ui.stroke((2, 2), button=3)
    ui.click("rename-zone")
    ui.enter("shrine")
    ui.stroke((2, 3))
    assert ui.file["zone"] == {"shrine": {"squares": [[2, 2], [4, 2], [2, 3]]}, "zone": {"at": [5, 3]}}
    assert ui.file["win"][0]["inside"]["zone"] == "shrine"
    ui.click("delete-zone")
    assert list(ui.file["zone"]) == ["zone"] and "win" not in ui.file


def test_each_role_is_offered_its_own_entries(ui):
    for role, offered, left_out in (
        ("player", "tamsin", "pilgrim"),
        ("neutral", "powder-keg", "hound"),
        ("enemy", "hound", "powder-keg"),
    ):
        ui.click(f"add:{role}")
        ids = [card.id for card in ui.scene._cards]
        assert f"pick:{offered}" in ids and f"pick:{left_out}" not in ids
        ui.press("escape")
    ui.click("add:npc", "pick:iko")
    ui.stroke((0, 1))
    ui.click("add:neutral", "pick:lever")
    ui.stroke((2, 2))
    units = {unit.id: unit for unit in ui.editor.now.scenario.units}
    assert (units["iko"].npc, units["lever"].side) == (True, "neutral")


def test_a_unit_is_put_only_where_it_can_stand(ui):
    ui.click("add:player", "pick:tamsin")
    for square, reason in (((0, 0), "holds 1 hero"), ((0, 2), "on water"), ((3, 0), "Arm is in the way")):
        ui.stroke(square)
        assert reason in ui.scene.toast_text and "tamsin" not in ui.spots
    ui.stroke((0, 1))
    ui.press("shift+down")
    assert ui.spots["tamsin"] == (0, 3)
    ui.stroke((0, 0), (0, 2))
    assert ui.spots["ada"] == (0, 0) and "on water" in ui.scene.toast_text
    ui.start(FILE.replace("at = [0, 0]", "flies = true\nat = [0, 0]") + ARM).stroke((0, 0), (0, 2))
    assert ui.spots["ada"] == (0, 2)


def test_an_owner_is_moved_copied_and_deleted_with_its_parts(ui):
    ui.stroke((4, 0), (2, 1))
    assert "Arm cannot stand on structure" in ui.scene.toast_text
    ui.stroke((4, 0), (5, 1))
    ui.click("copy")
    ui.stroke((1, 3))
    assert ui.spots == {"ada": (0, 0), "ogre": (5, 1), "arm": (4, 1), "ogre-2": (1, 3), "arm-2": (0, 3)}
    ogre, arm = ui.file["unit"][3:]
    assert (arm["part_of"], ogre["passives"]["guarded"]["if"]) == ("ogre-2", {"standing": ["arm-2"]})
    ui.click("unit:1", "delete")
    assert list(ui.spots) == ["ada", "ogre-2", "arm-2"]


def test_a_part_pins_its_owner_and_starts_beside_it(ui):
    ui.start(FILE.partition("at = [4, 0]")[0]).click("unit:1")
    x, y = grid.squares_of(ui.editor.now)[1]
    ui.press("j")
    ui.pick("arm")
    ui.press("return")
    arm = ui.spots["arm"]
    assert ui.spots["ogre"] == (x, y) and abs(arm[0] - x) + abs(arm[1] - y) == 1
    assert ui.file["unit"][2]["part_of"] == "ogre"


def test_turning_a_unit_all_the_way_round_leaves_the_file_as_it_was(ui):
    ui.click("unit:0", "face")
    assert ui.file["unit"][0]["facing"] == ui.editor.floor.room.units[0].pos.facing == "down"
    ui.press("v", "v", "v")
    assert ui.editor.now.text == FILE + ARM
