"""Commands for a message to suggest, written so that the user's shell runs them as they stand."""

import os
import re
import shlex
import sys
from collections.abc import Iterable

_IS_WINDOWS = os.name == "nt"


def command_line(program: str, *arguments: str) -> str:
    """For sh, or on Windows for both cmd and PowerShell."""
    if not _IS_WINDOWS:
        return shlex.join((program, *arguments))
    line = " ".join(map(_quoted, (program, *arguments)))
    # PowerShell takes a line that starts with a quote for a string, and cmd rejects its remedy, `&`.
    return f"cmd /c call {line}" if line.startswith('"') else line


def _quoted(word: str) -> str:
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'


def pip_command(*arguments: str) -> str:
    return command_line(sys.executable, "-m", "pip", *arguments)


def fivefold_command(*arguments: str) -> str:
    """Users of `tools/start.py` have no `fivefold` command, so it says how it was run, a word a line."""
    return command_line(*os.environ.get("FIVEFOLD_COMMAND", "fivefold").split("\n"), *arguments)


def mod_flags(files: Iterable[object]) -> list[str]:
    return [word for file in files for word in ("--mod", str(file))]
