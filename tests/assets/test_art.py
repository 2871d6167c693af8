"""The drawings keep to the part of SVG that the game's rasteriser draws correctly."""

import re
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest

import assets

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
        found |= set(element.attrib) & {"clip-path", "mask", "filter"}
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


def test_every_drawing_parses_and_uses_nothing_unsupported():
    found = {str(file.relative_to(ROOT)): faults(file.read_bytes()) for file in ROOT.rglob("*.svg")}
    assert len(found) > 100
    assert {name: problems for name, problems in found.items() if problems} == {}


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_every_tile(theme):
    assert set(assets.names(f"themes/{theme}", ".svg")) >= TILES


def test_every_figure_is_a_prop_or_a_character_with_a_portrait():
    characters = read("figures", "figures.toml")
    assert set(characters) | props() == set(assets.names("figures", ".svg"))
    for entry in characters.values():
        assert len(entry["portrait"]) == 3
        assert entry["faces"] in ("left", "right", "front")
