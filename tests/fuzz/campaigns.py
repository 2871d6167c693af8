"""Fuzz targets: campaign files and saves."""

import json
import tomllib
from functools import cache, partial
from hashlib import sha256

from game.campaign import saves
from game.campaign.journey import start
from game.campaign.load import MOST_INCLUDED, load_campaign, shipped_campaign, shipped_names
from game.campaign.pilot import Pilot
from game.campaign.state import Ending, Fighting
from game.scenario.mistakes import ScenarioError
from tests.files import ROOT
from tests.fuzz.mutations import as_json, as_toml, damaged, reshaped
from tests.fuzz.target import Target

FOLDER = ROOT / "assets" / "campaigns"
HEAD = {"kind": "campaign", "from": shipped_names()[0]}
SAVED_STEPS = 6


@cache
def _parts():
    return [tomllib.loads(path.read_text("utf-8")) for path in sorted(FOLDER.rglob("*.toml"))]


def _campaign(rng):
    """A few of the shipped campaign's keys or entries, damaged, in a file that builds on it."""
    part = rng.choice(_parts())
    value = part[key := rng.choice([key for key in part if key != "include"])]
    if isinstance(value, dict):
        value = {name: value[name] for name in rng.sample(list(value), min(2, len(value)))}
    return damaged(as_toml(HEAD | {key: value}).decode(), HEAD | {key: value}, as_toml, rng)


def _begin(path):
    start(load_campaign(str(path)), 0).options()


@cache
def _saves():
    """One at each step of a run's opening, up to its first fight."""
    journey, bodies = start(shipped_campaign(), 0), []
    while len(bodies) < SAVED_STEPS:
        bodies.append(json.loads(saves.encode(journey))["save"])
        if isinstance(journey.step, Ending | Fighting):
            break
        Pilot(journey, "easy").act()
    return bodies


def _sealed(body):
    """With a digest that fits, or the reader would look no further."""
    head = {"kind": saves.KIND, "format": saves.FORMAT, "digest": sha256(body).hexdigest()}
    return as_json(head)[:-1] + b',"save":' + body + b"}"


def _save(rng):
    body = rng.choice(_saves())
    if (how := rng.random()) < 0.1:
        whole = _sealed(as_json(body))
        return whole[: rng.randrange(len(whole))]
    key = "run" if how < 0.7 else "campaign"
    return _sealed(as_json(body | {key: reshaped(body[key], rng)}))


def _resume(path):
    journey = saves.read_save(path)
    if isinstance(journey.step, Fighting):
        journey.scenario()
    for option in [option for option in journey.options() if not option.refusal][:1]:
        journey.choose(option)


def _holding(part, size, where, key, folder):
    body = _saves()[0]
    data = as_json(body | {where: body[where] | {key: "HERE"}})
    return _sealed(data.replace(b'"HERE"', b"[" + b",".join([part] * (size // (len(part) + 1))) + b"]"))


def _including(line, count, folder):
    for file in range(MOST_INCLUDED):
        (folder / f"{file}.toml").write_text("".join(line.format(f"{file}-{n}") for n in range(count)))
    return as_toml(HEAD | {"include": [f"{file}.toml" for file in range(MOST_INCLUDED)]})


def _copies(kind, count, folder):
    entry = next(entry for part in _parts() for entry in part.get(kind, {}).values())
    return as_toml(HEAD | {kind: {f"copy-{n}": entry for n in range(count)}})


NEARLY_FULL = saves.MAX_BYTES - 500_000
TARGETS = {
    "campaign": Target(
        _campaign,
        _begin,
        ScenarioError,
        {
            "the most files, of entries": partial(_including, "[item.i{}]\n", 9000),
            "the most files, of comments": partial(_including, "#{}" + "#" * 40 + "\n", 20_000),
            "many fights": partial(_copies, "fight", 200),
            "many classes": partial(_copies, "class", 50),
        },
    ),
    "save": Target(
        _save,
        _resume,
        ScenarioError,
        {
            f"{size} bytes of {part.decode()} in {key}": partial(_holding, part, size, where, key)
            for part, where, key in (
                (b"{}", "campaign", "party"),
                (b"0", "campaign", "x"),
                (b"[]", "run", "trail"),
            )
            for size in (100_000, NEARLY_FULL)
        }
        | {"nested too deep": lambda _: _sealed(b'{"campaign":{"x":' + b"[" * 100_000)},
    ),
}
