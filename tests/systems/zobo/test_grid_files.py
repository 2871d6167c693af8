"""Tiles, zones and phases as people type them."""

import pygame
import pytest

from game.api import Battle, ScenarioError, load_scenario, play, replay, save_recording
from game.scenario.art.pictures import picture_named
from systems.zobo.phases import in_form
from tests.support.fights import hero, monster, run, scenario, weapon

A, M = hero("a", (0, 0), "Move Right"), monster("m", (3, 0))


def mistake(rows="....", a=A, m=M, **keys):
    with pytest.raises(ScenarioError) as caught:
        scenario(rows, a, m, **keys)
    (line,) = str(caught.value).splitlines()
    return line


@pytest.mark.parametrize(("sign", "drawn"), [("❄\ufe0f", "❄\ufe0f"), ("❄", "❄\ufe0f"), ("❄\ufe0f", "❄")])
def test_an_emoji_is_one_sign_in_either_style(sign, drawn):
    out = run(f".{drawn}..", A, M, tile={"t": {"sign": sign, "blocks": "all"}})
    assert (out.map, out.a.at) == (".❄..", (0, 0))


@pytest.mark.parametrize("sign", [1, "ab", "\u0301", "", "\ue001", "👨\u200d🚀"])
def test_a_bad_sign_is_one_mistake_though_the_map_has_it(sign):
    assert "tile 't': sign must be" in mistake(f".{sign}.. ....", tile={"t": {"sign": sign}})


def test_a_shipped_tile_that_is_written_again_is_told_how_to_build_on_it():
    assert 'from = "fire"' in mistake(".^..", tile={"fire": {"lasts": 1}})


def test_two_own_tiles_share_a_sign_only_if_something_lays_the_first():
    tiles = {"t": {"sign": "t"}, "u": {"sign": "t", "blocks": "all"}}
    assert "'t' and 'u' both have the sign" in mistake(".t..", tile=tiles)
    assert run(".t..", {**A, "weapon": weapon(leaves="t")}, M, tile=tiles).a.at == (0, 0)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"stack": 2}, "under an [options] line"),
        ({"a": {**A, "phases": []}}, "is for a monster"),
        ({"m": {**M, "npc": True}}, "is for a hero"),
        ({"m": {**M, "passives": {"p": {"stacks": 2}}}}, "is for a status"),
        ({"m": {**M, "passives": {"p": {"reflects": 0.5}}}}, "did you mean 50?"),
        ({"m": {**M, "phases": [{"below": 50, "at": [1, 0]}]}}, "teleport"),
        ({"tile": {"t": {"sign": "t", "effects": []}}}, "belongs in a passive"),
        ({"zone": {"z": {"squares": [1, 0]}}}, "brackets of its own"),
        ({"zone": {"z": {"at": [[1, 0], [2, 0]]}}}, "under `squares`"),
    ],
)
def test_a_key_in_the_wrong_place_is_one_mistake_with_a_way_out(keys, words):
    assert words in mistake(**keys)


def test_pictures_on_a_tile_and_a_phase_travel_in_a_recording(tmp_path):
    for name, color in (("moss", "green"), ("wrath", "red")):
        picture = pygame.Surface((8, 8))
        picture.fill(color)
        pygame.image.save(picture, tmp_path / f"{name}.png")
    (tmp_path / "a.toml").write_text(
        """rules = "zobo"
        map = [".t."]
        tile.t = { sign = "t", figure = "moss.png" }
        unit = [
          { id = "a", side = "player", script = [""] },
          { id = "m", side = "enemy", phases = [{ below = 50, figure = "wrath.png" }] },
        ]"""
    )
    save_recording(play(Battle(load_scenario(tmp_path / "a.toml"))), tmp_path / "a.json")
    for file in tmp_path.glob("*.png"):
        file.unlink()
    battle = replay(tmp_path / "a.json")
    seen = battle.observe(None)
    figures = {seen.terrain.tiles[-1].figure, in_form(seen.units["m"], 2).figure}
    assert len(figures) == len(battle.scenario.document["pictures"]) == 2
    assert all(map(picture_named, figures))
