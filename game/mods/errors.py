"""An error in a mod is reported as a mistake in its file."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.errors import Mistake, ScenarioError
from systems.core.dice import ImpossibleRoll
from systems.core.orders import shorten
from systems.core.world import EndlessFight


class ModError(ScenarioError):
    """A mod is missing, cannot be loaded, or has failed."""


@contextmanager
def blaming(file: Path | None) -> Iterator[None]:
    """Names the file's last line that an error passed through."""
    try:
        yield
    except (ModError, EndlessFight, ImpossibleRoll):
        raise
    except (Exception, SystemExit) as error:
        if file is None:
            raise
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in reversed(frames) if frame.filename == str(file)), None)
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename == str(file):
            line, text = error.lineno, error.msg
        problem = shorten(" ".join(f"{type(error).__name__}: {text}".split()).rstrip(":"), 600)
        raise ModError([Mistake(str(file), line, problem)]) from error
