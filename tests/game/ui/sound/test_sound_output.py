import math
from array import array
from types import SimpleNamespace
from unittest.mock import Mock

import pygame
import pytest

from game import settings
from game.ui import sound
from game.ui.sound import music
from game.ui.sound.scores import Score
from game.ui.sound.speaker import EFFECTS_AT_ONCE, LATE, Speaker
from game.ui.sound.synth import CEILING
from systems.core.events import Fell


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Sound is on, with a device that plays nothing, and a clock that only the test moves."""
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr("game.ui.sound.speaker.time", clock)
    monkeypatch.setattr(settings, "current", settings.Settings(volume=100))
    monkeypatch.setattr(sound, "_is_started", True)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield clock
    sound._speaker.cache_clear()
    pygame.mixer.quit()


@pytest.fixture
def on_a_screen(monkeypatch):
    monkeypatch.setattr(sound, "_on_a_screen", lambda: True)


@pytest.fixture
def speaker(on_a_screen):
    """Its sounds are made already, and are long, so that no test depends on when they end."""
    speaker = sound._speaker()
    for name in ("red", "white", "black", "pale", "fire", "ice", "fall", "win"):
        speaker.sounds[name] = pygame.mixer.Sound(buffer=bytes(2_000_000))
        speaker.peaks[name] = 0.1
    return speaker


def playing(speaker, *names):
    for name in names:
        sound.play(name)
    return [speaker.sounds[name].get_num_channels() for name in dict.fromkeys(names)]


def test_a_headless_window_opens_no_device(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    sound.play("win")
    sound.hear([Fell("a")])
    sound.prepare(math.inf)
    assert pygame.mixer.get_init() is None


def test_the_device_is_opened_only_after_the_first_frame(on_a_screen):
    sound.start()
    assert pygame.mixer.get_init() is None
    sound.prepare(0)
    assert pygame.mixer.get_init()


def test_effects_and_stings_follow_their_own_volumes(speaker):
    settings.current.stings_volume = 50
    sound.hear([Fell("a")])
    sound.play("win")
    settings.current.volume = 50
    sound.play("red")
    assert [speaker.sounds[name].get_volume() for name in ("fall", "win", "red")] == [1, 0.25, 0.25]
    settings.current.effects_volume = 0
    assert playing(speaker, "ice") == [0]


def test_a_quick_repeat_and_an_unknown_name_are_dropped(speaker, clock):
    sound.play("no such")
    assert playing(speaker, "red", "red") == [1]
    clock.now += 1
    assert playing(speaker, "red") == [2]


def test_a_sting_is_heard_when_no_more_effects_are(speaker):
    names = "red", "white", "black", "pale", "fire", "ice", "win"
    assert playing(speaker, *names) == [1] * EFFECTS_AT_ONCE + [0, 1]


def test_all_that_plays_at_once_is_turned_down_until_it_cannot_clip_over_the_music(speaker, clock):
    speaker.peaks = dict.fromkeys(speaker.peaks, 10 ** (CEILING / 20))
    volumes = []
    for name in ("win", "red", "red", "fire", "win", "ice", "fall"):
        clock.now += 1
        sound.play(name)
        volumes.append(speaker.sounds[name].get_volume())
        channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels()))
        total = sum(each.get_sound().get_volume() for each in channels if each.get_busy())
        assert total * speaker.peaks[name] + music.PEAK < 1
    assert volumes[:2] == [1, 1] and min(volumes) > 0.3
    pygame.mixer.stop()
    clock.now += 1
    assert playing(speaker, "red") == [1] and speaker.sounds["red"].get_volume() == 1


def test_a_sounds_peak_is_that_of_its_samples():
    speaker = Speaker()
    while not speaker.sounds:
        speaker.prepare(until=0)
    ((name, made),) = speaker.sounds.items()
    assert speaker.peaks[name] == max(map(abs, array("h", made.get_raw()))) / 32767


@pytest.mark.parametrize(("delay", "heard"), [(0, [("combo", 1)]), (LATE, [])])
def test_a_sound_that_is_not_made_yet_is_made_first_in_steps_and_played_unless_late(clock, delay, heard):
    speaker, started, frames = Speaker(), [], 0
    speaker._start = lambda *request: started.append(request)
    speaker.play("combo", 1)
    clock.now += delay
    while not speaker.sounds:
        speaker.prepare(until=0)
        frames += 1
    assert (list(speaker.sounds), started) == (["combo"], heard) and frames > 20


def test_with_no_sound_card_the_game_is_silent_says_nothing_and_tries_once(on_a_screen, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    sound.play("press")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    sound.accompany("title", True)
    sound.prepare(math.inf)
    assert not sound.is_busy()
    assert (pygame.mixer.get_init(), capfd.readouterr()) == (None, ("", ""))


@pytest.fixture
def listen(speaker, clock, monkeypatch):
    """Asks for a tune for some seconds, and gives the volumes of the layers of each loop that is playing."""
    monkeypatch.setattr(music, "score", lambda name: Score((), 1, (), ()))
    settings.current.music_volume = 100

    def listen(tune, seconds, is_turn=False):
        for _ in range(round(seconds * 50)):
            clock.now += 0.02
            sound.accompany(tune, is_turn)
            next(speaker.music.making or iter(()), None)
        playing = {name: loop for name, loop in speaker.music.loops.items() if loop.calm.get_num_channels()}
        assert all(loop.turn.get_num_channels() == 1 for loop in playing.values())
        return {name: (loop.calm.get_volume(), loop.turn.get_volume()) for name, loop in playing.items()}

    return listen


def test_the_second_layer_fades_in_for_a_turn_and_out_after_it(listen):
    assert listen("kiln", 2) == {"kiln": (1, 0)} and not sound.is_busy()
    assert 0.4 < listen("kiln", 0.3, is_turn=True)["kiln"][1] < 0.6 and sound.is_busy()
    assert listen("kiln", 1, is_turn=True) == {"kiln": (1, 1)}
    assert 0.5 < listen("kiln", 1)["kiln"][1] < 0.7
    assert listen("kiln", 2) == {"kiln": (1, 0)}


def test_a_tune_plays_on_until_the_next_is_made_and_they_cross(listen):
    listen("title", 2)
    assert listen("kiln", 0.04) == {"title": (1, 0)}
    crossing = listen("kiln", 0.76)
    assert [crossing[name][0] for name in ("title", "kiln")] == pytest.approx([0.5, 0.5], abs=0.05)
    assert listen("kiln", 1) == {"kiln": (1, 0)}
    assert listen("", 2) == {}


def test_only_the_latest_loops_are_kept(listen, speaker):
    for tune in ("title", "kiln", "title", "yard", "title", "boss"):
        listen(tune, 0.2)
    assert list(speaker.music.loops) == ["yard", "title", "boss"]


def test_music_gives_way_to_a_sting(listen):
    listen("kiln", 2)
    sound.play("win")
    assert listen("kiln", 2)["kiln"][0] == pytest.approx(music.UNDER_A_STING, abs=0.01)


@pytest.mark.parametrize("slider", ["volume", "music_volume"])
def test_music_follows_its_volume_and_none_is_made_when_it_is_off(listen, speaker, slider):
    setattr(settings.current, slider, 50)
    assert listen("title", 2) == {"title": (0.25, 0)}
    setattr(settings.current, slider, 0)
    assert listen("title", 0.02) == {"title": (0, 0)}
    assert listen("kiln", 2) == {} and list(speaker.music.loops) == ["title"] and not sound.is_busy()


def test_layers_start_again_if_the_mixer_ran_between_their_starts(monkeypatch):
    witness, loop = Mock(get_num_channels=Mock(side_effect=[0, 1])), music.Loop(Mock(), Mock())
    monkeypatch.setattr(pygame.mixer, "Sound", lambda buffer: witness)
    music._start_in_step(loop)
    assert loop.calm.play.call_count == loop.turn.play.call_count == 2
