"""Imports a module a piece at a time, so that a window can do it between frames."""

import re
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

_ROOT = Path(__file__).parents[2]
# Only at the margin: an indented import is one that was put off on purpose.
_FROM = re.compile(r"^from ([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def import_in_pieces(name: str) -> Iterator[None]:
    """Yields after each module. Those that it needs come first, so none brings in many others."""
    if name not in sys.modules and (package := name.rpartition(".")[0]):
        yield from import_in_pieces(package)
    if name in sys.modules:
        return
    for needed in _needs(name):
        yield from import_in_pieces(needed)
    import_module(name)
    yield


def _needs(name: str) -> Iterator[str]:
    """From outside it. A package that gathers its own modules loads them all at once, and needs theirs."""
    found, read = list(_named_in(name)), {name}
    for each in found:
        if not f"{each}.".startswith(f"{name}."):
            yield each
        elif each not in read:
            read.add(each)
            found += _named_in(each)


def _named_in(name: str) -> Iterator[str]:
    file = _file(name)
    for source, names in _FROM.findall(file.read_text("utf-8") if file else ""):
        yield source
        yield from filter(_file, (f"{source}.{each}" for each in re.findall(r"\b[a-z]\w*", names)))


def _file(name: str) -> Path | None:
    """None for a library's module, which is one piece."""
    if name.partition(".")[0] not in ("components", "game", "systems"):
        return None
    path = _ROOT.joinpath(*name.split("."))
    return next(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")), None)
