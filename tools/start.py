"""Sets Fivefold up in its own virtual environment, then runs it.

    python3 tools/start.py            opens the game
    python3 tools/start.py ARGS...    runs `fivefold ARGS...`
    python3 tools/start.py test       runs the tests

It needs only the standard library, and stays readable to old Pythons so that it can turn them away.
"""

import hashlib
import os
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


def main() -> int:
    if sys.version_info < NEEDED:
        sys.exit(
            f"Fivefold needs Python {NEEDED[0]}.{NEEDED[1]} or newer, and this is {sys.version.split()[0]}."
        )
    arguments = sys.argv[1:]
    testing = arguments[:1] == ["test"]
    try:
        _install("test" if testing else "")
        if testing:
            return subprocess.call([str(PYTHON), "-m", "pytest", *(arguments[1:] or IN_PARALLEL)], cwd=ROOT)
        # -P: a folder of the user's called `game` or `tools` must not shadow ours.
        return subprocess.call([str(PYTHON), "-P", "-m", "tools.cli", *arguments])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
