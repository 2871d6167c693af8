import sys
import time

import pygame
import pytest

from game import settings
from game.ui import sound
from game.ui.sound.speaker import EFFECTS_AT_ONCE, Speaker
from game.ui.sound.wire import Wire
from systems.core.events import Fell


@pytest.fixture
def sent(monkeypatch):
    sent = []
    monkeypatch.setattr(sound._wire, "send", lambda *request: sent.append(request))
    monkeypatch.setattr(settings, "current", settings.Settings(volume=100))
    return sent


@pytest.fixture
def speaker(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker = Speaker()
    # Long sounds, so that no test depends on the clock.
    made = {}
    speaker.sound = lambda name: made.setdefault(name, pygame.mixer.Sound(buffer=bytes(2_000_000)))
    yield speaker
    pygame.mixer.quit()


def playing(speaker, *names, ago=-60, effects=1, stings=1):
    now = time.time() - ago
    speaker.serve(f"{now} {effects} {stings} {name}\n" for name in names)
    return [speaker.sound(name).get_num_channels() for name in dict.fromkeys(names)]


def test_a_headless_window_makes_no_sound(sent, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    sound.start()
    sound.play("win")
    sound.hear([Fell("a")])
    assert (sent, sound._wire.carrier, pygame.mixer.get_init()) == ([], None, None)


def test_the_volumes_are_read_for_each_sound(sent, monkeypatch):
    monkeypatch.setattr(sound, "_on_a_screen", lambda: True)
    sound.play("press")
    settings.current.stings_volume = 50
    sound.hear([Fell("a")])
    settings.current.volume = 50
    sound.play("win")
    settings.current.volume = 0
    sound.play("win")
    assert sent == [("press", 1, 1), ("fall", 1, 0.25), ("win", 0.25, 0.0625)]


def test_effects_and_stings_follow_their_own_volumes(speaker):
    assert playing(speaker, "red", "win", effects=0, stings=0.5) == [0, 1]
    assert speaker.sound("win").get_volume() == 0.5


def test_twins_late_sounds_and_unknown_names_are_dropped(speaker):
    assert playing(speaker, "red", "red", "no such") == [1, 0]
    assert playing(speaker, "ice", ago=5) == [0]


def test_a_sting_is_heard_when_no_more_effects_are(speaker):
    names = "red", "white", "black", "pale", "fire", "ice", "win"
    assert playing(speaker, *names) == [1] * EFFECTS_AT_ONCE + [0, 1]


def send_until_lost(wire):
    for _ in range(3000):
        wire.send("press", 1, 1)
        wire.carrier.join(0.01)
        if not wire.carrier.is_alive():
            return True
    return False


def test_with_no_sound_card_the_game_is_silent_and_says_nothing(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    wire = Wire()
    assert send_until_lost(wire)
    for _ in range(100):
        wire.send("press", 1, 1)
    assert capfd.readouterr() == ("", "")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("command", [("no-such-program",), (sys.executable, "-S", "-c", "input(); 1 / 0")])
def test_a_speaker_that_cannot_start_or_dies_goes_unnoticed(command, capfd):
    assert send_until_lost(Wire(command))
    assert capfd.readouterr() == ("", "")
