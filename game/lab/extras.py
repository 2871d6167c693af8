"""The optional libraries."""

import shlex
import sys
from importlib.util import find_spec

from game.scenario.mistakes import refuse


def require(library: str, extra: str, flag: str) -> None:
    if find_spec(library) is None:
        command = f"{shlex.quote(sys.executable)} -m pip install {library}"
        raise refuse(
            flag, f"this needs {library}, which is Fivefold's `{extra}` extra; get it with: {command}"
        )
