"""Mods in the window: spawned units, gauges, the inspector, reloading and errors."""

import os
from itertools import count

import pytest

from game.api import Battle, play, save_recording
from game.history.opening import load_branches
from game.load.scenario import load_scenario
from game.mods.files import SHIPPED
from game.platform.executor import generation
from game.ui.battle.scene.battle import BattleScene
from game.ui.battle.scene.result import ResultScene
from game.ui.fight import Fight
from game.ui.screens.lab.opening import open_recording
from systems.core.events import GaugeChanged, Spawned
from tests.support.files import save
from tests.support.lettering import without_pixels
from tests.support.modded import HATCHLINGS, hatched, modded

DUEL = """rules = "highroll"
mods = ["own"]
initiative = "listed"
[[unit]]
id = "ann"
side = "player"
hp = 900
[[unit]]
id = "bob"
side = "enemy"
hp = 900
"""
GRID = """rules = "zobo"
mods = ["own"]
map = "......"
[[unit]]
id = "ann"
side = "player"
at = [0, 0]
[[unit]]
id = "bob"
side = "enemy"
at = [5, 0]
hp = 900
script = ["Delay", "Delay", "Delay"]
"""
COUNTER = """from game.api import Mod, Processor, key
mod = Mod()
@mod.component
class Count:
    turns: int = key(0, "Turns so far", least=0, most=99)
mod.bar(Count, "turns", most=50)
@mod.processor(after="turn-end")
class CountTurns(Processor):
    def process(self, world):
        for _, count in world.get_component(Count):
            count.turns += STEP
"""
SUMMONER = """from game.api import Mod, entity_of, spawn
mod = Mod()
@mod.on("moved")
def summon(world, event):
    if event.unit == "ann":
        spawn(world, "wickling", near=(2, 0))
"""
_times = count(1)


@pytest.fixture(autouse=True)
def no_pixels():
    with without_pixels():
        yield


@pytest.fixture
def write_mod(tmp_path, monkeypatch):
    file = tmp_path / "own.py"
    monkeypatch.setenv("FIVEFOLD_MODS", str(file))

    def write(source):
        file.write_text(source)
        os.utime(file, (next(_times),) * 2)
        return file

    return write


def shown_units(window):
    view = window.view
    return view.mode.stage.observation.units if hasattr(view, "mode") else view.stage.units


def gauges_shown(window):
    return {name: {g.key: g.value for g in unit.gauges.shown} for name, unit in shown_units(window).items()}


def take_turn(window):
    if window.battle_scene.fight.scenario.rules == "zobo":
        window.press("x", "return")
    else:
        window.press("g")
    window.frames(40, 0.5)
    return window.battle_scene


@pytest.mark.parametrize("rules", HATCHLINGS)
def test_events_alone_bring_spawns_and_gauges_to_the_screen_and_rewinding_takes_them_away(small, rules):
    scenario = modded(rules, sides=("enemy",) if rules == "zobo" else ("enemy", "player"))
    with play(Battle(scenario, 1), "casual" if rules == "zobo" else "easy", "easy") as battle:
        small.show(scene := BattleScene(small.app, Fight(scenario, 1, recorded=tuple(battle.answers))))
        events, gauges = list(battle.events), battle.gauges()
    position, spawned = next((n, event) for n, event in enumerate(events) if isinstance(event, Spawned))
    scene.seek(position + 2)
    small.frames(2)
    assert shown_units(small)[spawned.unit].presence.state == "ok" and small.has(f"unit:{spawned.unit}")
    assert any(spawned.name in line.text for line in scene.lines)
    scene.seek(position)
    small.frames(2)
    assert spawned.unit not in shown_units(small) and not small.has(f"unit:{spawned.unit}")
    scene.seek(max(n for n, event in enumerate(events) if isinstance(event, GaugeChanged)) + 1)
    assert gauges_shown(small).items() <= gauges.items()


@pytest.mark.parametrize("rules", HATCHLINGS)
def test_a_spawned_unit_has_a_tooltip_and_a_sheet_with_its_gauges(small, rules):
    hatched(rules, count=1)(small)
    name = f"{HATCHLINGS[rules]}-1"
    target = small.target(f"{'unit' if rules == 'zobo' else 'plate'}:{name}")
    assert "Heat" in target.tip
    small.click_at(target.rect.center, 3)
    assert small.scene._who.id == name


def test_the_preview_plays_a_unit_that_is_spawned_and_hit_in_the_turn(small, tmp_path, write_mod):
    write_mod(SUMMONER)
    small.fight(load_scenario(save(tmp_path, 'spawns = ["wickling"]\n' + GRID)))
    small.press("d", "shift+d")
    assert [hit.event.unit for hit in small.drafts.preview.hits] == ["wickling-1"]
    assert not small.has("unit:wickling-1")
    small.press("space")
    small.frames(12, 0.5)
    newcomer = shown_units(small)["wickling-1"]
    assert newcomer.at == (2, 0) and newcomer.hp < newcomer.max_hp
    small.press("space", "g", "return")


