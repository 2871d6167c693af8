"""Checks that nobody falls before their next turn without having been marked, off the grid.

    python -m tests.stress.falls [FIGHT...] [--battles N] [--seed N]

Heroes are marked as the window marks them, for each order that their side gives. They often pass, and then
the marks from before must still hold, until the hero's own turn.
"""

import argparse
from collections import Counter
from random import Random

from game.ai.danger.search import DangerSearch
from game.api import Battle, load_scenario, make_bot
from game.load.shipped import listings
from systems.core.events import BarsChanged

PASSES = 0.3


def dangers(battle, order="", units=None):
    with battle.view("player").sandbox() as sandbox:
        start, found = sandbox.state(), {}
        for unit in units or [unit.id for unit in battle.observe(None).standing("player")]:
            search = DangerSearch(sandbox, start, unit).run(order)
            try:
                while True:
                    next(search)
            except StopIteration as done:
                found[unit] = done.value
        return found


def check(scenario, seed, tally):
    """Yields each hero who fell unmarked. Marks are worked out only for a fall, by going back to them."""
    rng, rules = Random(seed), scenario.rules
    hero, monster = make_bot(rules, "casual", seed), make_bot(rules, rng.choice(("normal", "random")), seed)
    marked_at = {}
    with Battle(scenario, seed) as battle, Battle(scenario, seed) as earlier:
        while asked := battle.pending:
            order, seen = "", len(battle.events)
            if asked.side == "enemy":
                order = monster(battle.view("enemy"))
            elif asked.side == "player":
                order = "" if rng.random() < PASSES else hero(battle.view("player"))
                moment = battle.snapshot(), order
                for unit in battle.observe(None).standing("player"):
                    if order or unit.id == asked.unit or unit.id not in marked_at:
                        marked_at[unit.id] = moment
            battle.submit(order)
            for event in battle.events[seen:]:
                if isinstance(event, BarsChanged) and event.hp == 0 and event.unit in marked_at:
                    snapshot, given = marked_at.pop(event.unit)
                    earlier.restore(snapshot)
                    tally["falls"] += 1
                    if not dangers(earlier, given, [event.unit])[event.unit].falls:
                        yield f"{scenario.name}, seed {seed}: {event.unit} fell unmarked, to {event.label}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.stress.falls", description=__doc__.splitlines()[0])
    parser.add_argument("fights", nargs="*", metavar="FIGHT", help="by default, all that are off the grid")
    parser.add_argument("--battles", type=int, default=20, metavar="N", help="for each fight")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first seed")
    asked, tally = parser.parse_args(), Counter()
    for name in asked.fights or [each.name for each in listings() if each.rules != "zobo"]:
        scenario = load_scenario(name)
        for seed in range(asked.seed, asked.seed + asked.battles):
            for fault in check(scenario, seed, tally):
                tally["unmarked"] += 1
                print(fault, flush=True)
    print(f"{tally['falls']} falls, {tally['unmarked']} unmarked")
    return 1 if tally["unmarked"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
