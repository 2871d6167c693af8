"""Dropping a Tiled map on the window."""

import pygame

from game.ui.battle.scene.battle import BattleScene
from game.ui.kit.allow_folder import Offer
from game.ui.screens.editor.screen import EditorScene
from game.ui.screens.title.screen import TitleScene
from tests.support.tiled import layer, project, save_map


def drop(window, file):
    window.show(TitleScene(window.app)).post(pygame.DROPFILE, file=str(file))
    window.frames()


def said(window):
    return " ".join(passage.text for passage in window.scene._passages)


def test_a_map_asks_for_its_tilesets_then_says_what_it_left_out_and_plays(small, tmp_path):
    maps = project(tmp_path)
    # The plain ending, which a recording has too.
    drop(small, (maps / "crypt.tmj").rename(maps / "crypt.json"))
    assert isinstance(small.scene, Offer)
    small.click("allow")
    saved, *notes = (passage.text for passage in small.scene.passages)
    assert str(maps / "crypt.toml") in saved and "'mood'" in notes[1]
    small.press("escape")
    assert isinstance(small.scene, BattleScene)


def test_a_map_with_no_units_opens_in_the_editor_under_a_free_name(small, tmp_path):
    (tmp_path / "map.toml").write_text("mine", "utf-8")
    drop(small, save_map(tmp_path, layer("", [1, 2, 1, 1, 1, 1])))
    assert isinstance(small.scene, EditorScene)
    assert (tmp_path / "map.toml").read_text("utf-8") == "mine" and (tmp_path / "map-2.toml").exists()


def test_what_cannot_be_used_is_named(small, tmp_path):
    drop(small, save_map(tmp_path, "", orientation="hexagonal"))
    assert "hexagonal" in said(small)
    (tmp_path / "stone.tsj").write_text('{"columns": 3}', "utf-8")
    drop(small, tmp_path / "stone.tsj")
    assert "Tiled tileset" in said(small)
