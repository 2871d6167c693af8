"""Checks that each shipped fight has the grade that its AI win rates earn.

    python -m tests.stress.grades [FIGHT...] [--battles N] [--seed N]

A FIGHT is a shipped name, a file, or a rule set for all of its fights. The monsters are `normal`. `casual`
heroes settle grades 1 to 3; where they win too seldom for those, `normal` heroes tell 4 from 5.
"""

import argparse

from game.api import load_scenario
from game.errors import ScenarioError
from game.generate.grades import CASUAL_WINS, measure
from game.load.shipped import listings


def fights(asked=()):
    shipped = [each for each in listings() if each.kind == "fight"]
    if not asked:
        return [each.name for each in shipped]
    return [name for word in asked for name in [f.name for f in shipped if f.rules == word] or [word]]


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.stress.grades", description=__doc__.splitlines()[0]
    )
    parser.add_argument("fights", nargs="*", metavar="FIGHT", help="by default, all that are shipped")
    parser.add_argument("--battles", type=int, default=100, metavar="N", help="for each fight and level")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the first seed")
    asked = parser.parse_args()
    if asked.battles < 1 or asked.seed < 0:
        parser.error("--battles must be at least 1, and --seed at least 0")
    try:
        scenarios = [load_scenario(name) for name in fights(asked.fights)]
    except ScenarioError as error:
        parser.error(str(error))
    wrong = 0
    print(f"{'fight':22}{'rules':10}grade  casual  normal")
    for scenario in scenarios:
        grade, rates = (
            scenario.header.difficulty,
            measure(scenario, range(asked.seed, asked.seed + asked.battles)),
        )
        earned = next(
            (str(each) for each in range(1, 6) if rates.fits(each)),
            "above 3" if grade in CASUAL_WINS else "4 or 5",
        )
        verdict = "" if grade and rates.fits(grade) else f"  WRONG: it plays as grade {earned}"
        normal = "-" if rates.normal is None else f"{rates.normal:.0f}%"
        print(
            f"{scenario.name:22}{scenario.rules:10}{grade or '-':>5}{rates.casual:7.0f}%{normal:>8}{verdict}",
            flush=True,
        )
        wrong += bool(verdict)
    return 1 if wrong else 0


if __name__ == "__main__":
    raise SystemExit(main())
