"""The `hard` AI in a process of its own, so that the window never waits for it."""

import time
from functools import partial
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from msgspec import json

from game.ai.bots import search_decision
from game.ai.search_result import SearchResult
from game.battle import Answer, Battle
from game.errors import ScenarioError
from game.load.scenario import load_document
from game.platform.executor import Job, Workers, generation

# A worker silent for this many seconds is taken to be dead, unless it was given a budget of its own.
TIMEOUT = 20


class SearchLost(Exception):
    """The worker died, hung or could not start. The next question starts another."""


class _Question(NamedTuple):
    scenario: bytes
    seed: int
    typed_dice: bool
    answers: tuple[Answer, ...]
    nodes: int | None
    # Whether to go on through the side's other pending decisions.
    whole_side: bool
    generation: int


Results = dict[str, SearchResult]
# In the worker: the last question and its fight, which the next question usually continues.
_last: tuple[_Question, Battle] | None = None


class BackgroundSearch:
    """One lasting worker, asked one question at a time. It starts with the first question."""

    def __init__(self) -> None:
        self._executor = Workers(1, low_priority=True)
        # What the worker is busy with, and since when.
        self._asked: tuple[_Question, Job[Results], float] | None = None
        self._answered: tuple[_Question, Results] | None = None
        self._encoded: tuple[object, bytes] = None, b""

    @property
    def process(self) -> BaseProcess | None:
        return next((worker.process for worker in self._executor.workers.values()), None)

    def thoughts(self, battle: Battle, nodes: int | None = None, whole_side: bool = False) -> Results | None:
        """By unit, for the pending decision. Never blocks: call it again until it is not None."""
        if self._encoded[0] is not battle.scenario:
            self._encoded = battle.scenario, json.encode((battle.scenario.portable(), battle.scenario.spare))
        fight = self._encoded[1], battle.seed, battle.typed_dice, tuple(battle.answers)
        question = _Question(*fight, nodes, whole_side, generation())
        try:
            self._collect()
            if self._answered and self._answered[0] == question:
                return self._answered[1]
            if self._asked is None:
                job = self._executor.submit(partial(_answer, question), "searching")
                self._asked = question, job, time.monotonic()
        except (ScenarioError, TimeoutError) as error:
            self.stop()
            raise SearchLost from error
        return None

    def _collect(self) -> None:
        self._executor.poll()
        if self._asked:
            question, job, since = self._asked
            if job.done():
                self._answered, self._asked = (question, job.result()), None
            elif not (question.nodes and job.running()) and time.monotonic() - since > TIMEOUT:
                raise TimeoutError

    def stop(self) -> None:
        self._executor.close()
        self._asked = None


def _answer(question: _Question) -> Results:
    global _last
    if _last and _follows(question, _last[0]):
        battle = _last[1]
    else:
        document, spare = json.decode(question.scenario)
        scenario = load_document(document, "fight", "fight", spare)
        battle = Battle(scenario, question.seed, typed_dice=question.typed_dice)
    for answer in question.answers[len(battle.answers) :]:
        battle.redo(answer)
    _last = question, battle
    return _search(battle, question)


def _follows(question: _Question, last: _Question) -> bool:
    return question[:3] == last[:3] and question.answers[: len(last.answers)] == last.answers


def _search(battle: Battle, question: _Question) -> Results:
    start, found = battle.snapshot(), {}
    side = battle.pending.side if battle.pending else None
    while side and (decision := battle.pending) and decision.side == side:
        found[decision.unit] = result = search_decision(battle.view(side), battle.seed, question.nodes)
        if not question.whole_side:
            break
        battle.submit(result.order, advance=False)
    battle.restore(start)
    return found
