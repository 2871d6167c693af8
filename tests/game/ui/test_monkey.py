"""A short run of the monkey, and proof that it would notice what it is there to find."""

from functools import partial
from pathlib import Path

import pytest
from pygame import FRect

from game.ui.kit.canvas import Target
from game.ui.kit.scene import Scene
from tests.stress.monkey import Report, Visit, roam
from tests.stress.monkey_cage import Stopped, fenced
from tests.support.screens import SCREENS

# One of each family. Opening them all would take a minute.
SAMPLE = (
    "picker-rows",
    "setup-zobo",
    "guide-first-steps",
    "lab-edit",
    "editor-grid",
    "demo-highroll",
    "codex",
    "skirmish-tempo",
)


@pytest.mark.parametrize("name", SAMPLE)
def test_random_input_raises_nothing_and_the_title_can_still_be_reached(name):
    report = Report()
    left = Visit(1, SAMPLE.index(name) % 2, {name: SCREENS[name]}).run(30, report)
    assert not report.failures, report.failures[0].trace
    assert left and report.sent.total() > 0


class Trap(Scene):
    """One button, which is no way out."""

    def __init__(self, app, press):
        super().__init__(app)
        self._press = press

    def paint(self, canvas):
        canvas.targets.append(Target("only", FRect(0, 0, 99, 99), self._press))


def trap(press):
    return {"trap": lambda window: window.show(Trap(window.app, press))}


def test_a_screen_with_no_way_out_is_reported():
    assert "no way to the title was found from Trap" in roam(0, 1, screens=trap(list)).failures[0].what


def test_a_crash_ends_only_its_visit_and_its_command_repeats_it():
    screens, again = trap(lambda: 1 / 0), Report()
    report = roam(0, 12, screens=screens)
    assert report.sent.total() == 12 and len(report.failures) > 1
    what, command, _ = report.failures[-1]
    seed, number, events = map(int, command.split()[4::2])
    Visit(seed, number, screens).run(events, again)
    assert what.startswith("ZeroDivisionError") and again.failures[0][:2] == (what, command)


def test_a_write_outside_the_scratch_folder_is_stopped_and_reported(tmp_path):
    report = Report()
    Visit(0, 0, trap(partial((tmp_path / "out").write_text, "x"))).run(30, report)
    assert "outside the scratch folder" in report.failures[0].what and not list(tmp_path.iterdir())


@pytest.mark.parametrize("change", [Path.unlink, Path.touch, Path.mkdir, lambda path: path.rename("moved")])
def test_no_change_gets_past_the_fence_by_a_link_or_by_dots(tmp_path, monkeypatch, change):
    (inside := tmp_path / "in").mkdir()
    (tmp_path / "kept").write_text("mine")
    (inside / "link").symlink_to(tmp_path)
    monkeypatch.chdir(inside)
    for name in ("../kept", "link/kept"):
        with fenced(inside), pytest.raises(Stopped):
            change(Path(name))
    assert (tmp_path / "kept").read_text() == "mine"
