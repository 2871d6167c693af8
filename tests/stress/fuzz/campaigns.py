"""Fuzz targets: campaign files and saves."""

import json
import tomllib
from copy import deepcopy
from functools import cache, partial
from hashlib import sha256

from game.campaign.bot.choices import CampaignBot
from game.campaign.file.load import MOST_INCLUDED, load_campaign, shipped_campaign, shipped_names
from game.campaign.model.state import Ending, Fighting
from game.campaign.run.journey import start
from game.campaign.saves import slots
from game.errors import ScenarioError
from tests.stress.fuzz.mutations import as_json, as_toml, damaged, reshaped
from tests.stress.fuzz.target import Target
from tests.support.files import ROOT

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
        bodies.append(json.loads(slots.encode(journey))["save"])
        if isinstance(journey.step, Ending | Fighting):
            break
        CampaignBot(journey, "easy").act()
    return bodies


def _sealed(body):
    """With a digest that fits, or the reader would look no further."""
    head = {"kind": slots.KIND, "format": slots.FORMAT, "digest": sha256(body).hexdigest()}
    return as_json(head)[:-1] + b',"save":' + body + b"}"


def _save(rng):
    body = rng.choice(_saves())
    if (how := rng.random()) < 0.1:
        whole = _sealed(as_json(body))
        return whole[: rng.randrange(len(whole))]
    key = "run" if how < 0.7 else "campaign"
    return _sealed(as_json(body | {key: reshaped(body[key], rng)}))


def _resume(path):
    journey = slots.read_save(path)
    if isinstance(journey.step, Fighting):
        journey.scenario()
    for option in [option for option in journey.options() if not option.refusal][:1]:
        journey.choose(option)


def _holding(part, count, path, folder):
    """A save with so many copies of a part, as the list at a path."""
    body = table = deepcopy(_saves()[0])
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = "HERE"
    return _sealed(as_json(body).replace(b'"HERE"', b"[" + b",".join([part] * count) + b"]"))


def _in_mid_fight(key, value, folder):
    journey = start(shipped_campaign(), 0)
    while not isinstance(journey.step, Fighting):
        CampaignBot(journey, "easy").act()
    body = json.loads(slots.encode(journey))["save"]
    body["run"]["steps"][0][key] = value
    return _sealed(as_json(body))


def _including(line, count, folder, files=MOST_INCLUDED):
    for file in range(files):
        (folder / f"{file}.toml").write_text("".join(line.format(f"{file}-{n}") for n in range(count)))
    return as_toml(HEAD | {"include": [f"{file}.toml" for file in range(files)]})


def _copies(kind, count, folder, **changes):
    entry = next(entry for part in _parts() for entry in part.get(kind, {}).values()) | changes
    return as_toml(HEAD | {kind: {f"copy-{n}": entry for n in range(count)}})


def _rehearsing(path):
    """Each new fight is loaded up to three times."""
    try:
        fights = tomllib.loads(path.read_text("utf-8")).get("fight")
    except (ValueError, RecursionError):
        return 0
    return 0.1 * len(fights) if isinstance(fights, dict) else 0


CROWD = [{"id": f"foe-{n}", "from": "wickling"} for n in range(50)]
ORDER = {"kind": "turn", "unit": "hero-1", "side": "player", "order": "Move Up, Attack Up"}
TOLL = next(key for part in _parts() for key in part.get("toll", {}))
LISTS = (
    (b"{}", ("campaign", "party")),
    (b"0", ("campaign", "x")),
    (b'{"title":"x"}', ("campaign", "act")),
    (b"[]", ("run", "trail")),
    (b'{"type":"Crossroads"}', ("run", "steps")),
    (as_json(TOLL), ("run", "heroes", 0, "tolls")),
)


def _counts(part):
    """Under the run's limit, the campaign's, the limit of marks and that of bytes."""
    marks = 1 + sum(map(part.count, b",[{"))
    most = (slots.MAX_BYTES - 500_000) // (len(part) + 1)
    return 4000, 11_000, 23_000, min(most, (slots.MAX_MARKS - 10_000) // marks), most


TARGETS = {
    "campaign": Target(
        _campaign,
        _begin,
        ScenarioError,
        {
            "the most files, of entries": partial(_including, "[item.i{}]\n", 9000),
            "the most files, of few entries": partial(_including, "[item.i{}]\n", 1150),
            "the most files, of unknown keys": partial(_including, "k{} = 1\n", 1150),
            "the most files, of comments": partial(_including, "#{}" + "#" * 40 + "\n", 20_000),
            "the most files, of spaces": partial(_including, " " * 30 + "#{}\n", 25_000),
            "the most files, of escapes": partial(_including, 'k{} = "' + "\\t" * 490_000 + '"', 1),
            "the most files, of empty lines": partial(_including, "\n", 29_000),
            "too many fights": partial(_copies, "fight", 200),
            "the most fights": partial(_copies, "fight", 55),
            "the most fights, crowded": partial(
                _copies, "fight", 55, rules="zobo", map="\n".join(["." * 20] * 20), unit=CROWD
            ),
            "too many classes": partial(_copies, "class", 50),
            "the most classes": partial(_copies, "class", 14),
        },
        _rehearsing,
    ),
    "save": Target(
        _save,
        _resume,
        ScenarioError,
        {
            f"{count} of {part.decode()} in {path[-1]}": partial(_holding, part, count, path)
            for part, path in LISTS
            for count in _counts(part)
        }
        | {
            "nested too deep": lambda _: _sealed(b'{"campaign":{"x":' + b"[" * 100_000),
            "a long fight": partial(_in_mid_fight, "answers", [ORDER] * 60_000),
            "a fight of empty units": partial(_in_mid_fight, "scenario", {"unit": [{}] * 190_000}),
        },
    ),
}
