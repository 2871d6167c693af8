"""Each rule set's even fight, with the example mods in it."""

import tomllib
from functools import cache

from game.api import Battle
from game.load.scenario import load_document
from game.load.shipped import shipped_files
from game.match import answer_with, bots_for
from game.ui.battle.scene.battle import BattleScene
from game.ui.fight import Fight

HATCHLINGS = {
    "zobo": "wickling",
    "rows": "wickling",
    "highroll": "oro",
    "finisher": "jory",
    "tempo": "tickhare",
}


@cache
def modded(rules, name="", sides=("enemy",)):
    """Everyone has Heat, and the first unit of each of `sides` lays an egg every turn."""
    name = name or f"even-{rules}"
    document = tomllib.loads(shipped_files()[name].read_text("utf-8"))
    for side in sides:
        nest = next(unit for unit in document["unit"] if unit["side"] == side)
        nest |= {"hatches": HATCHLINGS[rules], "lays_every": 1}
    return load_document({**document, "mods": ["heat", "nests"]}, name, f"{name}.toml")


def hatched(rules, name="", count=2, **options):
    """The player's first turn after so many units have been spawned."""

    def run(window):
        scenario = modded(rules, name)
        scene = BattleScene(window.app, Fight(scenario, 1, **options))
        with Battle(scenario, 1) as battle:
            bots = bots_for(battle)
            while len(battle.names) < len(scenario.names) + count:
                answer_with(battle, bots)
            scene.tree.branch.play_these(battle.answers)
        window.app.show(scene)
        scene.seek(len(scene.tree.branch.events), paused=False)
        window.wait()

    return run
