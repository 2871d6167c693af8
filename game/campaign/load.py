"""From a campaign's files to a Campaign."""

import os
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import assets
from game.campaign import models
from game.campaign.campaign import Campaign
from game.campaign.references import check_references
from game.campaign.rehearsal import rehearse
from game.scenario.catalog import BASE, merge
from game.scenario.fields import keys_of
from game.scenario.mistakes import ScenarioError, refuse
from game.scenario.source import Origin, Source, Table, read_table, tabulate
from game.scenario.validation import Report, Subject, show
from systems.core.orders import fold, shorten, suggest

DEFAULT = "the-descent"
INCLUDE = "include"
MOST_INCLUDED = 20


def shipped_names() -> list[str]:
    return assets.names("campaigns", ".toml")


def is_campaign(source: str) -> bool:
    """Whether a file or a name is meant as one, however many mistakes it has."""
    if not os.path.isfile(source):  # noqa: PTH113 (never raises, unlike Path.is_file)
        return fold(source) in shipped_names()
    try:
        table = read_table(Path(source), source)
    except ScenarioError:
        return False
    return fold(str(table.get("kind"))) == "campaign" or ("act" in table and "unit" not in table)


@cache
def shipped_campaign(name: str = DEFAULT) -> Campaign:
    """Its fights are not rehearsed, which takes a while: the tests have done that."""
    return _build(_shipped_table(name), name)


def load_campaign(source: str | None = None) -> Campaign:
    """A file with every mistake looked for, or a shipped campaign by name. Raises ScenarioError."""
    if source is None:
        return shipped_campaign()
    path = Path(source)
    if fold(source) in shipped_names() and not os.path.isfile(path):  # noqa: PTH113
        return shipped_campaign(fold(source))
    if not os.path.lexists(path):
        problem = f"no such file or shipped campaign{suggest(source, shipped_names())}"
        raise refuse(shorten(source, 300), problem)
    table = read_table(path, source)
    if "unit" in table or "rules" in table:
        raise ScenarioError([table.origin.mistake("this is a fight, not a campaign; use `fivefold play`")])
    campaign = _build(_gathered(table, path.parent), path.stem.encode(errors="replace").decode())
    rehearse(campaign)
    return campaign


def load_embedded(document: dict[str, Any], name: str, file: str) -> Campaign:
    return _build(tabulate(document, Origin(Source(file), ())), name)


def _shipped_table(name: str) -> Table:
    table = read_table(assets.asset("campaigns", f"{name}.toml"), f"campaigns/{name}.toml")
    return _gathered(table, assets.asset("campaigns"))


def _gathered(table: Table, folder: Traversable) -> Table:
    """What it builds on, then what it includes, then its own keys."""
    if type(version := table.get("format")) is int and version > models.FORMAT:
        problem = f"format {show(version)} is newer than this Fivefold reads ({models.FORMAT})"
        raise ScenarioError([table.origins["format"].mistake(f"{problem}; update the game")])
    whole = Table(table.origin)
    if BASE in table:
        base = table.pop(BASE)
        if not isinstance(base, str) or fold(base) not in shipped_names():
            problem = f"{BASE} {show(base)} is not a shipped campaign{suggest(show(base), shipped_names())}"
            raise ScenarioError([table.origins[BASE].mistake(problem)])
        whole = _shipped_table(fold(base))
    names = table.pop(INCLUDE, [])
    if not isinstance(names, list) or len(names) > MOST_INCLUDED or any(type(n) is not str for n in names):
        problem = f'{INCLUDE} must be a list of up to {MOST_INCLUDED} files, such as ["gear.toml"]'
        raise ScenarioError([table.origins[INCLUDE].mistake(problem)])
    for name in names:
        file = folder.joinpath(name.strip().replace("\\", "/"))
        if isinstance(file, Path) and not os.path.isfile(file):  # noqa: PTH113
            raise ScenarioError([table.origins[INCLUDE].mistake(f"{show(name)} is not beside this file")])
        whole = merge(whole, read_table(file, str(file)))
    gathered: Table = merge(whole, table)
    return gathered


def _own_keys(document: Table) -> Table:
    """The file without the scenarios' keys of its fights, which the scenario loader checks."""
    own: Table = merge(document, Table(document.origin))
    if isinstance(fights := document.get("fight"), Table):
        own["fight"] = merge(fights, Table(fights.origin))
        for key, fight in fights.items():
            if isinstance(fight, Table):
                own["fight"][key] = part = Table(fight.origin)
                for name in fight.keys() & keys_of(models.Fight):
                    part.put(name, fight[name], fight.origins[name])
    return own


def _build(document: Table, name: str) -> Campaign:
    report = Report()
    subject = Subject(report, _own_keys(document), also_knows=(BASE, INCLUDE))
    file = subject.validate(models.CampaignFile)
    if file is None or report.mistakes:
        raise ScenarioError(report.mistakes)
    campaign = Campaign(name, file, document)
    check_references(campaign, subject)
    if report.mistakes:
        raise ScenarioError(report.mistakes)
    return campaign
