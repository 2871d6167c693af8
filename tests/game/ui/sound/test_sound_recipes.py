import re

import pytest

from game.ui.sound import cues
from game.ui.sound.recipes import Instrument, Note, Recipe, hertz, recipes
from game.ui.sound.synth import CEILING, LOUDNESS, RATE, loudness, render
from tests.support.files import ROOT
from tests.support.sound import finish

FULL = 32767


@pytest.mark.parametrize("name", recipes())
def test_a_sound_is_short_even_and_clean(name):
    recipe = recipes()[name]
    wave = finish(render(recipe))
    assert len(wave) / RATE <= (3 if recipe.sting else 1)
    peak = max(max(wave), -min(wave))
    assert peak <= FULL * 10 ** (CEILING / 20) + 1
    assert abs(sum(wave) / len(wave)) < 1
    # A step at either end is a click.
    assert max(map(abs, wave[:2] + wave[-10:])) < peak / 100
    loudest = wave[: RATE + RATE // 4]
    assert -2.5 < finish(loudness([x / FULL for x in loudest])) - LOUDNESS - recipe.level < 0.1


@pytest.mark.parametrize(("pitch", "slide", "cycles"), [("A4", 1, 22), ("Bb5", 1, 46), ("1000", 4, 72)])
def test_a_note_sounds_at_its_pitch(pitch, slide, cycles):
    note = Note(Instrument(((1, 1, 1),)), hertz(pitch), ring=0.1, slide=slide)
    wave = finish(render(Recipe(((0, 1, note),), 0, False)))
    rises = sum(wave[n] < 0 <= wave[n + 1] for n in range(len(wave) // 2))
    assert rises == pytest.approx(cycles, abs=1)


def test_every_name_that_the_game_uses_has_a_recipe():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "game" / "ui").rglob("*.py"))
    # In `play("win" if winner == "player" else "loss")`, the condition names no sound.
    calls = (re.sub(" if .*? else ", " ", call) for call in re.findall(r"\bsound\.play\((.*)\)", source))
    used = {name for call in calls for name in re.findall('"([a-z-]+)"', call)}
    assert used | {cue.sound for cue in cues.STINGS + cues.EFFECTS} <= set(recipes())


def test_the_table_and_the_recipes_agree_on_what_is_a_sting():
    assert all(recipes()[cue.sound].sting for cue in cues.STINGS)
    assert not any(recipes()[cue.sound].sting for cue in cues.EFFECTS)
