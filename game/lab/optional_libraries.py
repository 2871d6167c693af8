"""The optional libraries."""

from importlib.util import find_spec

from game.errors import refuse
from game.platform.shell import pip_command


def require(library: str, extra: str, flag: str) -> None:
    if find_spec(library) is None:
        command = pip_command("install", library)
        raise refuse(
            flag, f"this needs {library}, which is Fivefold's `{extra}` extra; get it with: {command}"
        )
