"""How fast the rules and the AI play, for `fivefold bench`."""

import statistics
import time
from importlib.resources import as_file
from itertools import product
from math import ceil, sqrt
from typing import Any

import assets
from components.units import Identity, Side
from game.ai.bots import make_bot
from game.battle import Battle, View
from game.lab.batches import Matchup, Players, unscripted
from game.lab.contenders import Contender
from game.lab.simulation import Simulation
from game.load.scenario import load_document, load_scenario
from game.match import answer_with, bots_for, play
from game.platform.executor import Executor, InProcess, Workers
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import plain

RUNS = 5
_HIGH_HP = 20_000


def _simulated(scenario: Scenario, level: str, seeds: range, executor: Executor) -> Simulation:
    players = Players(Contender(level), Contender(level))
    with Simulation([Matchup.of(scenario, players)], seeds, executor) as simulation:
        while not simulation.finished:
            simulation.poll(1)
    return simulation


def random_turns_per_second(scenario: Scenario, battles: int = 40, runs: int = RUNS) -> float:
    """As `fivefold sim --workers 1` plays and counts them."""
    done = (
        _simulated(scenario, "random", range(n * battles, (n + 1) * battles), InProcess())
        for n in range(runs)
    )
    return statistics.median(each.trials[0].tally.decisions / each.seconds for each in done)


def normal_fights_per_second(scenario: Scenario, battles: int = 100) -> float:
    """Whole fights on one core, each with a seed of its own."""
    started = time.process_time()
    for seed in range(battles):
        with Battle(scenario, seed) as battle:
            play(battle, "normal", "normal")
    # Some systems' clocks tick only 64 times a second.
    return battles / max(time.process_time() - started, 0.001)


def seconds_for_normal_runs(scenario: Scenario, battles: int = 500) -> float:
    """On two workers, with their start."""
    started = time.perf_counter()
    _simulated(scenario, "normal", range(battles), Workers(2))
    return time.perf_counter() - started


def hard_decision_seconds(scenario: Scenario, decisions: int = 40, nodes: int | None = None) -> list[float]:
    """The sorted times of that many `hard` decisions, playing each side in turn against `normal`."""
    times: list[float] = []
    seed = 0
    while len(times) < decisions:
        bot = make_bot(scenario.rules, "hard", seed, nodes)

        def timed(view: View) -> str:
            started = time.perf_counter()
            order = bot(view)  # noqa: B023 (called only in this round of the loop)
            times.append(time.perf_counter() - started)
            return order

        with Battle(scenario, seed) as battle:
            play(battle, *((timed, "normal") if seed % 2 else ("normal", timed)))
        seed += 1
    return sorted(times)


def slowest_hard_seconds(scenario: Scenario, decisions: int = 2, nodes: int | None = None) -> float:
    """Of each side's first turns, when the fight is at its largest. `normal` gives the other answers."""
    hard = make_bot(scenario.rules, "hard", 0, nodes)
    times: dict[Side, list[float]] = {"player": [], "enemy": []}
    with Battle(scenario, 0) as battle:
        bots = bots_for(battle)
        while (decision := battle.pending) and min(map(len, times.values())) < decisions:
            if decision.side and decision.kind == "turn" and len(times[decision.side]) < decisions:
                started = time.process_time()
                order = hard(battle.view(decision.side))
                times[decision.side].append(time.process_time() - started)
                battle.submit(order)
            else:
                answer_with(battle, bots)
    return max(times["player"] + times["enemy"])


def _repeated(document: dict[str, Any], across: int, down: int) -> dict[str, Any]:
    """A fight with its units, and any map, repeated across and down."""
    rows, units = document.get("map", "").split(), []
    for x, y, unit in product(range(across), range(down), document["unit"]):
        units.append(unit | {"id": f"{unit['id']}-{x}-{y}"})
        if rows:
            units[-1]["at"] = [unit["at"][0] + x * len(rows[0]), unit["at"][1] + y * len(rows)]
    whole_map = {"map": "\n".join([row * across for row in rows] * down)} if rows else {}
    return document | whole_map | {"unit": units}


def crowd(scenario: Scenario, units: int) -> Scenario:
    """A fight repeated until it has so many units."""
    document = unscripted(scenario)
    side = ceil(sqrt(units / len(document["unit"])))
    document = _repeated(document, side, side)
    return load_document(document | {"unit": document["unit"][:units]}, "crowd", "crowd")


def skirmish(copies: tuple[int, int] = (1, 1)) -> Scenario:
    """The benchmark's grid fight, repeated across and down one map."""
    with as_file(assets.asset("benchmarks", "skirmish.toml")) as path:
        document = plain(load_scenario(path).portable())
    return load_document(_repeated(document, *copies), "skirmish", "skirmish")


def _scripted_turn(battle: Battle, advance: bool) -> None:
    scripts = battle.scenario.scripts
    for _ in scripts:
        assert battle.pending
        battle.submit(scripts[battle.pending.unit][0], advance=advance)


def restores_per_second(turns: int = 2000, runs: int = RUNS) -> float:
    battle = Battle(skirmish())
    start, rates = battle.snapshot(), []
    for _ in range(runs):
        started = time.perf_counter()
        for _ in range(turns):
            battle.restore(start)
            _scripted_turn(battle, advance=True)
        rates.append(turns / (time.perf_counter() - started))
    return statistics.median(rates)


def step_seconds(copies: tuple[int, int], turns: int = 200) -> float:
    """The median cost of the skirmish's turn, once its orders are in, over its steps."""
    with Battle(skirmish(copies)) as battle:
        _scripted_turn(battle, advance=False)
        start, times = battle.snapshot(), []
        for _ in range(turns):
            battle.restore(start)
            started = time.perf_counter()
            battle.advance()
            times.append(time.perf_counter() - started)
        return statistics.median(times) / int(battle.result()["steps"][0])


def long_fight(scenario: Scenario, turns: int = 100) -> Battle:
    """Played to a draw at random, with too much HP for anyone to fall."""
    document = unscripted(scenario)
    document["max_rounds"] = turns
    document.get("options", {}).pop("max_rounds", None)
    battle = Battle(load_document(document, scenario.name, scenario.name), 0)
    bots = bots_for(battle, "random", "random")
    while decision := battle.pending:
        for parts, values in battle.entities() if decision.opens_turn else ():
            unit = next((part.id for part in parts if isinstance(part, Identity)), "")
            for value in values:
                if value.name == "max-hp" and value.component.maximum < _HIGH_HP:
                    battle.edit(unit, f"max-hp {_HIGH_HP}")
                    battle.edit(unit, f"hp {_HIGH_HP}")
                elif value.name == "sp" and value.component.sp < value.most:
                    battle.edit(unit, f"sp {value.most}")
        answer_with(battle, bots)
    return battle
