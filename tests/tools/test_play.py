import os
import subprocess
import sys

import pygame
import pytest

from game.ui.app import App
from tools.cli import main


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["play", "even-zobo"]])
def test_with_no_display_the_game_names_the_commands_that_need_none(arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "tools.cli", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    assert all(words in done.stderr for words in ("no display", "fivefold run", "fivefold shot"))


@pytest.mark.parametrize(
    ("arguments", "scene"),
    [
        ([], "TitleScene"),
        (["play", "Even-Zobo"], "BattleScene"),
        (["play", "even-rows", "--setup"], "SetupScene"),
    ],
)
def test_the_window_opens_on_the_right_scene_and_closes_cleanly(monkeypatch, arguments, scene):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    shown, frame = [], App.frame

    def frame_then_close(app, seconds):
        frame(app, seconds)
        shown.append(type(app.scene).__name__)
        pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(App, "frame", frame_then_close)
    assert main(arguments) == 0
    assert set(shown) == {scene}


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [("", ("human", "normal", False)), ("--player easy --enemy Human --table", ("easy", "human", True))],
)
def test_either_side_goes_to_a_person_or_an_ai(monkeypatch, flags, wanted):
    monkeypatch.setattr("tools.play.open_window", lambda f, setup: (f.player, f.enemy, f.typed_dice))
    assert main(["play", "even-rows", *flags.split()]) == wanted


def test_a_bad_file_is_reported_before_any_window_opens(capsys):
    assert main(["play", "tests/examples/refused/zobo-typos.toml"]) == 2
    assert "did you mean 'fortitude'" in capsys.readouterr().err
