"""The drawings keep to the part of SVG that the game's rasteriser draws correctly."""

import re
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest

import assets
from game.ui.kit.tile_looks import shipped_looks

ROOT = Path(assets.__file__).parent
UNSUPPORTED = {"use", "text", "pattern", "clipPath", "mask", "filter"}
TILES = {"block", "front", "side", *(f"floor-{n}" for n in range(1, 9)), *(f"wall-{n}" for n in range(1, 5))}
PAINTS = ("fill", "stroke", "stop-color", "color", "style")
THEMES = assets.names("themes")


def read(*parts):
    return tomllib.loads(ROOT.joinpath(*parts).read_text(encoding="utf-8"))


def faults(svg):
    found = set()
    for element in ElementTree.fromstring(svg).iter():
        found |= {element.tag.rpartition("}")[2]} & UNSUPPORTED
        found |= set(element.attrib) & {"clip-path", "mask", "filter", "stroke-dasharray"}
        found.update(re.findall("stroke-dasharray", element.get("style", "") + (element.text or "")))
        for paint in (element.get(key, "") for key in PAINTS):
            found.update(re.findall(r"rgba\(", paint))
            found.update(color for color in re.findall(r"(?<!\()#\w+", paint) if len(color) != 7)
    return found


def props():
    themes = (read("themes", theme, "theme.toml") for theme in THEMES)
    return {name for theme in themes for name in (*theme["structures"], *theme["debris"])}


def test_the_lint_finds_what_it_is_meant_to():
    svg = '<svg><use/><g fill="#abc" stroke="#11223344"/><g fill="rgba(0,0,0,1)" stroke="url(#a)"/></svg>'
    assert faults(svg) == {"use", "#abc", "#11223344", "rgba("}


@pytest.mark.parametrize(
    "dashed",
    [
        '<path stroke-dasharray="2 2"/>',
        '<path style="stroke-dasharray: 2 2"/>',
        "<style>.a { stroke-dasharray: 2 2 }</style>",
    ],
)
def test_the_lint_refuses_dashes_because_the_rasteriser_can_flood_them(dashed):
    assert faults(f"<svg>{dashed}</svg>") == {"stroke-dasharray"}


@pytest.mark.parametrize(
    ("folder", "view_box"), [("icons", "0 0 24 24"), ("things", "0 0 48 48"), ("vignettes", "0 0 480 480")]
)
def test_the_drawings_of_a_folder_share_one_frame(folder, view_box):
    frames = {ElementTree.parse(file).getroot().get("viewBox") for file in (ROOT / folder).glob("*.svg")}
    assert frames == {view_box}


def test_every_drawing_parses_and_uses_nothing_unsupported():
    found = {str(file.relative_to(ROOT)): faults(file.read_bytes()) for file in ROOT.rglob("*.svg")}
    assert len(found) > 100
    assert {Path(name).parts[0] for name in found} >= {"backdrops", "things", "vignettes"}
    assert {name: problems for name, problems in found.items() if problems} == {}


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_every_piece_of_the_room(theme):
    assert set(assets.names(f"themes/{theme}", ".svg")) >= TILES


def test_every_figure_is_a_prop_or_a_character_with_a_portrait():
    characters = read("figures", "figures.toml")
    assert set(characters) | props() == set(assets.names("figures", ".svg"))
    for entry in characters.values():
        assert len(entry["portrait"]) == 3
        assert entry["faces"] in ("left", "right", "front")


def test_every_shipped_tile_has_a_look():
    looks, tiles = read("tiles", "looks.toml"), read("catalogs", "zobo", "tiles.toml")["tile"]
    figures = set(assets.names("figures", ".svg"))
    assert {tile.get("figure", name) for name, tile in tiles.items()} <= {*looks, *figures}
    assert not set(looks) & figures


def test_each_theme_has_its_own_drawing_of_every_look_with_all_its_frames():
    strips = {name: look for name, look in shipped_looks().items() if not look.is_basic}
    for theme in THEMES:
        assert set(assets.names(f"themes/{theme}/tiles", ".svg")) == set(strips)
    for name, look in strips.items():
        frames = {"plain": look.variants, "pool": 5 + look.variants, "line": 5}[look.form]
        drawings = {(ROOT / "themes" / theme / "tiles" / f"{name}.svg").read_bytes() for theme in THEMES}
        assert len(drawings) == len(THEMES)
        assert {ElementTree.fromstring(svg).get("viewBox") for svg in drawings} == {
            f"0 -28 {96 * frames - 32} 84"
        }