def test_the_inspector_shows_a_mods_entities_and_edits_a_gauge(small):
    hatched("tempo", count=1, in_lab=True)(small)
    small.click("tab:Inspect", "edit:heat")
    small.type("3")
    small.press("return")
    scene = small.wait().battle_scene
    assert scene.battle.gauges()[scene.fight.scenario.units[0].id]["heat"] == 3
    small.click("entity-1", "entity-1", "entity-1", "entity-1")
    seen = [row.name for row in scene.frame_scene.tab.rows]
    small.click("entity+1")
    assert ["Egg", "nest"] in (seen, [row.name for row in scene.frame_scene.tab.rows])
    scene.seek(scene.tree.branch.marks[-2].events)
    small.frames(2)
    assert "Cool" in {run.processor for tick in scene.frame_scene.tab.ticks for run in tick.runs}


def test_a_changed_mod_is_reloaded_with_the_same_orders_and_new_workers(small, tmp_path, write_mod):
    write_mod(COUNTER.replace("STEP", "1"))
    old, workers = take_turn(small.fight(load_scenario(save(tmp_path, DUEL)))), generation()
    write_mod(COUNTER.replace("STEP", "10"))
    small.frames(3, 0.1)
    scene = small.wait().battle_scene
    assert (scene.battle.answers, gauges_shown(small)["ann"]) == (old.battle.answers, {"turns": 20})
    assert generation() > workers
    write_mod("def broken(:")
    small.frames(3, 0.1)
    assert [mistake.line for mistake in scene.reloader.mistakes] == [1] and scene.asking


@pytest.mark.parametrize(("fight", "limit"), [(DUEL, 2), (GRID, 1)])
def test_an_error_in_mid_fight_is_shown_loses_nothing_and_is_mended(small, tmp_path, write_mod, fight, limit):
    file = write_mod(COUNTER.replace("STEP", f"1 if count.turns < {limit} else 1 // 0"))
    scene = take_turn(small.fight(load_scenario(save(tmp_path, fight))))
    if scene.asking:
        take_turn(small)
    assert [(each.file, each.line) for each in scene.mod_mistakes] == [(str(file), 11)]
    assert small.scene is scene and not scene.asking
    assert gauges_shown(small)["ann"] == {"turns": limit}
    given = list(scene.tree.branch.answers)
    kept = load_branches(scene.save(tmp_path / "kept.json"))
    assert not kept.problem and kept.tree.branch.answers[:2] == given[:2]
    write_mod(COUNTER.replace("STEP", "1"))
    small.frames(3, 0.1)
    scene = small.wait().battle_scene
    assert scene.asking and not scene.mod_mistakes and scene.battle.answers[: len(given)] == given


@pytest.mark.parametrize("rules", ["zobo", "rows", "highroll"])
def test_a_recording_without_its_mod_names_it_and_plays_to_the_end(small, tmp_path, monkeypatch, rules):
    with play(Battle(modded(rules), 1), "casual" if rules == "zobo" else "easy", "easy") as battle:
        save_recording(battle, tmp_path / "fight.json")
        winner, states, gauges = battle.winner, battle.states(), battle.gauges()
    monkeypatch.setattr("game.mods.files.SHIPPED", SHIPPED / "nowhere")
    assert "'heat' is not installed" in load_branches(tmp_path / "fight.json").problem
    open_recording(small.app, tmp_path / "fight.json")
    small.press("escape", "f3")
    small.battle_scene.skip()
    small.frames(3)
    small.battle_scene.skip()
    small.wait()
    assert isinstance(small.scene, ResultScene) and small.scene.winner == winner
    assert shown_units(small).keys() == states.keys()
    heats = {name: unit.gauges.shown for name, unit in shown_units(small).items() if unit.gauges}
    assert heats and all(gauges[name][g.key] == g.value for name, shown in heats.items() for g in shown)


def test_an_error_in_a_forecast_stops_the_fight_and_keeps_the_drafted_orders(small, tmp_path, write_mod):
    write_mod(SUMMONER)
    scene = small.fight(load_scenario(save(tmp_path, GRID))).battle_scene
    small.press("d")
    small.frames(2)
    assert "cannot be spawned" in scene.mod_mistakes[0].message and small.phase == "STOPPED"
    write_mod(COUNTER.replace("STEP", "1"))
    small.frames(3, 0.1)
    assert small.wait().orders("ann") == "Move Right"


def test_a_hint_is_given_for_a_fight_in_which_its_order_spawns_a_unit(small, tmp_path, write_mod):
    write_mod(SUMMONER)
    small.fight(load_scenario(save(tmp_path, 'spawns = ["wickling"]\n' + GRID)), nodes=40)
    small.press("d", "x", "return")
    small.frames(40, 0.5)
    assert "wickling-1" in shown_units(small)
    small.click("hint")
    small.until(lambda: small.has("option:0"))
    best = small.scene.options[0].order
    small.click("option:0")
    assert small.orders("ann") == best


def test_an_error_that_only_the_hints_worker_meets_names_its_line(small, tmp_path, write_mod):
    write_mod(COUNTER.replace("STEP", "1 // 0"))
    scene = small.fight(load_scenario(save(tmp_path, DUEL)), nodes=40).battle_scene
    small.press("f2")
    small.until(lambda: small.scene is scene)
    assert "own.py:11: ZeroDivisionError" in scene.toast_text and scene.asking
