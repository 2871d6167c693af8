"""Mods, through nothing but `game.api` and the command line."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from game import api
from game.api import Battle, ScenarioError, add_mod_files, load_scenario, play, replay, save_recording
from tests.support.files import fivefold, write

ROOT = Path(__file__).parents[2]
TALLY = '''
    """Counts each unit's turns. A queen calls a drone on her second."""
    from dataclasses import field
    from game.api import Mod, Processor, acting, key, spawn

    mod = Mod()

    @mod.component(only_if_set=True)
    class Queen:
        calls: str = key(description="Whom she calls", names="template")

    @mod.component
    class Tally:
        turns: int = 0
        history: list = field(default_factory=list)

    mod.badge(Tally, "turns")

    @mod.processor(after="turn-end")
    class CountTurns(Processor):
        def process(self, world):
            for entity in acting(world):
                if not world.has_component(entity, Tally):
                    world.add_component(entity, Tally())
                tally = world.component_for_entity(entity, Tally)
                tally.history.append("a turn")
                tally.turns = len(tally.history)
                if tally.turns == 2 and world.has_component(entity, Queen):
                    spawn(world, world.remove_component(entity, Queen).calls, near=entity)
'''
KINDS = {
    "zobo": "monster",
    "rows": "monster",
    "highroll": "fighter",
    "finisher": "fighter",
    "tempo": "creature",
}


def fight(folder, rules="zobo", mods="tally", top="", hero="", foe='calls = "drone"'):
    sturdy = "fortitude = 900" if rules == "zobo" else "hp = 900"
    if rules == "tempo":
        sturdy += '\nmoves = [{ id = "jab", power = 40 }]'
    text = f'rules = "{rules}"\nmods = ["{mods}"]\nmax_rounds = 5\n{top}\n[{KINDS[rules]}.drone]\nhp = 700\n'
    text += f'[[unit]]\nid = "ada"\nside = "player"\n{sturdy}\n{hero}\n'
    return write(folder / "fight.toml", f'{text}[[unit]]\nid = "queen"\nside = "enemy"\nhp = 800\n{foe}\n')


@pytest.fixture
def tally(own_user_folder):
    return write(own_user_folder / "mods" / "tally.py", TALLY)


def pass_until(battle, is_there):
    while not is_there(battle.result()["units"]):
        battle.submit("")
    return battle


def command(*arguments, cwd=ROOT):
    line = [sys.executable, "-m", "tools.cli", *map(str, arguments)]
    return subprocess.run(line, cwd=cwd, capture_output=True, text=True, encoding="utf-8")


@pytest.mark.parametrize("rules", KINDS)
def test_a_mod_adds_a_component_and_spawns_a_unit_through_rewinds_branches_and_replays(
    rules, tally, tmp_path
):
    battle = Battle(load_scenario(fight(tmp_path, rules)), seed=3)
    start = battle.snapshot()
    assert "turns" not in battle.result()["units"]["queen"]

    pass_until(battle, lambda units: "drone-1" in units)
    spawned, then = battle.snapshot(), battle.result()
    assert (then["units"]["queen"]["turns"], then["units"]["drone-1"]["hp"]) == (2, 700)
    assert battle.view("player").state["units"]["queen"]["turns"] == 2
    with battle.view("player").sandbox() as trial:
        assert trial.result()["units"] == then["units"]

    first = play(battle, "normal", "normal").result()
    assert first["units"]["drone-1"]["turns"] >= 2
    assert any(answer.unit == "drone-1" for answer in battle.answers)

    battle.restore(start)
    assert list(battle.result()["units"]) == ["ada", "queen"]
    assert "turns" not in battle.result()["units"]["queen"]
    assert pass_until(battle, lambda units: "drone-1" in units).result() == then

    other = Battle(battle.scenario)
    other.restore(spawned)
    assert play(other, "normal", "normal").result() == first
    battle.restore(spawned)
    branch = play(battle, "random", "easy").result()
    assert branch["events"] != first["events"]

    save_recording(battle, tmp_path / "branch.json")
    (tmp_path / "fight.toml").unlink()
    assert replay(tmp_path / "branch.json").result() == branch


@pytest.mark.parametrize("rules", KINDS)
def test_hard_plays_a_fight_in_which_units_are_spawned(rules, tally, tmp_path):
    battle = Battle(load_scenario(fight(tmp_path, rules)), seed=1)
    bots = [api.make_bot(rules, "hard", 1, nodes=20) for _ in range(2)]
    assert "drone-1" in play(battle, *bots).result()["units"]


def test_a_mod_beside_the_fight_is_never_run(tmp_path):
    write(tmp_path / "tally.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    write(tmp_path / "mods" / "tally.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    for name in ("tally", "./tally.py", "mods/tally", (tmp_path / "tally.py").as_posix(), "os"):
        with pytest.raises(ScenarioError, match=r"fight.toml:2: the mod '.*' is not installed"):
            load_scenario(fight(tmp_path, mods=name))
    assert not (tmp_path / "ran").exists()


def test_a_recording_whose_mod_is_missing_names_it_and_is_still_shown(tally, tmp_path, capsys):
    assert fivefold(capsys, "run", fight(tmp_path), "--record", tmp_path / "r.json").status == 0
    whole = fivefold(capsys, "replay", tmp_path / "r.json", "--log").out
    tally.unlink()
    shown = command("replay", tmp_path / "r.json", "--log")
    assert "Drone 1 arrives" in whole and shown.stdout == whole
    assert "the mod 'tally' is not installed" in shown.stderr
    verified = fivefold(capsys, "replay", tmp_path / "r.json", "--json")
    assert (verified.status, verified.out) == (2, "") and "'tally'" in verified.err


def test_a_mod_is_read_again_when_its_file_changes(tally, tmp_path):
    path = fight(tmp_path)
    assert "drone-1" in play(Battle(load_scenario(path))).result()["units"]
    write(tally, TALLY.replace("== 2", "== 99"))
    assert "drone-1" not in play(Battle(load_scenario(path))).result()["units"]


def test_a_package_offers_a_mod_through_an_entry_point(tmp_path, monkeypatch):
    write(tmp_path / "site" / "hive.py", TALLY)
    write(tmp_path / "site" / "hive-1.dist-info" / "METADATA", "Name: hive\nVersion: 1\n")
    write(tmp_path / "site" / "hive-1.dist-info" / "entry_points.txt", "[fivefold.mods]\ntally = hive\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    assert "drone-1" in json.loads(command("run", fight(tmp_path), "--json").stdout)["units"]


def test_the_starter_is_short_and_its_key_is_swept_on_workers(tmp_path, capsys):
    mod = tmp_path / "my_mod.py"
    assert fivefold(capsys, "new", "mod", mod).status == 0 and len(mod.read_text("utf-8").splitlines()) < 40
    path = fight(tmp_path, "rows", "my_mod", foe="")
    ran = command(
        "sim", path, "--mod", mod, "--vary", "queen.fangs=0,9", "--battles", 4, "--workers", 2, "--json"
    )
    assert ran.returncode == 0, ran.stderr
    none, much = json.loads(ran.stdout)["variants"]
    assert (none["values"], much["values"]) == ({"queen.fangs": 0}, {"queen.fangs": 9})
    assert much["units"]["ada"]["taken"] > none["units"]["ada"]["taken"]


@pytest.mark.parametrize(
    ("keys", "mistake"),
    [
        (
            {"hero": "heat_maks = 3"},
            r":11: unit 'ada': heat_maks is not a known key; did you mean 'heat_max'",
        ),
        ({"hero": "heat_max = 0"}, "heat_max is 0, under the limit; use 1 or more"),
        ({"top": "options.cooling = true"}, "options.cooling must be a whole number"),
        ({"hero": 'skills.s.effects = [{ do = "vnet" }]'}, "did you mean 'vent'"),
        ({"hero": 'skills.s.effects = [{ do = "vent", amount = "x" }]'}, "amount"),
        ({"mods": "nests", "foe": 'hatches = "dron"'}, "is no catalog's .*did you mean 'drone'"),
        ({"mods": "ice", "rules": "rows"}, "the mod 'ice' is only for zobo"),
        ({"mods": "haet"}, "did you mean 'heat'"),
        ({"mods": "ice", "hero": "heat_max = 3"}, "heat_max is not a known key"),
    ],
)
def test_a_mods_keys_are_checked(keys, mistake, tmp_path):
    with pytest.raises(ScenarioError, match=mistake):
        load_scenario(fight(tmp_path, **{"mods": "heat", "foe": "", **keys}))


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("mod = Mod()", "mod = Mod(", r"tally.py:6: SyntaxError"),
        ("mod = Mod()", "mod = Mod(); raise SystemExit(3)", r"tally.py:6: SystemExit: 3"),
        ('Tally, "turns"', 'Tally, "turn"', r"tally.py:17: .*no field 'turn'; did you mean 'turns'"),
        ('"turn-end"', '"turn-ends"', r"tally.py: .*CountTurns asks for .*did you mean 'turn-end'"),
        ("calls: str", "hp: str", r"tally.py: .*Queen has the key `hp`, which is taken"),
    ],
)
def test_a_mod_that_cannot_load_names_its_file_and_line(old, new, mistake, tally, tmp_path):
    write(tally, TALLY.replace(old, new))
    with pytest.raises(ScenarioError, match=mistake):
        load_scenario(fight(tmp_path))


def test_an_error_in_mid_fight_names_the_line_and_changes_nothing(tally, tmp_path):
    write(tally, TALLY.replace("len(tally.history)", "2 // (2 - len(tally.history)) - 1"))
    battle = pass_until(Battle(load_scenario(fight(tmp_path))), lambda units: "turns" in units["ada"])
    battle.submit("")
    before, asked = battle.result(), battle.pending
    with pytest.raises(ScenarioError, match=r"tally.py:27: ZeroDivisionError"):
        battle.submit("Move Down")
    assert (battle.result(), battle.pending) == (before, asked)
    save_recording(battle, tmp_path / "r.json")
    assert replay(tmp_path / "r.json").result() == before


@pytest.mark.parametrize("level", ["random", "normal", "hard"])
def test_a_run_that_a_mod_stops_is_recorded_as_far_as_it_went(level, tally, tmp_path, capsys):
    write(tally, TALLY.replace("len(tally.history)", "2 // (4 - len(tally.history))"))
    flags = "--player", level, "--nodes", 20, "--record", tmp_path / "r.json"
    done = fivefold(capsys, "run", fight(tmp_path), *flags)
    assert done.status and "tally.py:27: ZeroDivisionError" in done.err
    assert replay(tmp_path / "r.json").answers


def test_listeners_that_answer_each_other_for_ever_are_stopped(tmp_path):
    endless = """
        from game.api import Mod, entity_of, say
        mod = Mod()
        mod.on("triggered", "turn-began")(lambda world, event: say(world, entity_of(world, "ada"), "Again"))
    """
    add_mod_files([write(tmp_path / "elsewhere" / "echo.py", endless)])
    with pytest.raises(ScenarioError, match="the mod 'echo' makes over"):
        Battle(load_scenario(fight(tmp_path, mods="echo", foe="")))


@pytest.mark.parametrize("rules", KINDS)
def test_a_deleted_unit_leaves_the_fight_and_stays_in_the_result(rules, tmp_path):
    banish = """
        from game.api import Mod, Processor, entity_of
        mod = Mod()
        @mod.processor(after="turn-end")
        class Banish(Processor):
            def process(self, world):
                world.delete_entity(entity_of(world, "queen"))
    """
    add_mod_files([write(tmp_path / "banish.py", banish)])
    result = play(Battle(load_scenario(fight(tmp_path, rules, "banish", foe="")))).result()
    assert (result["winner"], result["units"]["queen"]["state"]) == ("player", "dead")


def test_what_is_done_through_esper_itself_is_rewound_too():
    import esper

    @dataclass
    class Curse:
        words: list = field(default_factory=list)

    battle = Battle(load_scenario("even-zobo"))
    clean = battle.snapshot()
    hero, _ = min(esper.get_component(api.Health), key=lambda pair: pair[0])
    esper.add_component(hero, Curse(["one"]))
    cursed = battle.snapshot()
    esper.component_for_entity(hero, Curse).words.append("two")
    stone = esper.create_entity(Curse())
    battle.restore(cursed)
    assert (esper.get_component(Curse), esper.entity_exists(stone)) == ([(hero, Curse(["one"]))], False)
    battle.restore(clean)
    assert esper.get_component(Curse) == []
    battle.restore(cursed)
    assert esper.component_for_entity(hero, Curse) == Curse(["one"])


@pytest.mark.parametrize("path", [*sorted(ROOT.glob("assets/mods/*.py")), ROOT / "assets/starters/mod.py"])
def test_the_examples_import_only_public_names(path):
    text = path.read_text("utf-8")
    assert re.findall(r"^(?:from|import) (\S+)", text, re.MULTILINE) == ["game.api"]
    names = re.search(r"from game.api import (\([^)]*|.*)", text)[1]
    assert set(re.findall(r"\w+", names)) <= set(api.__all__)


@pytest.mark.parametrize("rules", KINDS)
def test_a_unit_spawned_as_the_last_foe_falls_keeps_the_fight_going(rules, tmp_path):
    split = """
        from game.api import Damage, Mod, Processor, apply, entity_of, spawn
        mod = Mod()
        @mod.processor(after="round-start")
        class Smite(Processor):
            def process(self, world):
                apply(world, Damage(9999), entity_of(world, "queen"))
        @mod.on("fell", "dazed")
        def split(world, event):
            spawn(world, "drone", near=entity_of(world, event.unit))
    """
    add_mod_files([write(tmp_path / "split.py", split)])
    battle = Battle(load_scenario(fight(tmp_path, rules, "split", top='spawns = ["drone"]', foe="")))
    units = battle.result()["units"]
    assert (battle.winner, units["queen"]["hp"], units["drone-1"]["state"]) == (None, 0, "ok")
    assert "drone-1" in {answer.unit for answer in play(battle, "random", "random").answers}


@pytest.mark.parametrize("rules", KINDS)
def test_a_unit_made_of_copied_components_acts(rules, tmp_path):
    twin = """
        import copy, esper
        from game.api import Identity, Mod, Processor, entity_of
        mod = Mod()
        @mod.processor(after="round-start")
        class Twin(Processor):
            def process(self, world):
                if len(world.get_component(Identity)) == 2:
                    parts = map(copy.copy, esper.components_for_entity(entity_of(world, "queen")))
                    who = Identity("twin", "Twin", "enemy", "wickling", 1)
                    esper.create_entity(*[who if isinstance(part, Identity) else part for part in parts])
    """
    add_mod_files([write(tmp_path / "twin.py", twin)])
    battle = play(Battle(load_scenario(fight(tmp_path, rules, "twin", foe=""))), "random", "random")
    assert "twin" in {answer.unit for answer in battle.answers}
