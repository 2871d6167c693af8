"""Sets Fivefold up in its own virtual environment, then runs it.

    python3 tools/start.py            opens the game
    python3 tools/start.py ARGS...    runs `fivefold ARGS...`
    python3 tools/start.py test       runs the tests

On Windows, write `py` for `python3`.

It needs only the standard library, and stays readable to old Pythons so that it can turn them away.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
NEEDED = (3, 11)


def _succeeds(*command: object, quiet: bool = False) -> bool:
    # Standard output is kept for the game's results.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call([str(part) for part in command], stdout=output, stderr=output) == 0
    except OSError:
        return False


def _install(extra: str) -> None:
    """Install once, and again whenever the project's requirements change or its folder moves."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / "installed-game", VENV / f"installed-{extra or 'game'}"]
    if PYTHON.exists() and stamps[-1].exists() and stamps[-1].read_text() == wanted:
        return
    print(f"Setting up Fivefold in {VENV}. This happens once.", file=sys.stderr, flush=True)
    usable = _succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not (usable or _succeeds(sys.executable, "-m", "venv", "--clear", VENV)):
        sys.exit(f"Could not make {VENV}. Is the folder writable? On Debian or Ubuntu, install python3-venv.")
    project = f"{ROOT}[{extra}]" if extra else ROOT
    if not _succeeds(
        PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project
    ):
        sys.exit(
            "pip could not install Fivefold, for the reason above. Check the network, and run this again."
        )
    for stamp in stamps:
        stamp.write_text(wanted)


def _hand_over(*arguments: str) -> int:
    """Ctrl-C is the game's to act on: `sim`, for one, still has its report to write."""
    command = [str(PYTHON), *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Unlike SIG_IGN, a handler is never inherited.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def _own_command() -> str:
    """How to run this script again, a word a line, for the commands that messages suggest."""
    python = "py" if os.name == "nt" and shutil.which("py") else sys.orig_argv[0]
    return f"{python}\n{sys.argv[0]}"


def main() -> int:
    if sys.version_info < NEEDED:
        sys.exit(
            f"Fivefold needs Python {NEEDED[0]}.{NEEDED[1]} or newer, and this is {sys.version.split()[0]}."
        )
    arguments = sys.argv[1:]
    testing = arguments[:1] == ["test"]
    try:
        _install("test" if testing else "")
    except KeyboardInterrupt:
        return 130
    if testing:
        os.chdir(ROOT)
        return _hand_over("-m", "pytest", *(arguments[1:] or IN_PARALLEL))
    os.environ["FIVEFOLD_COMMAND"] = _own_command()
    # -P: a folder of the user's called `game` or `tools` must not shadow ours.
    return _hand_over("-P", "-m", "tools.cli", *arguments)


if __name__ == "__main__":
    sys.exit(main())
