"""`fivefold check`"""

import glob
import os
import sys
from argparse import Namespace
from pathlib import Path

from game.battle import Battle
from game.campaign.file.load import is_campaign, load_campaign
from game.demos.between.demo import Between
from game.demos.demo import Demo, is_demo
from game.demos.talk import is_talk
from game.errors import ScenarioError, refuse
from game.load.finding import is_between
from game.load.library import Library
from game.load.mods import check_mod
from game.load.scenario import check_file
from game.match import play
from game.mods.files import find_mod, mod_id, own_files
from game.platform.shell import fivefold_command
from game.puzzles import unsolved
from game.scenario.read.source import Origin, Source, tabulate
from tools.conventions import BAD_INPUT, OK


def run(options: Namespace) -> int:
    status = OK
    for file in (file for pattern in options.files for file in _expanded(pattern)):
        try:
            _check(file)
        except ScenarioError as error:
            print(error, file=sys.stderr)
            status = BAD_INPUT
        else:
            print(f"{file}: ok")
    return status


def _check(file: str) -> None:
    if file.lower().endswith(".py") and os.path.lexists(file):
        _check_mod(file)
        return
    if is_talk(file):
        # Only a talk needs the slides, which bring pygame with them.
        from game.ui.slides.talk_pages import open_talk

        open_talk(file)
        return
    if is_between(file):
        Between(file).check()
        return
    scenario = None if is_campaign(file) and load_campaign(file) else check_file(file)
    # Some orders are illegal only in the state that the earlier ones lead to.
    if scenario and is_demo(scenario):
        Demo(scenario).check()
    elif scenario and scenario.scripts and (mistakes := unsolved(play(Battle(scenario)))):
        raise ScenarioError(mistakes)


def _check_mod(file: str) -> None:
    """Only one that the user has offered, since `check *` must not run what someone sent them."""
    offered = own_files().get(name := mod_id(Path(file).stem))
    if not (offered and os.path.realpath(offered) == os.path.realpath(file) and (mod := find_mod(name))):
        how = fivefold_command("check", file, "--mod", file)
        raise refuse(file, f"checking a mod runs its code; if you trust it, give `{how}`")
    check_mod(mod)
    if mod.tiles and mod.is_for("zobo"):
        Library(tabulate({"mods": [mod.id]}, Origin(Source(file), ())), None, "zobo").raise_mistakes()


def _expanded(pattern: str) -> list[str]:
    """cmd and PowerShell leave patterns to the program. As in theirs, a bracket is only a bracket."""
    if os.path.lexists(pattern):
        return [pattern]
    return sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True)) or [pattern]  # noqa: PTH207
