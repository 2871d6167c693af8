"""Simulations of fights with mods."""

import pytest

from game.api import Battle, play
from game.lab.batches import Batch, Matchup, play_batch
from game.lab.reports.summary import result
from game.lab.simulation import MatchupRun
from game.lab.tally import Tally
from game.lab.why.watcher import Watcher
from game.load.scenario import load_scenario
from systems.core.events import Damaged, Spawned
from tests.support.files import save
from tests.support.modded import HATCHLINGS, modded

DUEL = """rules = "highroll"
mods = ["own"]
unit = [{ id = "a", side = "player" }, { id = "b", side = "enemy" }]
"""
FAILING = 'from game.api import Mod\nmod = Mod()\n@mod.on("damaged")\ndef fail(world, event):\n    1 / 0\n'


@pytest.mark.parametrize("rules", HATCHLINGS)
def test_the_units_of_one_template_share_a_row(rules):
    matchup, tally = Matchup.of(modded(rules)), Tally()
    with Battle(matchup.scenario, 1, advance=False) as battle:
        watcher = Watcher(battle, matchup.reader)
        tally.count(play(battle, "normal" if rules == "zobo" else "easy", "easy"), watcher)
        events = battle.events
    spawned = {event.unit for event in events if isinstance(event, Spawned)}
    blows = [e for e in events if isinstance(e, Damaged) and e.unit in spawned and e.amount > 0]
    units = result(MatchupRun(matchup, tally=tally + Tally()))["units"]
    row = units[f"{HATCHLINGS[rules]}:enemy"]
    assert len(units) == len(matchup.scenario.units) + 1
    assert (row["spawned"], row["taken"]) == (len(spawned), -sum(e.hp_change + e.sp_change for e in blows))
    assert row["dealt"] and any(ability["uses"] for ability in row["abilities"].values())


def test_a_worker_that_lacks_a_mod_plays_the_code_that_came_with_its_batch(tmp_path, monkeypatch):
    file = save(tmp_path, FAILING, "own.py")
    monkeypatch.setenv("FIVEFOLD_MODS", str(file))
    matchup = Matchup.of(load_scenario(save(tmp_path, DUEL)))
    monkeypatch.setenv("FIVEFOLD_MODS", "")
    file.unlink()
    (mistake,) = play_batch(Batch(0, matchup, range(1)))
    assert mistake == (str(file), 5, "ZeroDivisionError: division by zero")
