"""The `hard` AI in a process of its own, so that the window never waits for it."""

import time
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from msgspec import json

from game.ai.bots import search_decision
from game.ai.search_result import SearchResult
from game.battle import Answer, Battle
from game.load.scenario import load_document
from game.platform.workers import Worker

# A worker silent for this many seconds is taken to be dead, unless it was given a budget of its own.
PATIENCE = 20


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


class BackgroundSearch:
    """One lasting worker, asked one question at a time. It starts with the first question."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        # What the worker is busy with, and since when. Its first task, with no question, is to start.
        self._asked: tuple[_Question | None, float] | None = None
        self._answered: tuple[_Question | None, dict[str, SearchResult]] | None = None
        self._written: tuple[object, bytes] = None, b""

    @property
    def process(self) -> BaseProcess | None:
        return self._worker.process if self._worker else None

    def thoughts(
        self, battle: Battle, nodes: int | None = None, whole_side: bool = False
    ) -> dict[str, SearchResult] | None:
        """By unit, for the pending decision. Never blocks: call it again until it is not None."""
        if self._written[0] is not battle.scenario:
            self._written = battle.scenario, json.encode(battle.scenario.portable())
        answers = tuple(battle.answers)
        question = _Question(self._written[1], battle.seed, battle.typed_dice, answers, nodes, whole_side)
        try:
            pipe = self.start()
            self._listen(pipe)
            if self._answered and self._answered[0] == question:
                return self._answered[1]
            if self._asked is None:
                pipe.send(question)
                self._asked = question, time.monotonic()
        except (EOFError, OSError) as error:
            self.stop()
            raise SearchLost from error
        return None

    def _listen(self, pipe: Connection) -> None:
        if self._asked:
            question, since = self._asked
            if pipe.poll():
                self._answered, self._asked = (question, pipe.recv()), None
            elif not (question and question.nodes) and time.monotonic() - since > PATIENCE:
                raise TimeoutError

    def start(self) -> Connection:
        if self._worker is None:
            self._worker = Worker(_serve, polite=True)
            self._asked = None, time.monotonic()
        return self._worker.pipe

    def stop(self) -> None:
        if self._worker:
            self._worker.kill()
        self._worker = self._asked = None


def _serve(pipe: Connection) -> None:
    battle, last = None, None
    # A question may not fit in the pipe, so none is sent until this says that it will be read at once.
    pipe.send({})
    while True:
        question: _Question = pipe.recv()
        if battle is None or last is None or not _follows(question, last):
            scenario = load_document(json.decode(question.scenario), "fight", "fight")
            battle = Battle(scenario, question.seed, typed_dice=question.typed_dice)
        for answer in question.answers[len(battle.answers) :]:
            battle.redo(answer)
        last = question
        pipe.send(_think(battle, question))


def _follows(question: _Question, last: _Question) -> bool:
    return question[:3] == last[:3] and question.answers[: len(last.answers)] == last.answers


def _think(battle: Battle, question: _Question) -> dict[str, SearchResult]:
    start, found = battle.snapshot(), {}
    side = battle.pending.side if battle.pending else None
    while side and (decision := battle.pending) and decision.side == side:
        found[decision.unit] = thought = search_decision(battle.view(side), battle.seed, question.nodes)
        if not question.whole_side:
            break
        battle.submit(thought.order, advance=False)
    battle.restore(start)
    return found
