"""The unit of work: some seeds of one matchup. It is plain data, so that any process can play it."""

import threading
import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from msgspec import json

from game.battle import Battle, Snapshot
from game.errors import Mistake, ScenarioError
from game.lab.contenders import Contender
from game.lab.mod_code import ModCode, code_of, in_original, install
from game.lab.readers import Reader
from game.lab.readers.table import reader_for
from game.lab.tally import Tally
from game.lab.why.watcher import Watcher
from game.load.scenario import load_document
from game.match import less_garbage_collection, play
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import plain

NORMAL = Contender("normal")
# esper's worlds are global, and a cluster's worker may have several threads.
_ONE_AT_A_TIME = threading.Lock()


def unscripted(scenario: Scenario) -> dict[str, Any]:
    """A fight's document for the AI to play. Scripts go, and with them the dice that were forced for them.

    A puzzle loses only its solution.
    """
    document: dict[str, Any] = plain(scenario.portable())
    if scenario.is_puzzle:
        document["max_rounds"] = scenario.header.last_round
        for unit, identity in zip(document["unit"], scenario.units, strict=True):
            if identity.id in scenario.heroes:
                unit.pop("script", None)
    elif scenario.scripts:
        document.pop("rolls", None)
        for unit in document["unit"]:
            unit.pop("script", None)
    return document


@dataclass(frozen=True)
class Players:
    player: Contender = NORMAL
    enemy: Contender = NORMAL
    nodes: int | None = None
    both_sides: bool = False


@dataclass(frozen=True)
class Matchup:
    name: str
    document: bytes
    players: Players
    # The fields that were changed to make it, as the user wrote them.
    values: dict[str, Any] = field(default_factory=dict)
    mods: tuple[ModCode, ...] = ()

    @staticmethod
    def of(
        scenario: Scenario, players: Players | None = None, values: dict[str, Any] | None = None
    ) -> "Matchup":
        document, mods = json.encode(unscripted(scenario)), tuple(map(code_of, scenario.mods))
        return Matchup(scenario.name, document, players or Players(), values or {}, mods)

    @property
    def scenario(self) -> Scenario:
        return _loaded(self.name, self.document, self.mods)[0]

    @property
    def reader(self) -> Reader:
        return _loaded(self.name, self.document, self.mods)[1]

    def fight(self, seed: int, swapped: bool = False) -> Battle:
        battle = Battle(self.scenario, seed)
        try:
            return self.play_out(battle, swapped)
        except BaseException:
            battle.close()
            raise

    def play_out(self, battle: Battle, swapped: bool) -> Battle:
        who = self.players
        player, enemy = (who.enemy, who.player) if swapped else (who.player, who.enemy)
        return play(battle, player.bot(battle, who.nodes), enemy.bot(battle, who.nodes))


@lru_cache(maxsize=64)
def _loaded(name: str, document: bytes, mods: tuple[ModCode, ...]) -> tuple[Scenario, Reader]:
    """`mods` is there for the cache, as other code makes another scenario."""
    scenario = load_document(json.decode(document), name, name)
    return scenario, reader_for(scenario)


def values_text(values: dict[str, Any]) -> str:
    return ", ".join(f"{name}={written(value)}" for name, value in values.items())


def written(value: Any) -> str:
    return value if isinstance(value, str) else json.encode(value).decode()


@dataclass(frozen=True)
class Batch:
    # Which of a simulation's matchups it belongs to.
    index: int
    matchup: Matchup
    seeds: range

    def __str__(self) -> str:
        first, last = self.seeds[0], self.seeds[-1]
        seeds = f"seed {first}" if first == last else f"seeds {first} to {last}"
        return f"{seeds} with {values_text(self.matchup.values)}" if self.matchup.values else seeds


@dataclass(frozen=True)
class Played:
    index: int
    seeds: int
    tally: Tally
    seconds: float
    cpu_seconds: float


def play_batch(batch: Batch) -> Played | list[Mistake]:
    """A failure is returned as plain values, which any transport can carry."""
    matchup, tally, seed = batch.matchup, Tally(), batch.seeds[0]
    with _ONE_AT_A_TIME, less_garbage_collection():
        try:
            install(matchup.mods)
            reader = matchup.reader
            started, cpu = time.perf_counter(), time.thread_time()
            # A restore costs a tenth of a new world.
            with Battle(matchup.scenario, advance=False) as battle:
                start, watcher = battle.snapshot(), Watcher(battle, reader)
                for seed in batch.seeds:
                    _play_seed(matchup, battle, watcher, start, seed, tally)
        except ScenarioError as error:
            mistakes = [in_original(mistake, matchup.mods) for mistake in error.mistakes]
        except Exception as error:
            problem = f"seed {seed}: a fault in Fivefold stopped the fight: {type(error).__name__}: {error}"
            mistakes = [Mistake(matchup.name, None, problem)]
        else:
            spent = time.perf_counter() - started, time.thread_time() - cpu
            return Played(batch.index, len(batch.seeds), tally, *spent)
    suffix = f" (with {values_text(matchup.values)})" if matchup.values else ""
    return [mistake._replace(message=mistake.message + suffix) for mistake in mistakes]


def _play_seed(
    matchup: Matchup, battle: Battle, watcher: Watcher, start: Snapshot, seed: int, tally: Tally
) -> None:
    def winner(swapped: bool) -> str:
        battle.restore(start)
        battle._dice.seed = seed
        watcher.reset()
        return tally.count(matchup.play_out(battle, swapped), watcher, swapped).winner

    first, points = winner(swapped=False), {"player": 2, "enemy": 0}
    if matchup.players.both_sides:
        tally.quarters[points.get(first, 1) + 2 - points.get(winner(swapped=True), 1)] += 1
