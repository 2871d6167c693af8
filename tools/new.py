"""`fivefold new`"""

import os
import shlex
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import assets
from game.scenario.mistakes import refuse
from game.ui.own_fights import remember
from systems.core.orders import shorten, suggest
from tools.cli import OK


def run(options: Namespace) -> int:
    known, path = assets.names("starters", ".toml"), Path(options.file)
    if options.rules not in known:
        raise refuse(shorten(options.rules), f"not a rule set with a starter{suggest(options.rules, known)}")
    if path.suffix.lower() != ".toml":
        raise refuse(options.file, "a scenario is TOML; give it a name that ends in .toml")
    _create(path, assets.asset("starters", f"{options.rules}.toml").read_bytes())
    remember(path)
    print(f"{path}: written. To play it: fivefold play {shlex.quote(str(path))}")
    return OK


def _create(path: Path, data: bytes) -> None:
    is_ours = False
    try:
        with path.open("xb") as stream:
            is_ours = True
            stream.write(data)
    except (OSError, ValueError) as error:
        if is_ours:
            with suppress(OSError):
                path.unlink()
        elif os.path.lexists(path):
            raise refuse(str(path), "already exists, and is left as it is; choose another name") from None
        reason = getattr(error, "strerror", None) or error
        if isinstance(error, FileNotFoundError):
            reason = f"there is no folder {path.parent}"
        raise refuse(str(path), f"cannot be written: {reason}") from None
