import math
from functools import cache
from itertools import combinations
from operator import add, sub
from typing import NamedTuple

import pytest

import assets
from game.api import load_scenario
from game.ui.battle.scene.tunes import tune_for
from game.ui.sound.music import PEAK
from game.ui.sound.recipes import Note, hertz, instruments
from game.ui.sound.scores import Part, render_loop, score
from game.ui.sound.synth import LOUDNESS, RATE, loudness
from tests.support.sound import finish

TUNES = assets.names("music", ".toml")
FULL = 32767


class Heard(NamedTuple):
    start: float
    end: float
    semitone: int


def semitone(frequency):
    steps = 12 * math.log2(frequency / hertz("C0"))
    assert steps == pytest.approx(round(steps))
    return round(steps)


def heard(parts):
    """Each pitched note, until it has fallen by 20 dB or begins its last fade."""
    return [
        Heard(at, at + note.ring * min(0.75, note.instrument.partials[0][2] / 2), semitone(note.hertz))
        for part in parts
        for note, starts in part.starts.items()
        if note.instrument.partials
        for at in starts
    ]


@cache
def layers(name):
    return [finish(render_loop(parts, score(name).seconds)) for parts in (score(name).calm, score(name).turn)]


def test_the_title_bosses_and_every_theme_and_stage_have_a_long_loop_of_their_own():
    assert set(TUNES) == {"title", "boss", *assets.names("themes"), *assets.names("stages", ".svg")}
    assert min(score(name).seconds for name in TUNES) >= 30
    assert len({score(name).key for name in TUNES}) == len(TUNES)


@pytest.mark.parametrize(
    ("fight", "tune"),
    [
        ("even-zobo", "kiln"),
        ("even-tempo", "garden"),
        ("the-colossus", "boss"),
        ("toll-keeper", "boss"),
        ("last-table", "boss"),
    ],
)
def test_a_fight_has_its_places_tune_unless_it_has_a_boss(fight, tune):
    assert tune_for(load_scenario(fight)) == tune


@pytest.mark.parametrize("name", TUNES)
def test_every_note_is_in_key_and_none_sound_together_at_a_semitone_a_tritone_or_a_major_seventh(name):
    written = score(name)
    notes = heard(written.calm + written.turn)
    assert {note.semitone % 12 for note in notes} <= {semitone(hertz(f"{n}4")) % 12 for n in written.key}
    # The last notes ring on over the first.
    notes += [Heard(a - written.seconds, b - written.seconds, n) for a, b, n in notes if b > written.seconds]
    together = [(a, b) for a, b in combinations(notes, 2) if a.start < b.end and b.start < a.end]
    assert together
    assert [(a, b) for a, b in together if (a.semitone - b.semitone) % 12 in (1, 6, 11)] == []


@pytest.mark.parametrize("name", TUNES)
def test_a_loop_is_clean_under_the_effects_and_has_no_seam(name):
    peaks = [max(max(layer), -min(layer)) for layer in layers(name)]
    both = map(sum, zip(*layers(name), strict=True))
    assert max(*peaks, max(map(abs, both))) / FULL < PEAK
    for layer in layers(name):
        assert abs(sum(layer) / len(layer)) < 1
        around = layer[-200:] + layer[:200]
        slopes = [*map(sub, around[1:], around)]
        bends = [*map(sub, slopes[1:], slopes)]
        assert abs(slopes[199]) <= max(map(abs, slopes[:199] + slopes[200:]))
        assert max(map(abs, bends[198:200])) <= max(map(abs, bends[:198] + bends[200:]))
    both = [*map(add, *layers(name))]
    top = both.index(max(both))
    loudest = [x / FULL for x in both[max(0, top - RATE // 2) : top + RATE // 2]]
    assert -12 < finish(loudness(loudest)) - LOUDNESS < -6


def test_a_note_that_rings_past_the_end_goes_on_at_the_start():
    note = Note(instruments()["harp"], 440, ring=0.2)
    early, late = (finish(render_loop((Part(1, {note: [at]}),), 0.5)) for at in (0, 0.45))
    turn = round(0.05 * RATE)
    assert any(late[:turn]) and late == early[turn:] + early[:turn]
