"""Finds the file that a path or a name means, and tells a catalog from a fight."""

import os
from pathlib import Path

import assets
from game.errors import ScenarioError, refuse
from game.load.shipped import BETWEEN, all_files, between_files
from game.registry import rule_format, rule_names
from game.scenario.formats import RuleFormat
from game.scenario.read.foreign import why_unread
from game.scenario.read.source import Table, read_table
from game.scenario.validate.fields import keys_of
from game.scenario.validate.validation import word_of
from systems.core.text import closest, fold, shorten, suggest

CATALOG_KEYS = ("format", "rules", "mods")
MOST_GUESSED = 20

A_TALK = "this is a talk, not a fight; show it with `fivefold play`"


def catalog_rules(table: Table) -> str | None:
    """The rule set of a file that holds entries, misspelt or not, and nothing of a fight."""
    keys = table.keys() - CATALOG_KEYS
    forms = {rules: rule_format(rules) for rules in rule_names()}
    if any(keys & {"unit", *form.header.model_fields} for form in forms.values()):
        return None
    some = [key for key in table if key in keys][:MOST_GUESSED]
    likely = [rules for rules, form in forms.items() if any(closest(key, form.entries) for key in some)]
    named = [rules for rules in forms if likely and word_of(table.get("rules")) == rules]
    return next(iter(named), None) or min(
        likely, key=lambda rules: _misfits(table, forms[rules]), default=None
    )


def _misfits(table: Table, form: RuleFormat) -> int:
    """How many keys of a catalog that names no rule set are unknown to this one."""
    unknown = len(table.keys() - form.entries.keys())
    for kind, model in form.entries.items():
        group = table.get(kind)
        entries = group.values() if isinstance(group, Table) else ()
        unknown += sum(len(entry.keys() - keys_of(model)) for entry in entries if isinstance(entry, Table))
    return unknown


def find(source: str | os.PathLike[str]) -> tuple[str, Table, Path | None]:
    written = os.fspath(source)
    path, name = Path(written), fold(written)
    files = all_files() | between_files()
    if name in files and not os.path.isfile(path):  # noqa: PTH113 (never raises, unlike Path.is_file)
        return name, read_table(files[name], name), None
    if not os.path.lexists(path):
        if name in assets.names("campaigns", ".toml"):
            raise refuse(name, "this is a campaign, not a fight; open it with `fivefold campaign`")
        if name in assets.names("talks", ".toml"):
            raise refuse(name, A_TALK)
        nearby = [str(path.with_name(file.name)) for file in toml_files(path.parent)] if path.name else []
        hint = suggest(written, [*files, *nearby])
        raise refuse(shorten(written, 300), f"no such file or shipped scenario{hint}")
    if path.suffix.lower() == ".py":
        how = f'a fight asks for a mod with mods = ["{shorten(path.stem)}"], and --mod names its file'
        raise refuse(shorten(written, 300), f"this is Python, not a fight; {how}")
    if reason := why_unread(written):
        raise refuse(shorten(written, 300), f"this {reason}")
    # A file's name need not be valid text, and this one goes into titles and recordings.
    return path.stem.encode(errors="replace").decode(), read_table(path, written), path


def is_between_table(table: Table) -> bool:
    """Whether it is meant as a demo of the rules between fights, even with mistakes."""
    if "unit" in table or word_of(table.get("kind")) == "campaign":
        return False
    # A catalog has heroes too.
    return {"hero", "script"} <= table.keys() or bool(closest(word_of(table.get("rules")), [BETWEEN]))


def is_between(source: str | os.PathLike[str]) -> bool:
    try:
        return is_between_table(find(source)[1])
    except ScenarioError:
        return False


def toml_files(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.toml"))[:200]
    except (OSError, ValueError):
        return []
