"""An error in a mod is reported as a mistake in its file."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import esper
from msgspec import Struct

from game.errors import Mistake, ScenarioError
from systems.core.dice import ImpossibleRoll
from systems.core.text import shorten, suggest
from systems.core.world import EndlessFight, Processor, World


class ModError(ScenarioError):
    """A mod is missing, cannot be loaded, or has failed."""


@contextmanager
def blaming(file: Path | None, line: int | None = None) -> Iterator[None]:
    """Names the file's last line that an error passed through, or else `line`."""
    try:
        # What a mod prints must not land in the middle of a result's JSON.
        with redirect_stdout(sys.stderr):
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
    return shorten(" ".join(f"{type(error).__name__}: {_explained(error)}".split()).rstrip(":"), 600)


def _explained(error: BaseException) -> str:
    """Python's words, with the cause where they would not lead to it."""
    frames = traceback.extract_tb(error.__traceback__)
    match error:
        case SyntaxError():
            return error.msg
        case KeyError(args=[type() as kind]):
            return f"this entity has no {kind.__name__}; units start only with components that have keys"
        case KeyError(args=[str(name)]) if frames and frames[-1].filename == esper.__file__:
            return f"{name!r} is not an entity; `entity_of(world, id)` gives a unit's"
        case AttributeError(obj=Processor(), name="world"):
            return f"{error}; use the `world` that `process` is given"
        case AttributeError(obj=Struct() as owner, name=str(name)):
            return f"{error}{suggest(name, owner.__struct_fields__)}"
        case AttributeError(obj=World()):
            return f"{error}; docs/reference/api.md lists what it has, and the functions that take it"
        case ModuleNotFoundError():
            return f"{error}; a mod is one file, and can import only what is installed"
    # Unlike `str`, this survives an error whose own `__str__` fails.
    return str(traceback.TracebackException.from_exception(error))
