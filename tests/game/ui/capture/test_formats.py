import sys

import av
import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from game.load.scenario import load_scenario
from game.ui.capture.requests import fulfil
from game.ui.window.filming import Request
from tests.support.demos import BITE, TWO_BITES
from tools.cli import main


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "demo.toml").write_text(TWO_BITES)
    (tmp_path / "fight.toml").write_text(BITE.replace('kind = "demo"\n', ""))
    (tmp_path / "talk.toml").write_text('[[part]]\ntitle = "Hello"\n[[part]]\ndemo = "demo.toml"\nfrom = 2\n')
    return tmp_path


def fivefold(line):
    command, *rest = line.split()
    return main([command, "--size", "640x360", *rest])


def distance(a, b):
    a, b = (each if isinstance(each, Image.Image) else Image.open(each) for each in (a, b))
    return max(ImageStat.Stat(ImageChops.difference(a.convert("RGB"), b.convert("RGB"))).mean)


def names(folder, pattern="*"):
    return sorted(path.name for path in folder.glob(pattern))


def test_a_video_is_h264_at_30_frames_and_ends_on_its_last_caption_for_long_enough(here):
    assert main(["export", "demo.toml", "--to", "1", "--out", "a.MP4"]) == 0
    assert main(["shot", "demo.toml", "--size", "1280x720", "--out", "a.png"]) == 0
    with av.open("a.MP4") as file:
        stream, frames = file.streams.video[0], list(file.decode(video=0))
        assert (stream.codec.name, stream.average_rate, stream.pix_fmt) == ("h264", 30, "yuv420p")
    assert (frames[0].width, frames[0].height) == (1280, 720) and len(frames) > 45
    assert distance(frames[-1].to_image(), "a.png") < 5


def test_without_the_extra_a_video_says_how_to_get_it(here, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    assert fivefold("export demo.toml --out a.mp4") == 2
    assert "`video` extra; get it with:" in capsys.readouterr().err and not names(here, "a.*")


def test_a_gif_holds_each_caption_long_enough_to_read(here):
    assert (
        fivefold("export demo.toml --to 2 --out a.gif") == fivefold("shot demo.toml --all --out s.png") == 0
    )
    frames = [
        (each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(Image.open("a.gif"))
    ]
    first, second = (frame for frame, duration in frames if duration > 1000)
    assert len(frames) > 5
    assert distance(first, "s-01.png") < distance(first, "s-02.png")
    assert distance(second, "s-02.png") < distance(second, "s-01.png")


def test_numbered_pictures_are_the_captions_that_turn_counts(here):
    assert (
        fivefold("shot demo.toml --all --out slides") == fivefold("shot demo.toml --turn 2 --out 2.png") == 0
    )
    assert names(here / "slides") == ["demo-01.png", "demo-02.png", "demo-03.png"]
    assert distance("slides/demo-02.png", "2.png") == 0 < distance("slides/demo-03.png", "2.png")
    assert (
        fivefold("shot talk.toml --all --out t.png") == fivefold("shot talk.toml --turn 3 --out 3.png") == 0
    )
    assert names(here, "t-*") == ["t-01.png", "t-02.png", "t-03.png"]
    assert distance("t-02.png", "2.png") == distance("3.png", "slides/demo-03.png") == 0


@pytest.mark.parametrize("source", ["demo.toml", "fight.toml"])
def test_set_gives_the_picture_of_a_file_with_that_value(here, source):
    assert fivefold(f"shot {source} --turn 2 --out before.png") == 0
    assert fivefold(f"shot {source} --turn 2 --set bob.fortitude=55 --out set.png") == 0
    (here / source).write_text((here / source).read_text().replace("fortitude = 40", "fortitude = 55"))
    assert fivefold(f"shot {source} --turn 2 --out edited.png") == 0
    assert distance("set.png", "edited.png") == 0 < distance("set.png", "before.png")


def test_a_fight_and_its_recording_go_by_turn(here):
    assert main(["run", "fight.toml", "--record", "fight.json"]) == 0
    assert fivefold("shot fight.toml --all --out a") == fivefold("shot fight.json --turn 1 --out 1.png") == 0
    assert names(here / "a") == ["fight-00.png", "fight-01.png", "fight-02.png"]
    assert distance("a/fight-01.png", "1.png") == 0
    assert fivefold("export fight.json --from 2 --out a.html") == 0
    page = (here / "a.html").read_text("utf-8")
    assert "<li>Turn 2: Bob\xa0−4" in page and "<li>Turn 1" not in page


def test_a_fight_is_compared_by_playing_it_twice(here):
    assert fivefold("export fight.toml --compare bob.suit.resist.red=1,2 --from 2 --to 2 --out a.html") == 0
    page = (here / "a.html").read_text("utf-8")
    assert "red: 1 — Turn 2: Bob\xa0−8" in page and "red: 2 — Turn 2: Bob\xa0−16" in page


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("shot demo.toml --turn 4 --out a.png", "there is no caption 4; it shows 3 captions"),
        ("shot demo.toml --turn -1 --out a.png", "there is no caption -1"),
        ("shot demo.toml --all --out talk.toml", "it is a file"),
        ("shot demo.toml --all --out a.jpg", "these will be PNGs"),
        ("shot demo.toml --set nobody.hp=3 --out a.png", "nobody"),
        ("export demo.toml --out a.pdf", "in .html for a web page"),
        ("export demo.toml --size 641x360 --out a.mp4", "even numbers"),
        ("export demo.toml --compare 1 --compare 2 --out a.html", "give it once"),
        ("export fight.toml --from 3 --out a.html", "starts at turn 3, but the last turn is 2"),
        ("export talk.toml --set 1=2 --out a.html", "leave out --set"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(here, capsys, line, words):
    assert fivefold(line) == 2 and words in capsys.readouterr().err
    assert names(here) == ["demo.toml", "fight.toml", "talk.toml"]


def test_the_windows_request_keeps_its_knobs_and_its_comparison(here):
    shares = []
    fulfil(Request("demo.toml", here / "a.html", 2, 2, setting=(1,), against=(0,)), shares.append)
    assert "Knob: 2 — First 16.\nKnob: 0.5 — First 4." in (here / "a.html").read_text("utf-8")
    assert shares == sorted(shares) and shares[-1] == 1
    assert fulfil(Request("talk.toml", here / "pictures", last=1), shares.append) == here / "pictures"
    assert Image.open(here / "pictures/talk-01.png").size == (1920, 1080)


def test_the_labs_share_tab_makes_a_page_behind_the_window(window, here, own_user_folder):
    scene = window.fight(load_scenario("fight.toml"), in_lab=True).battle_scene
    window.click("tab:Share", "html")
    assert window.app.filming.is_running
    window.until(lambda: not window.app.filming.is_running)
    window.frames()
    (page,) = (own_user_folder / "exports").iterdir()
    assert page == scene.frame_scene.tabs["Share"].made and "<li>The start." in page.read_text("utf-8")
