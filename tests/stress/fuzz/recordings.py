"""Fuzz target: recordings, opened to be watched and replayed to be checked."""

import json
import tomllib
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from game.api import Battle, ReplayMismatch, ScenarioError, play, replay
from game.history.opening import load_branches
from game.history.recording import MAX_BYTES, MOST_BRANCHES, StoredBranch, write_recording
from game.load.scenario import load_document
from game.registry import rule_names
from game.scenario.validate.fields import MAX_UNITS
from tests.contract.fights import Fight
from tests.stress.fuzz.mutations import as_json, damaged, reshaped
from tests.stress.fuzz.target import Target, check_wording
from tests.stress.fuzz.worst_scenarios import fight


@cache
def _recorded(rules):
    """With an edit and a second branch."""
    battle = Battle(Fight(rules).scenario, 1)
    battle.edit("", "dice 3")
    play(battle, "random", "random")
    with TemporaryDirectory() as folder:
        path = Path(folder, "fight.json")
        write_recording(battle, path, {"player": "human"}, [StoredBranch("Other", 1, battle.answers[:4], 2)])
        return (text := path.read_text("utf-8")), json.loads(text)


def _mutate(rng):
    text, document = _recorded(rng.choice(rule_names()))
    if rng.random() < 0.5:
        return damaged(text, document, as_json, rng)
    # The events are most of a file, and would take most of the damage.
    keys = rng.sample([key for key in document if key != "result"], 3)
    rest = {key: value for key, value in document.items() if key not in keys}
    return as_json(reshaped({key: document[key] for key in keys}, rng) | rest)


def _watch(path):
    if problem := load_branches(path).problem:
        check_wording(problem)


def _holding(part, size, path, folder, cut=0):
    """A real recording, with a list of `part` that fills so many bytes put in at a path."""
    document = holder = json.loads(_recorded("rows")[0])
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = "HERE"
    data = as_json(document).replace(b'"HERE"', b"[" + b",".join([part] * (size // (len(part) + 1))) + b"]")
    return data[: len(data) - cut]


def _branches(own_scenario, folder):
    document = _recorded("zobo")[1]
    aside = {"name": "a", "seed": 1, "answers": document["answers"]}
    aside |= {"scenario": document["scenario"]} if own_scenario else {}
    return as_json(document | {"branches": [aside] * MOST_BRANCHES})


def _changed(key, value, folder):
    return as_json(_recorded("rows")[1] | {key: value()})


def _grace(path):
    """A recording is played as it is opened, and a long one takes as long as it does."""
    data = path.read_bytes()
    return data.count(b'"order":') * SECONDS_AN_ANSWER if len(data) < 10_000_000 else 0


def _idle(rules, units, branches, folder):
    """Nobody does anything, for as long as a file can hold."""
    battle = Battle(load_document(tomllib.loads(fight(rules, units, max_rounds=10_000).decode()), "a", "a"))
    while len(battle.answers) < units:
        battle.submit("")
    write_recording(battle, folder / "idle.json")
    document = json.loads((folder / "idle.json").read_bytes())
    answers = document["answers"] * (150_000 // units // (1 + branches))
    return as_json(
        document | {"answers": answers, "branches": [{"name": "", "seed": 0, "answers": answers}] * branches}
    )


SECONDS_AN_ANSWER = 0.0005
EDIT = b'{"kind":"edit","unit":"","side":null,"order":"dice 1"}'
NEARLY_FULL = MAX_BYTES - 100_000
EXTREMES = {
    f"{size} bytes of {part[:12].decode()} in {path[-1]}{', cut short' * cut}": partial(
        _holding, part, size, path, cut=cut
    )
    for part, path, cut in (
        (b"[]", ("result", "events"), 0),
        (b"{}", ("result", "events"), 1),
        (b"0", ("scenario", "x"), 0),
        (b"{}", ("scenario", "unit"), 0),
        (b"[[[[[[[[]]]]]]]]", ("unknown",), 0),
        (EDIT, ("answers",), 0),
        ('"😀'.encode() + b"a" * 90_000 + b'"', ("result", "events"), 0),
        ('"😀'.encode() + b"a" * 90_000 + b'"', ("scenario", "catalogs"), 1),
    )
    for size in (100_000, 1_400_000, 3_000_000, NEARLY_FULL)
} | {
    "nested too deep": lambda _: b'{"kind":' + b"[" * 100_000,
    "nested deep in the events": partial(_holding, b"[" * 900 + b"]" * 900, 2000, ("result", "events")),
    "a number of many digits": partial(_holding, b"9" * 1_000_000, 2_000_000, ("result", "events")),
    "a seed of many digits": partial(_changed, "seed", lambda: 10**4000),
    "a long name": partial(_changed, "name", lambda: "ﷺ " * 1_000_000),
    "a long branch name": partial(_changed, "branch", lambda: "ab " * 8_000_000),
    "a long key": partial(_changed, "scenario", lambda: {"ﷺ" * 4_000_000: 1}),
    "a long value": partial(_changed, "scenario", lambda: {"rules": "ﷺ" * 4_000_000}),
    "the most branches": partial(_branches, False),
    "the most branches, each with its scenario": partial(_branches, True),
    "two idle units in a hundred branches": partial(_idle, "rows", 2, MOST_BRANCHES),
    "the most idle units": partial(_idle, "tempo", MAX_UNITS, 0),
    "over the size limit": lambda _: b" " * (MAX_BYTES + 1),
}
TARGETS = {
    "recording": Target(_mutate, _watch, ScenarioError, EXTREMES, _grace),
    "replay": Target(_mutate, replay, (ScenarioError, ReplayMismatch), EXTREMES, _grace),
}
