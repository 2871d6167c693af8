import io
import struct
import tomllib
import zlib
from base64 import b64encode
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

import assets
from game.edit.lineup import Lineup
from game.edit.writing import scenario_text
from game.errors import ScenarioError
from game.load.scenario import load_document, load_scenario
from game.registry import rule_names
from game.scenario.art import pictures, svg_process
from game.scenario.art.pictures import picture_named
from game.scenario.art.raster import FRAME_NOTE, small_png
from game.scenario.validate.validation import plain
from tests.support.files import ROOT

FAULTS = ROOT / "tests/faults/figures"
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
        ("a.gif", b"", "ends in one of .png, .jpg, .jpeg, .webp, .svg"),
        ("a.png", png(mode="RGB", kind="BMP"), "is not a PNG, JPEG or WebP picture"),
        ("a.png", b"", "is not a PNG, JPEG or WebP picture"),
        ("a.jpg", png((8193, 1), mode="RGB", kind="JPEG"), "over the limit of 8192"),
        ("a.jpg", png((300, 300), mode="RGB", kind="JPEG")[:-500], "is cut short or damaged"),
        ("a.png", png((99, 99))[:90], "is cut short or damaged"),
        ("a.png", png((6001, 1)), "is 6001×1 pixels, over the limit of 6000"),
        pytest.param("a.png", png((4100, 4100), 0, "1"), "over the limit of 4096×4096", id="pixels"),
        pytest.param("a.svg", svg(" " * 5_000_000), "over the limit of 5 MB", id="bytes"),
        ("a.png", png(color=0), "is wholly transparent"),
        ("a.svg", png(), "is not an SVG picture"),
        ("a.svg", b"<html/>", "does not start with <svg>"),
        ("a.svg", svg(""), "has nothing on its page"),
        ("a.svg", (FAULTS / "off-page.svg").read_bytes(), "has nothing on its page"),
        ("a.svg", svg('<image href="other.png"/>'), "refers to another file, 'other.png'"),
        ("a.svg", svg('<use href="b.svg#a"/>'), "refers to another file, 'b.svg#a'"),
        ("a.svg", svg("<g>" * 5000 + "</g>" * 5000), "nested too deeply"),
        ("a.svg", svg(BOX.format(""), 'width="0" height="0"'), "cannot be drawn"),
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


def as_kept(folder, name, data):
    return kept(load_scenario(fight(folder, name, data)))


def difference(one, other):
    """The mean, in levels of 255, once both are trimmed and laid on grey at one size."""
    flat = []
    for image in (one, other):
        image = image.crop(image.getchannel("A").getbbox()).resize((64, 64))
        flat.append(Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image))
    return max(ImageStat.Stat(ImageChops.difference(*flat)).mean)


@pytest.mark.parametrize("name", sorted(p.stem for p in FAULTS.glob("*.toml") if p.stem != "off-page"))
def test_a_picture_looks_as_it_does_in_a_browser(name):
    scenario = load_scenario(FAULTS / f"{name}.toml")
    tried, right = (kept(scenario, number).convert("RGBA") for number in (0, 1))
    shapes = [image.crop(image.getchannel("A").getbbox()).size for image in (tried, right)]
    assert shapes[0][0] / shapes[0][1] == pytest.approx(shapes[1][0] / shapes[1][1], rel=0.03)
    assert difference(tried, right) < 3


RED = BOX.format('fill="red"')
_INSIDE = b64encode(png()).decode()


@pytest.mark.parametrize(
    "data",
    [
        svg(f"<style>rect {{ fill: #f00f }}</style><switch><foreignObject/>{BOX.format('')}</switch>"),
        svg(
            f'<image width="9" height="9" href="data:image/png;base64,{_INSIDE}"/>',
            'width="9px" height="9px"',
        ),
        svg('<filter id="f"><feFlood flood-color="red"/></filter>' + BOX.format('filter="url(#f)"')),
        svg(
            RED + '<g display="none"><image href="sketch.png"/></g>',
            'width="1in" height="1in" viewBox="0 0 9 9"',
        ),
        b'<!DOCTYPE svg [<!ENTITY ink "red">]>' + svg(BOX.format('fill="&ink;"')),
        svg(RED).decode().encode("utf-16"),
        # As the first release kept an SVG in its recordings.
        f'<svg viewBox="0 0 9 9" xmlns:xlink="http://www.w3.org/1999/xlink">{RED}</svg>'.encode(),
    ],
    ids=["switch", "image", "filter", "hidden link", "entity", "utf-16", "no namespace"],
)
def test_what_drawing_programs_write_is_drawn(tmp_path, data):
    image = as_kept(tmp_path, "a.svg", data)
    assert image.size == (512, 512) and image.getpixel((256, 256)) == (255, 0, 0, 255)


def test_text_is_drawn_in_the_games_own_font_whatever_it_asks_for(tmp_path):
    texts = (f'<text y="7" font-size="5" {font}>Zoë</text>' for font in ("", 'font-family="DejaVu Serif"'))
    one, other = (as_kept(tmp_path, "a.svg", svg(text)) for text in texts)
    assert one.width > 1.5 * one.height and one.tobytes() == other.tobytes()


