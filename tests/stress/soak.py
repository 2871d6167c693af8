"""Random fights by the thousand, with the contract's invariants checked after every tick.

    python -m tests.stress.soak --fights 10000 [--only rows+sanity] [--first SEED]

A seed picks both the dice and the line-up: some of the contract fight's units, perhaps with a guest from the
shipped catalogs, under any initiative.
"""

import argparse
import time
import traceback
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import get_args

from components.turn_order import Method
from game.battle import Battle
from game.errors import ScenarioError
from game.load.catalog import shipped
from game.load.scenario import load_document
from game.match import answer_with, bots_for
from game.registry import rule_format, rule_names
from tests.contract.fights import MIXES, RICH, TURN_BASED, Fight

CONFIGURATIONS = {fight.name: fight for fight in (*map(Fight, rule_names()), *MIXES, *RICH)}
LINE_UPS = 250
DRAWS = 10
ROUND_LIMIT = 12
# Far more than twelve rounds can take.
MAX_TICKS = 5000
# Coprime with LINE_UPS, so that every line-up has fights with typed dice.
TYPED_EVERY = 11
FAULTS_SHOWN = 3


def _guest(rules, place, rng):
    """A shipped unit in the place of one of the contract's."""
    kind, _ = rule_format(rules).units[place["side"]]
    entries = {key: entry for file in shipped(rules) for key, entry in file.get(kind, {}).items()}
    if "at" in place:
        # The room has no space for a larger body, and nobody for a guest to summon.
        entries = {key: e for key, e in entries.items() if "size" not in e and "summon" not in repr(e)}
    kept = {key: place[key] for key in ("id", "side", "at", "hp") if key in place}
    return kept | {"from": rng.choice(sorted(entries))}


@lru_cache(LINE_UPS)
def line_up(fight, number):
    rng = Random(f"{fight.name} {number}")
    # A draw is refused if it leaves out a unit whose ability another names.
    for _ in range(DRAWS):
        with suppress(ScenarioError):
            return _draw(fight, rng)
    return _draw(fight, rng)


def _shuffled(document, fight, rng):
    """Its rules name its units, so they all stay. The map, the house rules and the monsters' HP vary."""
    signs = [tile["sign"] for file in (*shipped("zobo"), document) for tile in file.get("tile", {}).values()]
    rows = [list(row) for row in document["map"].split()]
    taken = {(x + dx, y) for unit in document["unit"] for x, y in [unit["at"]] for dx in (0, 1)}
    for _ in range(rng.randint(0, 20)):
        if (at := (rng.randrange(len(rows[0])), rng.randrange(len(rows)))) not in taken:
            rows[at[1]][at[0]] = rng.choice(signs)
    document["map"] = ["".join(row) for row in rows]
    document["options"] |= {key: rng.randint(1, 7) for key in ("stack", "max_moves", "max_attacks")}
    document["win"] = rng.sample(document["win"], rng.randint(0, 4))
    for unit in document["unit"]:
        if "hp" in unit:
            unit["hp"] = rng.randint(1, unit["hp"])
    return load_document(document, fight.rules, fight.name)


def _draw(fight, rng):
    document = fight.document()
    if fight.rich:
        return _shuffled(document, fight, rng)
    units = [unit for unit in document["unit"] if unit.get("summoned")]
    for side in ("player", "enemy"):
        own = [unit for unit in document["unit"] if unit["side"] == side and not unit.get("summoned")]
        lead = rng.choice([unit for unit in own if "arrives" not in unit])
        for unit in own:
            if unit is lead or rng.random() < 0.5:
                units.append(_guest(fight.rules, unit, rng) if rng.random() < 0.25 else unit)
    for unit in units:
        # Random blows seldom land on the grid, so its monsters are made frail.
        if "at" in unit:
            unit["hp"] = rng.randint(1, unit["hp"] // 3)
    document |= {"unit": units, "max_rounds": ROUND_LIMIT}
    if fight.rules in TURN_BASED:
        document["initiative"] = rng.choice(get_args(Method))
    return load_document(document, fight.rules, fight.name)


def _at_the_limit(battle):
    """A draw is otherwise both sides falling together."""
    return battle.winner == "draw" and "ok" in battle.states().values()


@dataclass
class Tally:
    ticks: int = 0
    endings: Counter = field(default_factory=Counter)
    reached: set = field(default_factory=set)
    # Tracebacks by seed.
    faults: dict = field(default_factory=dict)

    def missed(self, fight):
        return sorted(fight.events - self.reached)


def _play(fight, seed, tally):
    check = fight.own.check_invariants
    with Battle(line_up(fight, seed % LINE_UPS), seed, typed_dice=not seed % TYPED_EVERY) as battle:
        bots, before = bots_for(battle, "random", "random"), battle.observe(None)
        for _ in range(MAX_TICKS):
            if battle.winner:
                break
            if not battle.tick():
                answer_with(battle, bots, advance=False)
            now = battle.observe(None)
            check(battle, before, now)
            before = now
            tally.ticks += 1
        assert battle.winner, f"no end in {MAX_TICKS} ticks"
        assert battle.pending is None
        assert [event.winner for event in battle.events if hasattr(event, "winner")] == [battle.winner]
        tally.endings["round limit" if _at_the_limit(battle) else battle.winner] += 1
        tally.reached.update(kind.__struct_config__.tag for kind in set(map(type, battle.events)))


def soak(fight, seeds):
    tally = Tally()
    for seed in seeds:
        try:
            _play(fight, seed, tally)
        except Exception:
            tally.faults[seed] = traceback.format_exc(limit=-3)
    return tally


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.stress.soak", description=__doc__.splitlines()[0])
    parser.add_argument("--fights", type=int, default=10_000, help="for each rule set and each mix")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first seed")
    parser.add_argument("--only", choices=CONFIGURATIONS, action="append", metavar="NAME")
    asked = parser.parse_args()
    faults = 0
    for name in asked.only or CONFIGURATIONS:
        fight, began = CONFIGURATIONS[name], time.process_time()
        tally = soak(fight, range(asked.first, asked.first + asked.fights))
        endings = ", ".join(f"{ending} {count}" for ending, count in sorted(tally.endings.items()))
        missed = ", ".join(tally.missed(fight)) or "nothing"
        print(
            f"{name}: {asked.fights} fights, {len(tally.faults)} faults, {tally.ticks} ticks; {endings}; "
            f"missed {missed}; {time.process_time() - began:.1f} s",
            flush=True,
        )
        for seed, fault in list(tally.faults.items())[:FAULTS_SHOWN]:
            print(f"seed {seed}: {fault}", flush=True)
        faults += len(tally.faults)
    return 1 if faults else 0


if __name__ == "__main__":
    raise SystemExit(main())
