"""Who plays a side: one of the game's AIs, or a designer's own bot, written `my_bot:Bot`."""

import os
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from game.ai import LEVELS
from game.ai.bots import Bot, make_bot
from game.battle import Battle, View
from game.errors import refuse
from game.platform.reading import MAX_BYTES, read_bytes
from systems.core.text import shorten, suggest


@dataclass(frozen=True)
class Contender:
    name: str
    # Of a designer's bot. Its file's text travels with it, so that every worker plays the same code.
    folder: str = ""
    file: str = ""
    source: bytes | None = None

    @staticmethod
    def named(name: str) -> "Contender":
        """Raises ScenarioError unless it is an AI's level, or a bot that can be loaded."""
        if name in LEVELS:
            return Contender(name)
        module = name.rpartition(":")[0]
        file = Path(module if module.endswith(".py") else f"{module}.py")
        if "." not in module.removesuffix(".py") or module.endswith(".py"):
            if os.path.isfile(file):  # noqa: PTH113 (never raises, unlike Path.is_file)
                source = read_bytes(file, str(file), MAX_BYTES)
                return Contender(name, str(file.absolute().parent), str(file), source)._checked()
            if not (module.isidentifier() and _is_importable(module)):
                hint = suggest(file.name, sorted(path.name for path in Path().glob("*.py")))
                raise refuse(shorten(name, 200), f"the current folder has no {shorten(str(file), 200)}{hint}")
        return Contender(name, str(Path.cwd()))._checked()

    @property
    def is_custom(self) -> bool:
        return bool(self.folder)

    def bot(self, battle: Battle, nodes: int | None = None) -> Bot:
        """A new bot for one fight. Whatever goes wrong in a designer's is raised as a ScenarioError."""
        if not self.is_custom:
            return make_bot(battle.scenario.rules, self.name, battle.seed, nodes)
        found = self._find()
        random.seed(battle.seed)
        with self._reporting_errors(f"seed {battle.seed}: {self.name} could not be made, with no arguments"):
            choose = found() if isinstance(found, type) else found

        def guarded(view: View) -> str:
            assert view.decision
            where = f"seed {battle.seed}, unit '{view.decision.unit}': {self.name}"
            with self._reporting_errors(f"{where} failed"):
                order = choose(view)
            if not isinstance(order, str):
                problem = f'returned {shorten(repr(order))}; return an order as text, or "" to pass'
                raise refuse(self.file or self.name, f"{where} {problem}")
            if reason := battle.why_not(order):
                problem = f"gave the order '{shorten(order)}', which is refused: {reason}"
                raise refuse(self.file or self.name, f"{where} {problem}")
            return order

        return guarded

    def _checked(self) -> "Contender":
        found = self._find()
        if not ("__call__" in dir(found) if isinstance(found, type) else callable(found)):
            problem = "is not a bot: write a class with `def __call__(self, view)`, or a function of a view"
            raise refuse(self.file or self.name, f"{self.name} {problem}")
        return self

    def _find(self) -> Any:
        module, attribute = _load(self), self.name.rpartition(":")[2]
        if not hasattr(module, attribute):
            own = [k for k, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__]
            raise refuse(self.file or self.name, f"it defines no '{attribute}'{suggest(attribute, own)}")
        return getattr(module, attribute)

    @contextmanager
    def _reporting_errors(self, what: str) -> Iterator[None]:
        """Runs the designer's code. What it prints must not get into the results."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            places = [(frame.filename, frame.lineno) for frame in frames]
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
            own = [place for place in places if place[0] == self.file] or [
                place for place in places if place[0].startswith(self.folder) and place[0] != __file__
            ]
            file, line = own[-1] if own else (self.file or self.name, None)
            detail = shorten(str(error.msg if isinstance(error, SyntaxError) else error), 300)
            raise refuse(file, f"{what}: {type(error).__name__}: {detail}".rstrip(": "), line) from None


def _search_in(folder: str) -> None:
    # Last, so that a designer's own `game` or `tools` cannot hide ours.
    if folder not in sys.path:
        sys.path.append(folder)
    invalidate_caches()


def _is_importable(module: str) -> bool:
    _search_in(str(Path.cwd()))
    return module in sys.modules or find_spec(module) is not None


@lru_cache(maxsize=16)
def _load(contender: Contender) -> ModuleType:
    _search_in(contender.folder)
    with contender._reporting_errors(f"{contender.name} could not be imported"):
        if contender.source is None:
            return import_module(contender.name.rpartition(":")[0])
        module = ModuleType(f"fivefold_bot_{Path(contender.file).stem}")
        module.__file__ = str(Path(contender.folder, Path(contender.file).name))
        sys.modules[module.__name__] = module
        exec(compile(contender.source, contender.file, "exec"), vars(module))
        return module
