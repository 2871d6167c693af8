"""From a campaign's files to a Campaign."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import assets
from game.campaign.file.dry_run import dry_run
from game.campaign.file.references import check_references
from game.campaign.model import models
from game.campaign.model.campaign import STOPS, Campaign
from game.campaign.model.stops import Fight
from game.errors import ScenarioError, refuse
from game.load.allowance import size_of
from game.load.catalog import BASE
from game.registry import rule_format, rule_names
from game.scenario.read.access import OutsideError, is_unrelated, named_path, permitted_path
from game.scenario.read.source import Origin, Source, Table, merge, read_table, tabulate
from game.scenario.validate.fields import keys_of
from game.scenario.validate.validation import Report, Subject, refuse_newer, show, show_path, word_of
from systems.core.text import closest, fold, shorten, suggest

DEFAULT = "the-descent"
INCLUDE = "include"
MOST_INCLUDED = 20
# Of a campaign's files together: four times The Descent's values, and text that still fits in a save.
MAX_VALUES, MAX_LETTERS = 60_000, 2_000_000
_OWN_TABLES = {
    *STOPS,
    "act",
    "party",
    "difficulty",
    "sheet",
    "origin",
    "toll",
    "condition",
    "path",
    "company",
    "ordeal",
    "glossary",
}
_OWN_KEYS = {"sheet", "price", "might", "learn", "talents", "stats", "endurance"}


def shipped_names() -> list[str]:
    return assets.names("campaigns", ".toml")


def is_campaign(source: str) -> bool:
    """Whether a file or a name is meant as a campaign or a part of one, even with mistakes."""
    if not os.path.isfile(source):  # noqa: PTH113 (never raises, unlike Path.is_file)
        return fold(source) in shipped_names()
    try:
        table = read_table(Path(source), source)
    except ScenarioError:
        return False
    return _is_whole(table) or _is_part(table)


def _is_whole(table: Table) -> bool:
    if closest(word_of(table.get("kind")), ["campaign"]):
        return True
    keys = table.keys()
    return "unit" not in keys and bool(
        keys & {BASE, INCLUDE} or ("title" in keys and keys & {"act", "party"})
    )


def _is_part(table: Table) -> bool:
    """Catalogs have weapons, suits and classes too, but with other keys."""
    if _is_whole(table) or table.keys() & {"unit", "rules"}:
        return False
    groups = (group for group in table.values() if isinstance(group, Table))
    entries = (entry for group in groups for entry in group.values() if isinstance(entry, Table))
    return bool(table.keys() & _OWN_TABLES) or any(entry.keys() & _OWN_KEYS for entry in entries)


@cache
def shipped_campaign(name: str = DEFAULT) -> Campaign:
    """Skips the dry run, which is slow, and which the tests have done."""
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
    if _is_part(table):
        problem = f"this is only a part of a campaign; use the file whose `{INCLUDE}` names it"
        raise ScenarioError([table.origin.mistake(problem)])
    if not _is_whole(table):
        problem = 'this is not a campaign, which starts with kind = "campaign"'
        if "unit" in table:
            problem = "this is a fight, not a campaign; use `fivefold play`"
        raise ScenarioError([table.origin.mistake(problem)])
    base = table.get(BASE)
    campaign = _build(_merged(table, path.parent), path.stem.encode(errors="replace").decode())
    dry_run(campaign, shipped_campaign(fold(base)) if base else None)
    return campaign


def load_embedded(document: dict[str, Any], name: str, file: str) -> Campaign:
    return _build(tabulate(document, Origin(Source(file), ())), name)


@cache
def _shipped_table(name: str) -> Table:
    table = read_table(assets.asset("campaigns", f"{name}.toml"), f"campaigns/{name}.toml")
    return _merged(table, None)


class _SizeCounter:
    """Counts files as they are read, so that reading stops once a limit is passed."""

    def __init__(self) -> None:
        self._values = self._letters = 0

    def add(self, table: Table) -> None:
        self._values += size_of(table)
        self._letters += len(table.origin.source.text)
        if self._values > MAX_VALUES or self._letters > MAX_LETTERS:
            limit = f"{MAX_VALUES:,} values" if self._values > MAX_VALUES else f"{MAX_LETTERS:,} characters"
            problem = f"with this file the campaign is over the limit of {limit}; make it smaller"
            raise refuse(table.origin.source.name, problem, 1)


def _merged(table: Table, folder: Path | None) -> Table:
    """What it builds on, then what it includes, then its own keys. A shipped one has no folder."""
    refuse_newer(table, models.FORMAT)
    whole, counter = Table(table.origin), _SizeCounter()
    if BASE in table:
        base = table.pop(BASE)
        if not isinstance(base, str) or fold(base) not in shipped_names():
            problem = (
                f"{BASE} {show(base)} is not a shipped campaign{suggest(word_of(base), shipped_names())}"
            )
            raise ScenarioError([table.origins[BASE].mistake(problem)])
        counter.add(whole := _shipped_table(fold(base)))
    counter.add(table)
    names = table.pop(INCLUDE, [])
    if not isinstance(names, list) or len(names) > MOST_INCLUDED or any(type(n) is not str for n in names):
        problem = f'{INCLUDE} must be a list of up to {MOST_INCLUDED} files, such as ["gear.toml"]'
        raise ScenarioError([table.origins[INCLUDE].mistake(problem)])
    inherited, own = whole, table
    for name in names:
        refuse_newer(part := _included(folder, name, table.origins[INCLUDE]), models.FORMAT)
        counter.add(part)
        for key in (BASE, INCLUDE):
            if key in part:
                problem = f"an included file cannot have `{key}`; move it to the campaign's own file"
                raise ScenarioError([part.origins[key].mistake(problem)])
        whole, own = merge(whole, part), merge(part, own)
    gathered: Table = merge(whole, table)
    # Inherited paths, and the unlocks that name them, were written for the acts that are replaced.
    if "path" in inherited and "act" in own:
        for key in {"path", "company", "ordeal"} & inherited.keys():
            _keep_only(gathered, key, own.get(key))
    return gathered


def _keep_only(whole: Table, key: str, own: object) -> None:
    """Of a table's entries, those that the campaign's own files name."""
    if own is None:
        whole.pop(key)
    elif isinstance(own, Table):
        for name in whole[key].keys() - own.keys():
            whole[key].pop(name)


def _included(folder: Path | None, name: str, origin: Origin) -> Table:
    if folder is None:
        file = assets.asset("campaigns", name)
        return read_table(file, str(file))
    try:
        path = permitted_path(folder, name)
    except OutsideError as outside:
        raise ScenarioError([outside.mistake(origin, show_path(name))]) from None
    if not os.path.isfile(path):  # noqa: PTH113
        raise ScenarioError([origin.mistake(f"{show_path(name)} is not beside this file")])
    if is_unrelated(path, (BASE, INCLUDE, *keys_of(models.CampaignFile))):
        raise ScenarioError([origin.mistake(f"{show_path(name)} holds none of a campaign's keys")])
    return read_table(path, str(named_path(folder, name)))


def _own_keys(document: Table) -> Table:
    """The file without the scenarios' keys of its fights, which the scenario loader checks."""
    own: Table = merge(document, Table(document.origin))
    if isinstance(fights := document.get("fight"), Table):
        own["fight"] = merge(fights, Table(fights.origin))
        for key, fight in fights.items():
            if isinstance(fight, Table):
                own["fight"][key] = part = Table(fight.origin)
                for name in filter(_is_for_the_campaign, fight):
                    part.put(name, fight[name], fight.origins[name])
    return own


def _is_for_the_campaign(key: str) -> bool:
    """Whether a fight's key is the campaign's. A misspelt one counts, so that it gets a suggestion."""
    own, forms = keys_of(Fight), map(rule_format, rule_names())
    if key in own or key == "unit":
        return key in own
    return bool(closest(key, own)) and not any(
        key in (*keys_of(form.header), *form.entries) for form in forms
    )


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
