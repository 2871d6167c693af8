"""From a file or a name to a Scenario, with every mistake found in one go."""

import os
from pathlib import Path
from typing import NamedTuple

from game.errors import ScenarioError
from game.load.building import build_scenario
from game.load.building import load_document as load_document
from game.load.catalog import Catalog
from game.load.finding import A_TALK, catalog_rules, find, is_between_table
from game.load.library import Library
from game.mods.errors import ModError
from game.scenario.read.access import Folders
from game.scenario.read.source import Table, read_table
from game.scenario.scenario import Scenario
from game.scenario.validate.validation import word_of

_CAMPAIGN_KEYS = {"from", "include", "act"}


def load_scenario(source: str | os.PathLike[str], *, allow: Folders = ()) -> Scenario:
    """Load a file, or a shipped scenario by name. Raises ScenarioError.

    `allow` is more folders in which it may name catalogs and figures.
    """
    name, table, path = read_scenario(source)
    # A lone path would be taken letter by letter, and its first letter may be "/".
    folders = [allow] if isinstance(allow, str | os.PathLike) else allow
    return build_scenario(Library(table, path, allow=folders), name)


def read_scenario(source: str | os.PathLike[str]) -> tuple[str, Table, Path | None]:
    """A scenario's name, contents and file, unchecked. Raises ScenarioError if it is no fight at all."""
    name, table, path = find(source)
    if is_between_table(table):
        problem = "this is a demo of the rules between fights, and has no fight; show it with `fivefold play`"
        raise ScenarioError([table.origin.mistake(problem)])
    if word_of(table.get("kind")) == "campaign" or ("unit" not in table and table.keys() & _CAMPAIGN_KEYS):
        problem = "this is a campaign, not a fight; open it with `fivefold campaign FILE`"
        raise ScenarioError([table.origin.mistake(problem)])
    if word_of(table.get("kind")) == "talk" and "unit" not in table:
        raise ScenarioError([table.origin.mistake(A_TALK)])
    if catalog_rules(table):
        problem = "this is a catalog, not a fight; name it under `catalogs` in a scenario"
        raise ScenarioError([table.origin.mistake(problem)])
    return name, table, path


class LoadedDraft(NamedTuple):
    library: Library
    catalog: Catalog
    result: Scenario | ScenarioError


def load_draft(table: Table, name: str, path: Path | None, home: Path | None = None) -> LoadedDraft:
    """For a file being edited, which has a format and a catalog even while it or a mod has mistakes."""
    result: Scenario | ScenarioError
    try:
        library = Library(table, path, home=home)
    except ModError as error:
        library, result = Library(table, path, skip_bad_mods=True, home=home), error
    else:
        try:
            result = build_scenario(library, name)
        except ScenarioError as error:
            result = error
    # The editor goes on looking entries up for as long as it is open.
    library.catalog.allowance = None
    return LoadedDraft(library, library.catalog, result)


def check_file(source: str | os.PathLike[str]) -> Scenario | None:
    """Check a scenario, or a catalog, for which the result is None."""
    name, table, path = find(source)
    if rules := catalog_rules(table):
        library = Library(table, path, rules)
        library.check_catalog_keys(library.table)
        library.raise_mistakes()
        return None
    return build_scenario(Library(table, path), name)


def is_catalog(path: Path) -> bool:
    try:
        return catalog_rules(read_table(path, str(path))) is not None
    except ScenarioError:
        return False
