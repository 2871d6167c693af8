"""A simulation as the documented data. The terminal, the CSV and the report are all made from this."""

from collections.abc import Iterator, Mapping, Sequence

from components.grid import DEBRIS, GAPS, STRUCTURE
from components.units import Identity
from game.lab.batches import Players
from game.lab.estimates import paired_score, wilson
from game.lab.readers import HEAT_KINDS, Reader
from game.lab.reports.why import Data as Data
from game.lab.reports.why import spread, why
from game.lab.simulation import MatchupRun, Simulation
from game.lab.skill import skill_verdict
from game.lab.tally import SURVIVING, WHOLE, WINNERS, Sample, Tally
from game.lab.tuning import Tuning
from game.load.building import SIDES
from game.scenario.scenario import Scenario

# With `--skill`: for each variant in turn, each level's trial.
Skills = Sequence[Mapping[str, MatchupRun]]
_BLOCKS = dict.fromkeys(GAPS, "walking") | dict.fromkeys(DEBRIS + STRUCTURE, "all")


def trials_of(simulation: Simulation, players: Players, tuning: Tuning | None = None) -> list[MatchupRun]:
    """Those with a fight to show, in the order of the summary's `variants`."""
    trials = tuning.trials if tuning else simulation.trials
    return [trial for trial in trials if trial.tally.battles and trial.matchup.players == players]


def summary(
    scenario: Scenario,
    players: Players,
    simulation: Simulation,
    tuning: Tuning | None = None,
    skills: Skills = (),
) -> Data:
    def with_skill(trial: MatchupRun) -> Data:
        levels = (each for each in skills if each["normal"].matchup.values == trial.matchup.values)
        return result(trial) | next(({"skill": _skill(each)} for each in levels), {})

    trials = trials_of(simulation, players, tuning)
    verdict = tuning.verdict(len(simulation.seeds)) if tuning else None
    data: Data = {
        "scenario": scenario.name,
        "title": scenario.title,
        "rules": scenario.rules,
        "seed": simulation.seeds[0],
        "player": players.player.name,
        "enemy": players.enemy.name,
        "nodes": players.nodes,
        "finished": simulation.finished and not (verdict and verdict["outcome"] == "unfinished"),
        "battles": sum(trial.tally.battles for trial in trials),
        "wins": {winner: sum(trial.tally.wins[winner] for trial in trials) for winner in WINNERS},
        "decisions": sum(trial.tally.decisions for trial in trials),
        "seconds": round(simulation.seconds, 6),
        "cpu_seconds": round(simulation.cpu_seconds, 6),
    }
    if tuning or any(trial.matchup.values for trial in simulation.trials):
        data["variants"] = [{"values": trial.matchup.values, **with_skill(trial)} for trial in trials]
        return data | ({"tune": verdict} if verdict else {})
    return data | (with_skill(trials[0]) if trials else {})


def result(trial: MatchupRun) -> Data:
    """Of a trial with at least one fight."""
    tally, reader = trial.tally, trial.matchup.reader
    battles, units = tally.battles, dict(_units(trial))
    known = {row: tally.spawns[row].unit if row in tally.spawns else row for row in units}
    data = {
        "battles": battles,
        "wins": {winner: tally.wins[winner] for winner in WINNERS},
        "decisions": tally.decisions,
        "win_rate": _rate(trial.win_rate, wilson(trial.win_rate, battles)),
        "counts_as_win": list(reader.victories),
        "rates": {winner: _share(tally.wins[winner], battles) for winner in WINNERS},
        "distinct": min(battles, tally.distinct.count),
        "distinct_exact": tally.distinct.exact,
        "length": spread(tally.lengths, reader),
        "units": units,
        "fights": {name: _sample(sample) for name, sample in tally.notable().items()},
        **why(tally, reader, known),
    }
    if tally.quarters:
        data["score"] = _rate(*paired_score(tally.quarters))
    if reader.grid:
        data["heat"] = _heat(tally, reader)
    return data


def _skill(trials: Mapping[str, MatchupRun]) -> Data:
    levels = {
        level: {"battles": battles, "win_rate": _rate(trial.win_rate, wilson(trial.win_rate, battles))}
        for level, trial in trials.items()
        if (battles := trial.tally.battles)
    }
    verdict, text = skill_verdict(trials)
    return {"levels": levels, "verdict": verdict, "text": text}


def _rate(rate: float, interval: tuple[float, float]) -> Data:
    return {"rate": round(rate, 4), "low": round(interval[0], 4), "high": round(interval[1], 4)}


def _share(count: int, total: int) -> Data:
    return _rate(count / total, wilson(count / total, total))


def _units(trial: MatchupRun) -> Iterator[tuple[str, Data]]:
    """Spawned units have one row for each template and side. Its figures are their sum in a fight."""
    tally, reader = trial.tally, trial.matchup.reader
    for unit in trial.matchup.scenario.units:
        yield unit.id, _unit(tally, unit, reader.abilities[unit.id])
    for row, event in sorted(tally.spawns.items()):
        reader.add_spawned(event)
        name = event.name.rpartition(" ")[0] if event.template else "Other units"
        who = Identity(row, f"{name} (spawned)", event.side, event.figure, 1)
        data = _unit(tally, who, reader.abilities[event.unit])
        yield row, data | {"spawned": round(sum(data["ends"].values()) / tally.battles, 2)}


def _unit(tally: Tally, unit: Identity, known: Mapping[str, str]) -> Data:
    ends = {state: count for (who, state), count in sorted(tally.ends.items()) if who == unit.id}
    fought = sum(ends.values()) - ends.get("waiting", 0)
    abilities: Data = {key: {"name": name, "uses": 0, "fights": 0} for key, name in known.items()}
    for use in sorted(use for use in tally.uses if use[0] == unit.id):
        entry = abilities.setdefault(use[1], {"name": use[2], "uses": 0, "fights": 0})
        entry["uses"] += tally.uses[use]
        entry["fights"] = max(entry["fights"], tally.used_in[use])
    totals = {"dealt": tally.dealt, "taken": tally.taken, "healed": tally.healed}
    return {
        "name": unit.name,
        "side": unit.side,
        **{key: round(total[unit.id] / tally.battles, 2) for key, total in totals.items()},
        "survival": round(sum(ends.get(state, 0) for state in SURVIVING) / fought, 4) if fought else None,
        "ends": ends,
        "abilities": abilities,
        "never_used": [key for key, ability in abilities.items() if not ability["uses"]],
    }


def _sample(sample: Sample) -> Data:
    return {
        "seed": sample.seed,
        "swapped": sample.swapped,
        "winner": sample.winner,
        "length": sample.rounds,
        "margin": sample.margin / WHOLE,
    }


def _heat(tally: Tally, reader: Reader) -> Data:
    def counts(kind: str, side: str) -> list[list[int]]:
        return [
            [tally.heat[kind, side, (x, y)] for x in range(len(row))] for y, row in enumerate(reader.grid)
        ]

    drawn = set("".join(reader.grid))
    # A tile whose sign another has taken is marked otherwise, and is never on the map at the start.
    tiles = {
        tile.sign: {"id": tile.id, "name": tile.name, "blocks": _BLOCKS.get(tile.ground, "nothing")}
        for tile in reader.tiles
        if tile.sign in drawn and tile.mark == tile.sign
    }
    maps = {kind: {side: counts(kind, side) for side in SIDES} for kind in HEAT_KINDS}
    return {"map": list(reader.grid), "tiles": tiles, **maps}
