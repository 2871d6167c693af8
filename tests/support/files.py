"""Files and commands as a user meets them."""

from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest

from game.api import ScenarioError
from game.load.scenario import check_file
from tools.cli import main

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "tests" / "examples"
FROZEN = ROOT / "tests" / "frozen"


def duel(top="", hero="", monster="", end=""):
    """A file with `top` on line 3, `hero` on line 9 and `monster` on line 15, if each is one line."""
    return (
        f'rules = "zobo"\nmap = "...."\n{top}\n\n'
        f'[[unit]]\nid = "bob"\nside = "player"\nat = [0, 0]\n{hero}\n\n'
        f'[[unit]]\nid = "abno"\nside = "enemy"\nat = [1, 0]\n{monster}\n{end}'
    )


def save(folder, content, name="fight.toml"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def mistakes(path):
    """Each as `name:line: message`."""
    with pytest.raises(ScenarioError) as caught:
        check_file(path)
    return [
        f"{Path(mistake.file).name}:{mistake.line}: {mistake.message}" for mistake in caught.value.mistakes
    ]


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def fivefold(capsys, *arguments):
    try:
        status = main([str(argument) for argument in arguments])
    except SystemExit as stop:
        status = stop.code
    return Ran(status, *capsys.readouterr())


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text), "utf-8")
    return path