@pytest.mark.parametrize(
    "body",
    [
        '<image width="9" height="9" href="{path}"/>',
        '<image width="9" height="9" xmlns:x="http://www.w3.org/1999/xlink" x:href="{path}"/>',
        '<image width="9" height="9" href="data:/../secret.png"/>',
        '<image width="9" height="9" href="#/../secret.png"/>',
        '<image width="9" height="9" href="#a.png"/>',
        '<image width="9" height="9" style="href: {path}"/>',
        '<filter id="f"><feImage href="{path}"/></filter><rect width="9" height="9" filter="url(#f)"/>',
        '<image width="9" height="9" href="data:image/svg+xml;base64,{nested}"/>',
    ],
)
def test_an_svg_reads_no_other_file(tmp_path, monkeypatch, body):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "secret.png").write_bytes(png())
    (tmp_path / "#").mkdir()
    (tmp_path / "#a.png").write_bytes(png())
    nested = b64encode(svg(f'<image width="9" height="9" href="{path}"/>')).decode()
    with pytest.raises(ScenarioError, match=r"refers to another file|has nothing on its page"):
        as_kept(tmp_path, "a.svg", svg(body.format(path=path, nested=nested)))


def test_an_svg_that_would_never_finish_is_refused_at_the_limit(tmp_path, monkeypatch):
    hurried = tmp_path / "hurried.py"
    hurried.write_text(Path(svg_process.__file__).read_text().replace("MAX_MEMORY = 5,", "MAX_MEMORY = 0.3,"))
    monkeypatch.setattr(svg_process, "__file__", str(hurried))
    endless = '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="99999"/></filter>'
    with pytest.raises(ScenarioError, match="cannot be drawn within the limit of 5 seconds and 1 GB"):
        as_kept(tmp_path, "a.svg", svg(endless + BOX.format('filter="url(#f)"')))


def test_the_time_spent_on_a_fights_pictures_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_SECONDS", -1)
    with pytest.raises(ScenarioError, match="seconds for drawing a fight's pictures"):
        as_kept(tmp_path, "a.png", png((3, 77)))


def test_a_drawing_in_the_shipped_frame_keeps_its_margins_wherever_it_travels(tmp_path):
    scenario = load_scenario(fight(tmp_path, "a.svg", assets.asset("figures", "shade.svg").read_bytes()))
    again = load_document(plain(scenario.portable()), "a", "a")
    assert again.units == scenario.units
    assert kept(again).size == (497, 512) and FRAME_NOTE in kept(again).info


@pytest.mark.parametrize(("name", "kind"), [("a.JPEG", "JPEG"), ("a.webp", "WEBP"), ("a.png", "JPEG")])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_stands_as_its_camera_says(tmp_path, name, kind, orientation):
    image, exif, data = Image.new("RGB", (64, 32), "white"), Image.Exif(), io.BytesIO()
    image.paste("red", (0, 0, 32, 16))
    exif[0x0112] = orientation
    image.save(data, kind, exif=exif)
    right, found = ImageOps.exif_transpose(Image.open(data)), as_kept(tmp_path, name, data.getvalue())
    assert found.size == right.size and difference(found, right.convert("RGBA")) < 1


def one_row_png(depth, kind, row, clear, palette=b""):
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    chunks = [(b"IHDR", struct.pack(">IIBBBBB", 3, 1, depth, kind, 0, 0, 0)), (b"PLTE", palette)]
    chunks += [(b"tRNS", bytes.fromhex(clear)), (b"IDAT", zlib.compress(bytes.fromhex("00" + row)))]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks if each[1]) + chunk(b"IEND", b"")


@pytest.mark.parametrize(
    ("depth", "kind", "row", "clear"),
    [
        (1, 0, "40", "0001"),
        (1, 0, "a0", "0000"),
        (2, 0, "6c", "0002"),
        (4, 0, "1530", "0005"),
        (8, 0, "010203", "0002"),
        (16, 0, "1235 1234 0034", "1234"),
        (8, 2, "010203 040506 040507", "0004 0005 0006"),
        (16, 2, "123412341235 123412341234 003400340034", "1234 1234 1234"),
        (2, 3, "18", "ff00"),
        (8, 4, "01ff 0200 03ff", ""),
        (16, 4, "0101ffff 02020000 0303ffff", ""),
        (16, 6, "010101010101ffff 0101010101010000 010101010101ffff", ""),
    ],
)
def test_every_kind_of_png_has_its_transparency(depth, kind, row, clear):
    made = small_png(one_row_png(depth, kind, row, clear, bytes(range(9)) if kind == 3 else b""))
    assert Image.open(io.BytesIO(made)).getchannel("A").tobytes() == b"\xff\0\xff"
    assert small_png(made) == made


def test_a_newer_css_colour_is_drawn_as_its_older_form_or_its_fallback(tmp_path):
    paints = {
        'style="fill:#c00;fill:color(display-p3 0.8 0 0);"': (204, 0, 0, 255),
        'style="fill: light-dark(rgb(204, 0, 0), var(--dark, #fff));"': (204, 0, 0, 255),
        'style="fill:var(--c, orange)"': (255, 165, 0, 255),
        'fill="rgb(255 0 255 / 60%)"': (255, 0, 255, 153),
        'fill="rebeccapurple"': (102, 51, 153, 255),
    }
    stripes = "".join(f'<rect x="{n}" width="1" height="5" {paint}/>' for n, paint in enumerate(paints))
    drawn = kept(load_scenario(fight(tmp_path, "a.svg", svg(stripes, 'viewBox="0 0 5 5"')))).convert("RGBA")
    middles = [((2 * n + 1) * drawn.width // 10, drawn.height // 2) for n in range(5)]
    assert [drawn.getpixel(at) for at in middles] == list(paints.values())


def test_a_newer_css_colour_with_no_fallback_is_named(tmp_path):
    with pytest.raises(ScenarioError, match=r"has the colour oklch\(0.6 0.2 30\), which cannot be drawn"):
        load_scenario(fight(tmp_path, "a.svg", svg(BOX.format('fill="oklch(0.6 0.2 30)"'))))
