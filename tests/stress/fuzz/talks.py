"""Fuzz targets: talks, and demos between fights."""

import tomllib
from functools import cache

from game.demos.between.demo import Between
from game.demos.talk import MOST_PARTS, shipped_talks
from game.errors import ScenarioError
from game.load.shipped import between_files
from game.ui.slides.talk_pages import open_talk
from tests.stress.fuzz.mutations import as_toml, damaged
from tests.stress.fuzz.target import Target

BETWEEN = {"kind": "demo", "rules": "campaign", "hero": {"tamsin": {"hp": 10}}, "script": ["Visit straw-man"]}
CAPTION = {"on": "start", "text": "{tamsin.hp}"}


@cache
def _parsed(file):
    return tomllib.loads(file.read_text("utf-8"))


def _damaged(document, rng):
    return damaged(as_toml(document).decode(), document, as_toml, rng)


def _talk(rng):
    """Two parts at a time, as each is played."""
    talk = _parsed(rng.choice(list(shipped_talks().values())))
    parts = [*talk["part"], {"demo": rng.choice(list(between_files())), "from": 1, "to": 2}]
    return _damaged(talk | {"part": rng.sample(parts, 2)}, rng)


def _between(rng):
    return _damaged(_parsed(rng.choice(list(between_files().values()))), rng)


def _check(path):
    demo = Between(path)
    for take in demo.check():
        take.lines()
    demo.outcome(demo.defaults)


def _of(parts):
    return lambda folder: as_toml({"kind": "talk", "part": parts})


def _with(**keys):
    return lambda folder: as_toml(BETWEEN | {"caption": [CAPTION]} | keys)


def _nested(depth):
    return {"a": _nested(depth - 1)} if depth else 1


TARGETS = {
    "talk": Target(
        _talk,
        open_talk,
        ScenarioError,
        {
            "the most cards": _of([{"title": "x", "notes": "ab " * 600}] * MOST_PARTS),
            "the most demos": _of([{"demo": "two-dice"}] * MOST_PARTS),
            "the most missing demos": _of([{"demo": f"two-dic{n}" * 50} for n in range(MOST_PARTS)]),
            "too many parts": _of([{}] * 20_000),
            "itself as a demo": _of([{"demo": "case"}]),
            "a deep knob": _of([{"demo": "two-dice", "set": _nested(200)}]),
            "many knobs": _of([{"demo": "two-dice", "set": {f"k{n}": n for n in range(10_000)}}]),
        },
        # Each demo is played.
        lambda path: min(MOST_PARTS, path.read_bytes().count(b'"demo"=')) * 0.03,
    ),
    "between": Target(
        _between,
        _check,
        ScenarioError,
        {
            "the longest script": _with(script=["Find red-callus"] * 50),
            "too long a script": _with(script=["Physical"] * 20_000),
            "a long line": _with(script=["Visit " + "ﷺ" * 100_000]),
            "many rolls": _with(rolls=[1] * 20_000),
            "many captions": _with(caption=[CAPTION] * 5000),
            "the widest knobs": _with(
                hero={"tamsin": {"hp": 1, "sp": 1}},
                knob=[
                    {"label": bar, "field": f"tamsin.{bar}", "values": [*range(1, 9)]} for bar in ("hp", "sp")
                ],
            ),
        },
    ),
}
