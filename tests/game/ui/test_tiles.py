"""Every tile is drawn: by itself, on the board, and as it comes and goes."""

from itertools import combinations

import pygame
import pytest
from PIL import Image, ImageChops, ImageStat
from pygame import FRect

import assets
from components.grid import Terrain
from game.battle import Battle
from game.load.scenario import load_scenario
from game.ui.battle.zobo.board.camera import Camera
from game.ui.battle.zobo.board.scenery import paint_room, stands
from game.ui.capture.projector import image_of
from game.ui.kit.canvas import Canvas
from game.ui.kit.tile_looks import shipped_looks
from game.ui.kit.tiles import paint_tile
from systems.zobo.terrain import tile_at
from tests.support.fights import hero, monster, scenario, weapon
from tests.support.files import save

THEMES = assets.names("themes")


def terrain_of(fight):
    return Battle(fight).view("player").sandbox().world.only(Terrain)


def ground(rows, **tiles):
    """The terrain of `rows`, with a row of floor under them for the units."""
    *_, last = rows.split()
    foot = len(rows.split())
    units = hero("ann", (0, foot)), monster("bo", (len(last) - 1, foot))
    return terrain_of(scenario(f"{rows} {'.' * len(last)}", *units, tile=tiles))


def swatch(tile, theme="belfry"):
    canvas = Canvas(pygame.Surface((64, 56)), 1)
    paint_tile(canvas, canvas.rect, theme, tile)
    return image_of(canvas.surface)


def room(terrain):
    """A function that gives the picture of a square."""
    columns, rows = len(terrain.rows[0]), len(terrain.rows)
    canvas = Canvas(pygame.Surface((64 * columns + 32, 56 * rows + 80)), 1)
    camera = Camera(canvas.rect, 1, columns, rows)
    paint_room(canvas, camera, "belfry", terrain)
    return lambda square: image_of(canvas.surface.subsurface(canvas.pixels(camera.tile(square))))


def grey_gap(one, other):
    return ImageStat.Stat(ImageChops.difference(one.convert("L"), other.convert("L"))).mean[0]


@pytest.mark.parametrize("theme", THEMES)
def test_the_looks_can_be_told_apart_in_grey(small, theme):
    tiles = {f"t{n}": {"sign": chr(ord("a") + n), "figure": name} for n, name in enumerate(shipped_looks())}
    terrain = ground("".join(tile["sign"] for tile in tiles.values()), **tiles)
    drawn = {tile.figure: swatch(tile, theme) for tile in terrain.tiles}
    assert set(drawn) == set(shipped_looks())
    assert [(a, b) for a, b in combinations(drawn, 2) if grey_gap(drawn[a], drawn[b]) < 6] == []


@pytest.mark.parametrize("size", [(20, 20), (90, 30), (30, 90)])
def test_a_tile_by_itself_fills_its_rect_and_no_more(small, size):
    for tile in ground("~D#%E|^").tiles:
        canvas, rect = Canvas(pygame.Surface((150, 150), pygame.SRCALPHA), 1), FRect((30, 30), size)
        paint_tile(canvas, rect, "kiln", tile)
        assert canvas.surface.get_bounding_rect() == rect


@pytest.mark.parametrize("sign", "~_/;")
def test_neighbouring_squares_make_one_body_with_a_rim(small, sign):
    square = room(ground(f"{sign * 3}.{sign} {sign * 3}.. {sign * 3}.."))

    def has_rim(at, box):
        darkest, lightest = square(at).crop(box).convert("L").getextrema()
        return lightest - darkest > 40

    left, right = (0, 20, 8, 36), (56, 20, 64, 36)
    assert has_rim((4, 0), left) and has_rim((4, 0), right) and has_rim((0, 1), left)
    assert not (has_rim((0, 1), right) or has_rim((1, 1), left) or has_rim((1, 1), right))


def test_a_users_tile_shows_what_it_does(small):
    kinds = [
        {"blocks": blocks, **hp, **passives}
        for blocks in ("nothing", "walking", "all")
        for hp in ({}, {"hp": 5})
        for passives in (
            {},
            {"passives": {"burst": {"when": "fall", "effects": [{"do": "count", "name": "n"}]}}},
        )
    ]
    tiles = [tile_at(ground("x.", own={"sign": "x", **kind}), (0, 0)) for kind in kinds]
    assert len({swatch(tile).tobytes() for tile in tiles}) == len(kinds)


def test_users_tiles_differ_by_sign_id_and_color(small):
    def drawn(name, **keys):
        return swatch(tile_at(ground(f"{keys['sign']}.", **{name: keys}), (0, 0)))

    assert drawn("moss", sign="x") != drawn("moss", sign="y")
    assert drawn("moss", sign="x") != drawn("mud", sign="x")
    for keys in ({}, {"figure": "water"}):
        red, green, blue = ImageStat.Stat(drawn("acid", sign="x", color="#40ff20", **keys)).mean
        assert green > 1.5 * max(red, blue)


@pytest.mark.parametrize(("blocks", "upright"), [("nothing", False), ("walking", False), ("all", True)])
def test_a_users_picture_lies_on_its_square_or_stands_there(small, tmp_path, blocks, upright):
    Image.new("RGB", (40, 40), "#ff00ff").save(tmp_path / "lava.png")
    units = "".join(f'[[unit]]\nid = "{side}s"\nside = "{side}"\n' for side in ("player", "enemy"))
    tile = f'[tile.lava]\nsign = "L"\nfigure = "lava.png"\nblocks = "{blocks}"\n'
    path = save(tmp_path, f'rules = "zobo"\nmap = [".L..", "...."]\n{tile}{units}')
    terrain = terrain_of(load_scenario(path))
    drawn = room(terrain)((1, 0))
    assert drawn.getpixel((32, 28)) == (255, 0, 255)
    assert (drawn.getpixel((0, 55)) != (255, 0, 255)) == upright == stands(terrain, (1, 0))


def test_the_board_follows_fire_as_it_is_laid_and_burns_out(small):
    ann = hero("ann", (0, 0), weapon=weapon(range=2, leaves="flash"))
    flash = {"sign": "x", "figure": "fire", "lasts": 2}
    small.fight(scenario("....#. ....#.", ann, monster("bo", (5, 1)), tile={"flash": flash}))

    def burns():
        canvas, rect = small.app.canvas, small.view.board.camera.tile((2, 0))
        red, _, blue = pygame.transform.average_color(canvas.surface, canvas.pixels(rect))[:3]
        return red > blue

    seen = [burns()]
    for order in (("f", "d"), ("x",)):
        small.press(*order, "return")
        small.wait()
        seen.append(burns())
    assert seen == [False, True, False]
