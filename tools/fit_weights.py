"""`python -m tools.fit_weights`: fit the weights with which `hard` judges a position off the grid."""

import tomllib
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from assets import asset
from game.ai.bots import GUIDES
from game.ai.search.weights import FILE, Weight, shipped_weights
from game.errors import ScenarioError
from game.lab.fitting import fit, log_loss, play_games
from game.platform.files import replace_file

_HEADING = """\
# What a point of each feature adds to the log-odds of a win, for `hard` off the grid.
# `python -m tools.fit_weights` writes this file. It keeps each `guess`, which is where a fit starts.
"""


def fit_rule_set(rules: str, fights: int, seed: int) -> dict[str, Any]:
    """Its table of the file. The fit is checked on a quarter as many fights again, which it has not seen."""
    known, names = shipped_weights().get(rules, {}), GUIDES[rules].feature_names()
    guesses = [known.get(name, Weight()).guess for name in names]
    weights = [round(weight, 2) for weight in fit(play_games(rules, fights, seed), guesses)]
    unseen = play_games(rules, max(1, fights // 4), seed + fights)
    return {
        "fights": fights,
        "seed": seed,
        "log_loss": {
            "guess": round(log_loss(unseen, guesses), 3),
            "fitted": round(log_loss(unseen, weights), 3),
        },
        "weights": {
            name: Weight(guess, weight)._asdict()
            for name, guess, weight in zip(names, guesses, weights, strict=True)
        },
    }


def _pair(pair: Mapping[str, float]) -> str:
    return f"{{ guess = {pair['guess']}, fitted = {pair['fitted']} }}"


def written(tables: Mapping[str, Mapping[str, Any]]) -> str:
    lines = [_HEADING]
    for rules, table in tables.items():
        lines += [f"[{rules}]", f"fights = {table['fights']}", f"seed = {table['seed']}"]
        lines += [f"log_loss = {_pair(table['log_loss'])}", "", f"[{rules}.weights]"]
        lines += [*(f'"{name}" = {_pair(pair)}' for name, pair in table["weights"].items()), ""]
    return "\n".join(lines)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)


def main(arguments: Sequence[str] | None = None) -> None:
    shipped = asset(FILE)
    parser = ArgumentParser(
        prog="python -m tools.fit_weights", description=(__doc__ or "").partition(": ")[2]
    )
    add = parser.add_argument
    add(
        "--rules", nargs="+", choices=GUIDES, default=list(GUIDES), help="the rest keep their shipped weights"
    )
    add("--fights", type=_positive, default=500, help="how many to play for each rule set (default: 500)")
    add("--seed", type=int, default=0, help="the seed of the first fight (default: 0)")
    add("--out", type=Path, default=Path(str(shipped)), help=f"the file to write (default: assets/{FILE})")
    options = parser.parse_args(arguments)
    if options.out.is_dir() or not options.out.parent.is_dir():
        parser.error(f"--out must be a file in a folder that exists, and {options.out} is not")
    tables = tomllib.loads(shipped.read_text("utf-8"))
    for rules in options.rules:
        tables[rules] = fit_rule_set(rules, options.fights, options.seed)
        loss = tables[rules]["log_loss"]
        print(
            f"{rules}: log loss on unseen fights {loss['guess']} as guessed, {loss['fitted']} as fitted",
            flush=True,
        )
    try:
        replace_file(options.out, written(tables).encode())
    except ScenarioError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
