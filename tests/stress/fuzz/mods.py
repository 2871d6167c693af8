"""Fuzz target: a mod's file with a slip in it, loaded and then played."""

import ast
import re
from functools import cache
from unittest.mock import patch

from game.api import Battle, ScenarioError, add_mod_files, load_scenario
from game.match import answer_with, bots_for
from tests.stress.fuzz.mutations import as_bytes, garbled
from tests.stress.fuzz.target import Target
from tests.support.files import ROOT

ANSWERS = 10
# Nothing here or in the mods can reach a file, or loop for long.
VALUES = [None, True, 0, -1, 1, 0.5, 999, "", "x", "1d6", "turn-end", "rows", "é\n", (), [], [1, 1], {}]
FIGHT = """mods = ["case"]
rules = "zobo"
map = "A..."
win = [{ gritty = 9 }]
monster.pup = { hp = 10 }
[[unit]]
id = "ada"
side = "player"
at = [0, 0]
weapon = { color = "red", damage = 10, effects = [{ do = "steel" }] }
[[unit]]
id = "wolf"
side = "enemy"
at = [1, 0]
hp = 80
start.hp = 40
calls = "pup"
"""


@cache
def _recipes():
    """The manual's, which use every kind of addition."""
    return "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/extend.md").read_text("utf-8"), re.S))


def _slip(tree, rng):
    """One value or name is changed, or one line, argument or decorator is lost."""
    nodes = list(ast.walk(tree))
    names = [node.id for node in nodes if isinstance(node, ast.Name)]
    match rng.randrange(5):
        case 0 | 1:
            worded = [part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values]
            values = [node for node in nodes if isinstance(node, ast.Constant) and node not in worded]
            rng.choice(values).value = rng.choice(VALUES)
        case 2:
            rng.choice([node for node in nodes if isinstance(node, ast.Name)]).id = rng.choice(names)
        case 3:
            returns = [node for node in nodes if isinstance(node, ast.Return | ast.AnnAssign | ast.Assign)]
            rng.choice(returns).value = ast.Constant(rng.choice(VALUES))
        case _:
            lists = [
                part for node in nodes for _, part in ast.iter_fields(node) if type(part) is list and part
            ]
            part = rng.choice(
                [each for each in lists if isinstance(each[0], ast.stmt | ast.expr | ast.keyword)]
            )
            del part[rng.randrange(len(part))]


def _mutate(rng):
    if (how := rng.random()) < 0.1:
        return as_bytes(garbled(_recipes(), rng))
    if how < 0.15:
        return _recipes().encode(rng.choice(["utf-8-sig", "utf-16", "utf-32"]))
    _slip(tree := ast.parse(_recipes()), rng)
    return as_bytes(ast.unparse(tree))


def _play(path):
    path.with_suffix(".py").write_bytes(path.read_bytes())
    path.with_suffix(".toml").write_text(FIGHT, "utf-8")
    with patch.dict("os.environ"):
        add_mod_files([path.with_suffix(".py")])
        with Battle(load_scenario(path.with_suffix(".toml"))) as battle:
            bots, start = bots_for(battle, "easy", "random"), battle.snapshot()
            for _ in range(ANSWERS):
                if battle.pending:
                    answer_with(battle, bots)
            battle.result(), battle.lines(), battle.view("player").state
            battle.restore(start)


def _with(lines):
    return lambda folder: as_bytes(f"{_recipes()}\n{lines}\n")


_EACH_TURN = '@mod.processor(after="turn-end")\nclass Extra(Processor):\n def process(self, world):\n  '
EXTREMES = {
    "empty": lambda folder: b"",
    "past the limit": lambda folder: b"#" * 20_000_000,
    "deep brackets": _with("(" * 100_000),
    "a long sum": _with("1" + "+1" * 100_000),
    "a null": _with("\0"),
    "it exits": _with("raise SystemExit(0)"),
    "a long error": _with("raise ValueError('ab ' * 10**6)"),
    "an error with no words": _with("class Mute(Exception):\n def __str__(self): 1 / 0\nraise Mute"),
    "endless recursion": _with(_EACH_TURN + "self.process(world)"),
    "a listener that sets itself off": _with(
        'from game.api import say\n@mod.on("damaged", "triggered")\ndef echo(world, event): say(world, '
        "entity_of(world, event.unit), 'Again')"
    ),
    "endless spawning": _with(_EACH_TURN + "while spawn(world, 'pup'): pass"),
}
TARGETS = {"mod": Target(_mutate, _play, ScenarioError, EXTREMES)}
