"""An error in a mod is reported as a mistake in its file."""

import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from game.errors import Mistake, ScenarioError
from systems.core.dice import ImpossibleRoll
from systems.core.text import shorten
from systems.core.world import EndlessFight


class ModError(ScenarioError):
    """A mod is missing, cannot be loaded, or has failed."""


@contextmanager
def blaming(file: Path | None, line: int | None = None) -> Iterator[None]:
    """Names the file's last line that an error passed through, or else `line`."""
    try:
        yield
    except (ModError, EndlessFight, ImpossibleRoll):
        raise
    except (Exception, SystemExit) as error:
        if file is None:
            raise
        if isinstance(error, SyntaxError) and error.filename == str(file):
            line = error.lineno
        raise ModError([Mistake(str(file), _line_in(file, error) or line, _problem(error))]) from error


def later_failure(files: Sequence[Path], error: Exception) -> ModError:
    """For an error in a modded fight that came after the mods' own code had returned."""
    for file in files:
        if line := _line_in(file, error):
            return ModError([Mistake(str(file), line, _problem(error))])
    problem = f"the rules failed, perhaps on something that this mod changed: {_problem(error)}"
    return ModError([Mistake(str(file), None, problem) for file in files])


def _line_in(file: Path, error: BaseException) -> int | None:
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno for frame in reversed(frames) if frame.filename == str(file)), None)


def _problem(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, KeyError) and error.args and isinstance(error.args[0], type):
        text = f"this entity has no {error.args[0].__name__}; units start only with components that have keys"
    return shorten(" ".join(f"{type(error).__name__}: {text}".split()).rstrip(":"), 600)
