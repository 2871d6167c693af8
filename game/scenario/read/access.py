"""Which other files a scenario, a catalog or a campaign may read.

A file may come from a stranger, and what it reads goes into messages and recordings that are sent back. So
it reads only under its own folder, the user's Fivefold folder, and folders that the user has allowed.
"""

import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path, PureWindowsPath

from game.errors import Mistake, ScenarioError
from game.platform.files import user_folder
from game.platform.name_lists import read_names
from game.platform.reading import MAX_BYTES, decode, read_bytes
from game.scenario.read.source import Origin
from systems.core.text import closest, fold, shorten

Folders = Iterable[str | os.PathLike[str]]
# In the user's folder: a JSON list of the folders that are allowed for good.
ALLOWED_FILE = "allowed.json"
_VARIABLE = "FIVEFOLD_ALLOW"
_FIRST_WORD = re.compile(r"^[ \t]*+(\[*+)[ \t\"']*+(\w++)", re.MULTILINE)
_MOST_GUESSED = 20


class AccessMistake(Mistake):
    """A mistake that allowing `folder` would mend."""

    folder: Path | None = None


class OutsideError(ValueError):
    """Its text follows the path in a message, and is the same whether or not the file exists."""

    def __init__(self, folder: Path | None) -> None:
        allow = f', or allow its folder with --allow "{shorten(str(folder), 300)}"' if folder else ""
        super().__init__(f"is outside this file's folder and your Fivefold folder; move it into one{allow}")
        self.folder = folder

    def mistake(self, origin: Origin, subject: str) -> Mistake:
        mistake = AccessMistake(*origin.mistake(f"{subject} {self}"))
        mistake.folder = self.folder
        return mistake


def allow_folders(folders: Folders) -> None:
    """For `--allow FOLDER`: call it once with the flag's values, before anything is loaded.

    Files may then read under these folders until this process ends. They go into the environment, so
    every worker that is started afterwards has them too.
    """
    whole = [os.path.realpath(os.path.expanduser(folder)) for folder in folders]  # noqa: PTH111
    if whole:
        os.environ[_VARIABLE] = os.pathsep.join(filter(None, (os.environ.get(_VARIABLE), *whole)))


def allowed_for_good() -> list[str]:
    """A list that is missing or damaged allows nothing."""
    return read_names(ALLOWED_FILE)


def folder_wanted(mistakes: Iterable[Mistake]) -> Path | None:
    """The first folder that the user would have to allow, for these mistakes to go."""
    return next((each.folder for each in mistakes if isinstance(each, AccessMistake) and each.folder), None)


def named_path(folder: Path, written: str) -> Path:
    """A path as a file in `folder` spells it, on any system. It is not checked."""
    return folder / written.strip().replace("\\", "/")


def permitted_path(folder: Path, written: str, allow: Folders = ()) -> Path:
    """What a file in `folder` names, with links resolved. It need not exist. Raises OutsideError."""
    path, drive = named_path(folder, written), PureWindowsPath(written.strip()).drive
    if "\0" in written or (os.name != "nt" and drive and written.strip()[len(drive) :][:1] in ("/", "\\")):
        raise OutsideError(None)
    listed = (*os.environ.get(_VARIABLE, "").split(os.pathsep), *allowed_for_good())
    roots = [folder, user_folder(), *allow, *(n for n in listed if Path(n).is_absolute() and "\0" not in n)]
    roots = [Path(os.path.realpath(root)) for root in roots]
    # Merely resolving a network path would sign the user in to that machine.
    if os.name == "nt" and len(drive) > len("C:"):
        path = Path(os.path.normpath(path))
        if not any(path.is_relative_to(root) for root in roots):
            raise OutsideError(path.parent)
    real = Path(os.path.realpath(path))
    # After a loop of links, `realpath` leaves the rest of the path unresolved.
    if Path(os.path.realpath(real)) != real:
        raise OutsideError(None)
    if not any(real.is_relative_to(root) for root in roots):
        raise OutsideError(real.parent)
    return real


def neighbours(folder: Path, path: Path, suffixes: Collection[str]) -> list[str]:
    """The names that a hint may offer for a permitted path that is missing. None from outside `folder`."""
    if not path.parent.is_relative_to(os.path.realpath(folder)):
        return []
    try:
        return sorted(file.name for file in path.parent.iterdir() if file.suffix.lower() in suffixes)[:200]
    except (OSError, ValueError):
        return []


def is_unrelated(path: Path, keys: Collection[str]) -> bool:
    """Whether a file has keys, but none of these. Messages must not quote such a file, as it may be private.

    It goes by each line's first word, so that a related file is told of its mistakes even if it is not TOML.
    """
    try:
        text = decode(read_bytes(path, "", MAX_BYTES), "")
    except ScenarioError:
        return False
    words = [(bracket, fold(word)) for bracket, word in _FIRST_WORD.findall(text.replace("\r", "\n"))]
    words = [(bracket, word) for bracket, word in words if word != "format"]
    tables = [word for bracket, word in words if bracket][:_MOST_GUESSED]
    if any(word in keys for _, word in words) or any(closest(table, keys) for table in tables):
        return False
    return bool(words) or text.lstrip().startswith(("[", "{"))
