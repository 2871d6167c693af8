import io
import tomllib
from base64 import b64encode

import pytest
from PIL import Image

import assets
from game.scenario import pictures
from game.scenario.drawings import plain_svg
from game.scenario.formats import rule_names
from game.scenario.lineup import Lineup
from game.scenario.load import load_document, load_scenario
from game.scenario.mistakes import ScenarioError
from game.scenario.pictures import picture_named
from game.scenario.validation import plain
from game.scenario.writing import scenario_text

BOX = '<rect width="9" height="9" {}/>'


def png(size=(8, 8), color="red", mode="RGBA", kind="PNG"):
    data = io.BytesIO()
    Image.new(mode, size, color).save(data, kind)
    return data.getvalue()


def svg(body, size='viewBox="0 0 9 9"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'.encode()


def fight(folder, figure, data=None, rules="zobo", top="", foe=""):
    if data is not None:
        (folder / figure).write_bytes(data)
    path = folder / "fight.toml"
    path.write_text(
        f'rules = "{rules}"\n{top}\n[[unit]]\nid = "ann"\nside = "player"\nfigure = "{figure}"\n'
        f'[[unit]]\nid = "bo"\nside = "enemy"\n{foe}'
    )
    return path


def kept(scenario, number=0):
    return Image.open(io.BytesIO(picture_named(scenario.units[number].figure)))


@pytest.mark.parametrize("rules", rule_names())
def test_a_picture_travels_with_its_fight_once_its_file_is_gone(tmp_path, monkeypatch, rules):
    scenario = load_scenario(fight(tmp_path, "My Hero.PNG", png(), rules, foe='figure = "My Hero.PNG"'))
    (tmp_path / "My Hero.PNG").unlink()
    monkeypatch.setattr(pictures, "_known", {})
    document = plain(scenario.portable())
    again = load_document(document, "a", "a")
    assert len(document["pictures"]) == 1 and again.units == scenario.units and again.files == ()
    assert kept(again).getpixel((0, 0)) == (255, 0, 0, 255)


def test_a_figure_is_found_beside_the_file_that_names_it_and_is_among_the_files(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "a.png").write_bytes(png(color="blue"))
    (tmp_path / "pack" / "c.toml").write_text('[monster.blob]\nfigure = "a.png"')
    scenario = load_scenario(
        fight(tmp_path, "a.png", png(), top='catalogs = ["pack/c.toml"]', foe='from = "blob"')
    )
    assert [kept(scenario, n).getpixel((0, 0))[:3] for n in (0, 1)] == [(255, 0, 0), (0, 0, 255)]
    assert scenario.files == tuple(tmp_path / n for n in ("fight.toml", "pack/c.toml", "a.png", "pack/a.png"))
    assert load_scenario("even-zobo").files == ()


def test_a_changed_file_is_a_new_figure_and_the_old_fight_keeps_its_own(tmp_path):
    old, new = (load_scenario(fight(tmp_path, "a.png", png(color=color))) for color in ("red", "blue"))
    assert [kept(each).getpixel((0, 0))[:3] for each in (old, new)] == [(255, 0, 0), (0, 0, 255)]


def test_a_large_or_deep_png_is_kept_small_and_true(tmp_path):
    assert kept(load_scenario(fight(tmp_path, "a.png", png((1024, 256))))).size == (512, 128)
    grey = kept(load_scenario(fight(tmp_path, "a.png", png(color=128 * 257, mode="I;16"))))
    assert grey.getpixel((0, 0)) == (128, 128, 128, 255)


def test_a_changed_set_up_keeps_the_picture_when_it_is_saved(tmp_path):
    scenario = load_scenario(fight(tmp_path, "a.svg", svg(BOX.format("")), "rows"))
    lineup = Lineup.of(scenario).choosing(("max_rounds",), 5)
    saved = load_document(tomllib.loads(scenario_text(lineup.document())), "a", "a")
    assert saved.units[0].figure == lineup.scenario.units[0].figure == scenario.units[0].figure


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.png", None, "is not beside this file"),
        ("a.jpg", b"", "ends in .png or .svg"),
        ("a.png", png(mode="RGB", kind="JPEG"), "is not a PNG picture"),
        ("a.png", b"", "is not a PNG picture"),
        ("a.png", png((99, 99))[:90], "is cut short or damaged"),
        ("a.png", png((6001, 1)), "is 6001×1 pixels, over the limit of 6000"),
        pytest.param("a.png", png((4100, 4100), 0, "1"), "over the limit of 4096×4096", id="pixels"),
        pytest.param("a.svg", svg(" " * 2_000_000), "over the limit of 2 MB", id="bytes"),
        pytest.param("a.svg", svg("<g/>" * 50_000), "over 50,000 elements", id="elements"),
        pytest.param(
            "a.svg",
            svg(f"<style>{'.a,' * 500}{{a:{'b' * 9000}}}</style>"),
            "over 50,000 elements",
            id="styles",
        ),
        ("a.png", png(color=0), "is wholly transparent"),
        ("a.svg", png(), "is not an SVG picture"),
        ("a.svg", b"<html/>", "does not start with <svg>"),
        ("a.svg", b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("&a;"), "declares XML entities"),
        ("a.svg", svg(BOX.format(""), ""), "has no usable size"),
        ("a.svg", svg(""), "has no shapes"),
        ("a.svg", svg('<image href="other.png"/>'), "refers to another file, 'other.png'"),
        ("a.svg", svg(BOX.format('fill="url(b.svg#c)"')), "refers to another file"),
        ("a.svg", svg("<style>@import 'b.css';</style>"), "refers to another file"),
        ("a.svg", svg("<text>a</text>"), "has <text>, which the game cannot draw"),
        ("a.svg", svg('<use href="#a"/>'), "has <use>"),
        ("a.svg", svg(BOX.format('style="filter: url(#a)"')), "has filter"),
        ("a.svg", svg(BOX.format('fill="#ff000080"')), "the colour '#ff000080'"),
        ("a.svg", svg("<style>rect { fill: red }</style>"), "the style rule 'rect'"),
        ("a.svg", svg("<g>" * 99 + "</g>" * 99), "nested more than 60 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_is_refused_at_its_line(tmp_path, name, data, words):
    with pytest.raises(ScenarioError) as refusal:
        load_scenario(fight(tmp_path, name, data))
    (mistake,) = refusal.value.mistakes
    assert mistake.line == 6 and f"unit 'ann': the figure '{name}'" in mistake.message
    assert words in mistake.message


def test_a_misspelt_picture_gets_the_nearest_name(tmp_path):
    (tmp_path / "Hero.svg").touch()
    with pytest.raises(ScenarioError, match=r"did you mean 'Hero\.svg'"):
        load_scenario(fight(tmp_path, "hero.png"))


def test_a_fights_pictures_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_TOTAL_BYTES", 10)
    with pytest.raises(ScenarioError, match=r":6: the figures of this fight come to over"):
        load_scenario(fight(tmp_path, "a.png", png()))


@pytest.mark.parametrize(
    ("carried", "words"),
    [
        ({}, "is not among the pictures that this fight carries"),
        ({"a.png": "?"}, "is not base64"),
        ({"a.png": b64encode(b"text").decode()}, "is not a PNG"),
        ({"a.png": 3}, "must be a table of names and base64 text"),
    ],
)
def test_an_embedded_fight_reads_no_file_and_has_its_pictures_checked(tmp_path, monkeypatch, carried, words):
    monkeypatch.chdir(tmp_path)
    document = tomllib.loads(fight(tmp_path, "a.png", png()).read_text())
    with pytest.raises(ScenarioError, match=words):
        load_document(document | {"pictures": carried}, "a", "fight.toml")


def test_classes_styles_and_colour_names_become_what_the_renderer_reads():
    body = "<style>.a { fill: Tomato }</style>" + BOX.format('class="a" style="stroke: hsl(0,100%,50%)"')
    made = plain_svg(svg(body + '<circle r="3" display="none"/>', 'width="1in" height="48"'))
    assert b'viewBox="0 0 96 48"' in made and b'fill="#ff6347" stroke="#ff0000"' in made
    assert b"circle" not in made


def test_a_copy_of_any_shipped_figure_is_accepted_and_rewriting_it_again_changes_nothing():
    for name in assets.names("figures", ".svg"):
        made = plain_svg(assets.asset("figures", f"{name}.svg").read_bytes())
        assert plain_svg(made) == made
