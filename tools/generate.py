"""`fivefold generate`"""

import secrets
from argparse import Namespace
from contextlib import closing

from rich.progress import TaskProgressColumn

from game.errors import refuse
from game.generate.fights import SEEDS, Request, generate
from game.generate.tuning import MOST_RUNNING
from game.load.shelf import rules_in_order
from game.platform.executor import InProcess, Workers, cores
from game.platform.files import create
from game.platform.shell import fivefold_command
from game.ui.screens.picker.own_fights import remember
from systems.core.text import closest, shorten
from tools.console import progress_bar
from tools.conventions import OK, RULES_BY_TITLE
from tools.outputs import scenario_path


def run(options: Namespace) -> int:
    rules, path = _rules(options.rules), scenario_path(options.file)
    # So that a bad place is refused before the work, and an interruption leaves nothing there.
    create(path, b"")
    path.unlink()
    seed = secrets.randbelow(SEEDS) if options.seed is None else options.seed
    executor = Workers(min(cores(), MOST_RUNNING)) if cores() > 1 else InProcess()
    with closing(executor), progress_bar(TaskProgressColumn()) as bar:
        task = bar.add_task("Playing it", total=1)
        request = Request(rules, options.difficulty, seed)
        fight = generate(request, executor, lambda share: bar.update(task, completed=share, refresh=True))
    create(path, fight.text.encode())
    remember(path)
    print(f"{fight.title}: grade {options.difficulty}, seed {seed}. AI win rates: {fight.rates}.")
    print(f"{path}: written. To play it: {fivefold_command('play', str(path))}")
    return OK


def _rules(name: str) -> str:
    known = rules_in_order()
    if (rules := RULES_BY_TITLE.get(name, name)) in known:
        return rules
    close = closest(name, known)
    hint = f"did you mean '{close}'?" if close else f"use {', '.join(known)}"
    raise refuse("--rules", f"'{shorten(name)}' is not a rule set; {hint}")
