"""The picture under the grid: reading it, and carrying it in recordings."""

import io
import random

import pytest
from PIL import Image, ImageChops, ImageOps

from game.edit import alignment
from game.history.branch import Branch
from game.history.branch_tree import BranchTree
from game.history.opening import load_branches
from game.history.saved_fights import write_branches
from game.load.scenario import load_scenario
from game.scenario.art import backgrounds, pyramid
from game.scenario.art.pyramid import Pyramid
from tests.support.files import duel, mistakes, save


def encoded(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def noise(width, height):
    return Image.frombytes("RGB", (width, height), random.Random(1).randbytes(width * height * 3))


@pytest.mark.parametrize("way", range(1, 9))
def test_a_turned_photo_is_upright(way):
    exif = Image.Exif()
    exif[0x112] = way
    data = encoded(noise(600, 20), exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert Pyramid(data).within(600).tobytes() == upright.tobytes()


@pytest.mark.parametrize(
    ("mode", "color", "kind", "seen"),
    [
        ("CMYK", (255, 0, 0, 0), "JPEG", (0, 255, 255)),
        ("I;16", 128 * 257, "PNG", (128, 128, 128)),
        ("RGBA", (255, 255, 255, 128), "WEBP", (138, 137, 143)),
        # Dark lines alone get paper.
        ("LA", (0, 0), "PNG", (217, 207, 184)),
    ],
)
def test_every_kind_of_colour_is_read(mode, color, kind, seen):
    read = Pyramid(encoded(Image.new(mode, (8, 8), color), kind))
    assert read.within(8).getpixel((4, 4)) == pytest.approx(seen, abs=3)


def test_parts_meet_without_a_seam():
    read = Pyramid(encoded(noise(1100, 40)))
    whole, half = read.part((0, 0, 1, 1), (400, 16)), read.part((0.5, 0, 1, 1), (200, 16))
    assert (
        max(most for _, most in ImageChops.difference(whole.crop((200, 0, 400, 16)), half).getextrema()) <= 1
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("cave.dd2vtt", "is a Universal VTT map"),
        ("cave.PDF", "is a PDF document"),
        ("../cave.png", "is outside this file's folder"),
        ("cavs.png", "did you mean 'cave.png'"),
        ("cut.png", "is cut short"),
        ("wide.png", "over the limit of 16000 a side"),
    ],
)
def test_a_picture_that_cannot_be_used_is_told_why(tmp_path, name, words):
    save(tmp_path, data := encoded(noise(40, 40)), "cave.png")
    save(tmp_path, data[:2000], "cut.png")
    save(tmp_path, encoded(Image.new("1", (pyramid.MAX_SIDE + 1, 1))), "wide.png")
    [mistake] = mistakes(save(tmp_path, duel(f'background = "{name}"')))
    assert mistake.startswith("fight.toml:3: the background")
    assert words in mistake


def test_a_recording_carries_one_small_copy_for_all_its_branches(tmp_path, monkeypatch):
    monkeypatch.setattr(backgrounds, "COPY_BYTES", 20_000)
    file = save(tmp_path, encoded(noise(800, 200)), "cave.png")
    versions = [
        load_scenario(save(tmp_path, duel('background = "cave.png"', monster=f"hp = {n}"))) for n in (5, 6, 7)
    ]
    name = versions[0].header.background
    assert backgrounds.background_named(name).pyramid(800).size == (800, 200)
    tree = BranchTree(Branch(versions[0], 0, False))
    for version in versions[1:]:
        tree.add(Branch(version, 0, False))
    recording = write_branches(tree, tmp_path / "fight.json", {})
    assert recording.stat().st_size < 45_000
    file.unlink()
    monkeypatch.setattr(backgrounds, "_known", {})
    opened = load_branches(recording)
    assert not opened.problem
    assert [branch.scenario.header.background for branch in opened.tree.branches] == [name] * 3
    carried = backgrounds.background_named(name)
    assert carried.size == (800, 200)
    assert carried.pyramid(800).size[0] < 800


def test_a_name_or_a_nearly_exact_drag_gives_the_squares():
    assert alignment.guessed((2200, 3000), "Crypt 2200x3000 [30x22]").size == (22, 30)
    assert alignment.dragged((2200, 3000), (802, 499), (503, 205), 3).square == (100, 100)
    assert alignment.dragged((2274, 3074), (37, 37), (337, 40), 3)[:3] == ((100, 100), (37, 37), (22, 30))


def test_a_webp_has_a_lower_limit(monkeypatch):
    monkeypatch.setattr(pyramid, "MAX_WEBP_PIXELS", 99)
    Image.new("RGB", (10, 10)).save(webp := io.BytesIO(), "WEBP")
    Image.new("RGB", (10, 10)).save(jpeg := io.BytesIO(), "JPEG")
    assert Pyramid(jpeg.getvalue()).size == (10, 10)
    with pytest.raises(ValueError, match="save it as a JPEG"):
        Pyramid(webp.getvalue())
