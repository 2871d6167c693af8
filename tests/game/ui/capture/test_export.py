import time
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from game.battle import Battle
from game.history.recording import save_recording
from game.load.scenario import load_document
from game.match import play
from game.ui.capture import film
from game.ui.capture.export import ExportJob
from game.ui.capture.gif import Gif, Swatches
from game.ui.window.filming import Request
from tools.cli import main

DUEL = """
rules = "tempo"
initiative = "listed"
[move.tap]
power = 10
[[unit]]
id = "ann"
side = "player"
moves = ["tap"]
script = ["Skip", "Use tap at bo"]
[[unit]]
id = "bo"
side = "enemy"
hp = 1
"""


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(film, "PACE", 6)
    (tmp_path / "duel.toml").write_text(DUEL)
    return tmp_path


def export(*flags, source="duel.toml", out="f.gif"):
    return main(["export", source, "--out", out, "--size", "640x360", *flags])


def frames(path):
    with Image.open(path) as gif:
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


def distance(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


def test_a_gif_reads_back_as_its_frames_with_repeats_merged(tmp_path):
    pictures = [Image.new("RGB", (40, 30), (10, 22, 130)) for _ in range(4)]
    pictures[1].paste((250, 2, 2), (5, 5, 20, 20))
    pictures[2].paste((250, 2, 2), (5, 5, 20, 20))
    pictures[3].paste((2, 250, 2), (30, 0, 40, 9))
    swatches = Swatches()
    for picture in pictures:
        swatches.add(picture)
    gif = Gif((40, 30), swatches.palette())
    for picture in pictures:
        gif.add(picture)
        gif.hold(80)
    (tmp_path / "f.gif").write_bytes(gif.finish())
    read = [(frame.tobytes(), duration) for frame, duration in frames(tmp_path / "f.gif")]
    assert read == [(pictures[n].tobytes(), duration) for n, duration in ((0, 80), (1, 160), (3, 80))]


def test_two_stretches_make_up_the_fight_and_its_recording_films_alike(duel):
    assert export() == export("--to", "1", out="start.gif") == 0
    assert main(["run", "duel.toml", "--record", "duel.json"]) == 0
    assert export("--from", "2", source="duel.json", out="end.gif") == 0
    whole, start, end = frames("f.gif"), frames("start.gif"), frames("end.gif")
    assert whole[0][0].size == (640, 360)
    assert distance(whole[0][0], start[0][0]) < 3 and distance(whole[-1][0], end[-1][0]) < 3
    assert distance(start[-1][0], end[-1][0]) > 10
    lengths = [sum(duration for _, duration in each) for each in (whole, start, end)]
    assert lengths[1] + lengths[2] - lengths[0] == film.CLOSING + film.OPENING - film.FRAME


def test_over_its_budget_a_film_drops_frames_and_keeps_its_length(duel, monkeypatch):
    export()
    monkeypatch.setattr(film, "BUDGET", 1)
    export(out="small.gif")
    full, small = frames("f.gif"), frames("small.gif")
    assert len(small) < len(full) and distance(small[-1][0], full[-1][0]) == 0
    assert sum(duration for _, duration in small) == sum(duration for _, duration in full)


@pytest.mark.parametrize("rules", ["zobo", "rows", "highroll", "finisher"])
def test_every_other_rule_set_is_filmed(duel, rules):
    units = "".join(
        f'[[unit]]\nid = "{side}"\nside = "{side}"\nscript = [""]\n' for side in ("player", "enemy")
    )
    (duel / "duel.toml").write_text(f'rules = "{rules}"\n{units}')
    assert export() == 0
    assert any(a != b for (a, _), (b, _) in pairwise(frames("f.gif")))


@pytest.mark.parametrize(
    ("flags", "where", "words"),
    [
        ((), {"out": "f.png"}, "ends in .gif"),
        ((), {"out": "no/f.gif"}, "there is no folder no"),
        (("--from", "3", "--to", "2"), {}, "starts at turn 3, after its end at turn 2"),
        (("--from", "9"), {}, "starts at turn 9, but the last turn is 2"),
        (("--seed", "1"), {"source": "duel.json"}, "leave out --seed"),
        ((), {"source": "gone.json"}, "gone.json: cannot be read"),
    ],
)
def test_a_refused_export_says_why_and_leaves_the_old_file(duel, capsys, flags, where, words):
    (duel / "f.gif").write_text("old")
    assert export(*flags, **where) == 2
    assert words in capsys.readouterr().err
    assert sorted(path.name for path in duel.iterdir()) == ["duel.toml", "f.gif"]
    assert (duel / "f.gif").read_text() == "old"


def test_a_recording_that_is_cut_short_is_filmed_as_far_as_it_is_sound(duel, capsys):
    text = recording(duel).read_text()
    (duel / "cut.json").write_text(text[: text.index('"result"')])
    assert export(source="cut.json") == 1
    assert "cut short" in capsys.readouterr().err and frames("f.gif")


def recording(folder):
    units = [{"id": side, "side": side, "script": [""]} for side in ("player", "enemy")]
    save_recording(
        play(Battle(load_document({"rules": "tempo", "unit": units}, "a", "a"))), folder / "a.json"
    )
    return folder / "a.json"


def outcome(job):
    while not ((state := job.poll()).written or state.error):
        time.sleep(0.02)
    job.process.join()
    return state


def test_a_job_writes_the_gif_in_another_process(tmp_path):
    job = ExportJob(Request(recording(tmp_path), tmp_path / "a.gif"))
    assert job.poll() == (0, None, "")
    assert outcome(job) == (1, tmp_path / "a.gif", "")
    job.cancel()
    assert job.poll().written and frames(tmp_path / "a.gif")[0][0].size == film.SIZE


def test_a_job_that_is_cancelled_or_killed_says_so_and_writes_nothing(tmp_path):
    cancelled, killed = (ExportJob(Request(recording(tmp_path), tmp_path / "a.gif")) for _ in range(2))
    cancelled.cancel()
    killed.process.kill()
    assert outcome(cancelled).error == "the export was cancelled"
    assert outcome(killed).error == "the export stopped unexpectedly"
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]
